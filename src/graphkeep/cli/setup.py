"""`init` and `uninstall`. They print only when all is written, so a closed pipe cannot leave them half done."""

import re
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import closing
from difflib import unified_diff
from pathlib import Path

from graphkeep.agents.edits import Edit
from graphkeep.agents.install.adding import Adding, Wired
from graphkeep.agents.install.pieces import HIDING, HOOKS, INSTRUCTIONS, MCP, STATUS_LINE
from graphkeep.agents.install.presence import detected, presences
from graphkeep.agents.install.removing import Removed, plan_findings_removal, plan_removal
from graphkeep.agents.install.scope import plan_scope, plan_unscope
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.stored import delete_graph, delete_state
from graphkeep.agents.install.trial import check_program, steps_left
from graphkeep.agents.table import AGENTS, DEFAULT_AGENT
from graphkeep.cli.console import ask_user, can_ask, confirmed, print_text, progress_line, root_of
from graphkeep.core.errors import ConfigError, GraphkeepError
from graphkeep.core.text import count
from graphkeep.index import refresh
from graphkeep.query.structure.summary import summarise
from graphkeep.render.status import size_text
from graphkeep.store.annotations import AnnotationStore
from graphkeep.store.state import open_if_annotated
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import open_workspace
from graphkeep.worktree.root import is_in_project


def _sites(options: Namespace) -> tuple[Site | None, Site]:
    """The project and the home folder. With --global, there need be no project."""
    if options.is_global and options.root is None and not is_in_project(Path.cwd()):
        return None, Site(Path.cwd(), is_global=True)
    root = root_of(options)
    return Site(root), Site(root, is_global=True)


def _chosen_sites(options: Namespace, project: Site | None, user: Site) -> list[Site]:
    """The home folder comes first."""
    sites = [user] if options.is_global else []
    return [*sites, project] if project else sites


def _features(options: Namespace) -> list[str]:
    wanted = {HOOKS: not options.no_hooks, MCP: not options.no_mcp, INSTRUCTIONS: True, STATUS_LINE: options.statusline}
    return [feature for feature in wanted if wanted[feature]]


def _unfinished(errors: Iterable[str], command: str) -> ConfigError:
    return ConfigError("\n".join([*errors, f"Mend that, and run `graphkeep {command}` again."]))


def init(options: Namespace) -> None:
    if options.is_global and options.shared:
        raise GraphkeepError("--global wires your own home folder and --shared the team's files. Choose one.")
    project, user = _sites(options)
    root, sites = user.root, _chosen_sites(options, project, user)
    _plan_scope(project, root, options.scope)
    adding = Adding(sites, _features(options), is_shared=options.shared)
    agents, how_chosen = _chosen_agents(root, options)
    results, errors = _plan_wiring(adding, agents)
    if not results:
        raise _unfinished(errors, "init")
    if not options.dry_run:
        for site in sites:
            site.commit(record_first=True)
    said = [_graph_line(project, dry_run=options.dry_run), *how_chosen]
    for site in sites:
        said += change_lines(site, options.dry_run)
    print_text("\n".join([*said, *_advice(options, root, project, results)]))
    if not options.dry_run:
        for line in check_program(root if project else None, results):
            print_text(line)
    if errors:
        raise _unfinished(errors, "init")


def _plan_scope(project: Site | None, root: Path, folders: list[str]) -> None:
    if project:
        plan_scope(project, [Path(folder) for folder in folders])
    elif folders:
        raise GraphkeepError(f"--scope needs a project, and {root} is none.")


def _plan_wiring(adding: Adding, agents: list[str]) -> tuple[dict[str, Wired], list[str]]:
    """The agents that can be wired, and why the others cannot."""
    results, errors = {}, []
    for agent in agents:
        wired = adding.wire(agent)
        if wired.error:
            errors.append(f"{AGENTS[agent].title} was not wired. {wired.error}")
        else:
            results[agent] = wired
    return results, errors


def _advice(options: Namespace, root: Path, project: Site | None, results: dict[str, Wired]) -> Iterator[str]:
    if options.shared:
        yield "Commit these files. Without graphkeep, a teammate's hooks are silent and its server does not start."
    elif project and any(edit.purpose == HIDING and edit.changes for edit in project.edits):
        yield "Git ignores the settings made for you alone. To commit them, run `graphkeep init --shared`."
    if options.statusline and not any(STATUS_LINE in wired.features for wired in results.values()):
        yield "No status line was added: it is for Claude Code."
    for agent, wired in results.items():
        yield from steps_left(root, agent, wired)


def _graph_line(project: Site | None, *, dry_run: bool) -> str:
    if project is None:
        return "This is no project, so no graph is built. Each project's first hook builds its own."
    return f"Would build the graph of {project.root}." if dry_run else _built(project.root)


def _built(root: Path) -> str:
    with progress_line() as progress:
        summary = refresh.query(open_workspace(root), summarise, progress)
    skipped = f" Skipped {count(len(summary.skipped), 'file')}: see `graphkeep status`." if summary.skipped else ""
    return f"Graph of {root}: {size_text(summary.files, summary.symbols, summary.edges)}.{skipped}"


def _chosen_agents(root: Path, options: Namespace) -> tuple[list[str], list[str]]:
    """The agents, and what to tell the user about how they were chosen."""
    if options.target:
        return list(dict.fromkeys(options.target)), []
    found = detected(root)
    if can_ask() and not options.yes:
        return _ask_for_agents(found), []
    how = (
        f"Found {', '.join(AGENTS[agent].title for agent in found)}" if found else "Found no agent, so took Claude Code"
    )
    return found or [DEFAULT_AGENT], [f"{how}. Choose others with --target."]


def _ask_for_agents(found: list[str]) -> list[str]:
    choices = {str(number): agent for number, agent in enumerate(AGENTS, 1)}
    for number, agent in choices.items():
        mark = "  (found)" if agent in found else ""
        print(f"  {number}  {agent:<12}{AGENTS[agent].title}{mark}")
    choices |= {agent: agent for agent in AGENTS}
    default = found or [DEFAULT_AGENT]
    while True:
        words = re.findall(r"[^\s,]+", ask_user(f"Wire which agents? Numbers or names [{' '.join(default)}]: "))
        if not (unknown := [word for word in words if word not in choices]):
            return list(dict.fromkeys(choices[word] for word in words)) or default
        print_text(f"{unknown[0]!r} is none of these.")


def change_lines(site: Site, dry_run: bool) -> Iterator[str]:
    for edit in sorted(site.edits, key=lambda edit: edit.purpose == HIDING):
        name = site.shown(edit.path)
        done, planned = ("Deleted", "Would delete") if edit.after is None else ("Wrote", "Would write")
        yield f"{'Unchanged' if not edit.changes else planned if dry_run else done} {name} ({edit.purpose})"
        if dry_run:
            yield from _diff(name, edit)


def _diff(name: str, edit: Edit) -> Iterator[str]:
    """With no lines of context, which might be the user's keys."""
    before, after = ((text or "").splitlines() for text in (edit.before, edit.after))
    old, new = ("/dev/null" if text is None else name for text in (edit.before, edit.after))
    return unified_diff(before, after, old, new, lineterm="", n=0)


def uninstall(options: Namespace) -> None:
    project, user = _sites(options)
    root, sites = user.root, _chosen_sites(options, project, user)[::-1]
    removals = [plan_removal(site, options.target) for site in sites]
    is_last = project is not None and not any(removal.still_wired for removal in removals)
    if project and is_last:
        plan_unscope(project)
        plan_findings_removal(project)
    if not options.dry_run:
        for site in sites:
            site.commit(record_first=False)
    said = _removal_lines(options, sites, removals, user)
    if is_last:
        said += delete_graph(root, dry_run=options.dry_run)
    print_text("\n".join(said))
    if is_last and (state := state_path(root)).exists():
        print_text(_offer_to_delete(root, state, options))
    if errors := dict.fromkeys(error for removal in removals for error in removal.errors):
        raise _unfinished(errors, "uninstall")


def _removal_lines(options: Namespace, sites: list[Site], removals: list[Removed], user: Site) -> list[str]:
    said = [line for site in sites for line in change_lines(site, options.dry_run)] or ["No wiring to remove."]
    said += [note for removal in removals for note in removal.notes]
    at_home = [] if options.is_global else [agent for agent, found in presences(user).items() if found.is_wired]
    if titles := [AGENTS[agent].title for agent in at_home if agent in (options.target or AGENTS)]:
        said.append(f"Your home folder still wires {', '.join(titles)}. To undo that, add --global.")
    return said


def _offer_to_delete(root: Path, state: Path, options: Namespace) -> str:
    what = f"{state}, the history of all this repository's worktrees"
    held = ""
    if db := open_if_annotated(root):
        with closing(db):
            summaries, notes = AnnotationStore(db, root).totals()
        held = f", with {count(notes, 'note')} and {count(summaries, 'model-written summary')}"
    what += held
    if options.dry_run:
        return f"Would {'delete' if options.yes else 'ask before deleting'} {what}."
    if options.yes or (can_ask() and confirmed(f"Delete {what}? It cannot be rebuilt.")):
        delete_state(state)
        return f"Deleted {state}{held}"
    return f"Kept {what}. To delete it, run `graphkeep uninstall --yes`."

"""`init` and `uninstall`. They print only when all is written, so a closed pipe cannot leave them half done."""

import re
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from difflib import unified_diff
from pathlib import Path

from graphkeep.agents.edits import Edit
from graphkeep.agents.install.adding import Adding
from graphkeep.agents.install.pieces import HIDING, HOOKS, INSTRUCTIONS, MCP, STATUS_LINE
from graphkeep.agents.install.presence import detected, presences
from graphkeep.agents.install.removing import plan_findings_removal, plan_removal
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
from graphkeep.workspace.root import is_in_project
from graphkeep.workspace.workspace import open_workspace


def _sites(options: Namespace) -> tuple[Site | None, Site]:
    """The project and the home folder. With --global, there need be no project."""
    if getattr(options, "global") and options.root is None and not is_in_project(Path.cwd()):
        return None, Site(Path.cwd(), is_global=True)
    root = root_of(options)
    return Site(root), Site(root, is_global=True)


def init(options: Namespace) -> None:
    if getattr(options, "global") and options.shared:
        raise GraphkeepError("--global wires your own home folder and --shared the team's files. Choose one.")
    project, user = _sites(options)
    root, sites = user.root, [*[user] * getattr(options, "global"), *filter(None, [project])]
    if project:
        plan_scope(project, [Path(folder) for folder in options.scope])
    elif options.scope:
        raise GraphkeepError(f"--scope needs a project, and {root} is none.")
    wanted = {HOOKS: not options.no_hooks, MCP: not options.no_mcp, INSTRUCTIONS: True, STATUS_LINE: options.statusline}
    adding = Adding(sites, [feature for feature in wanted if wanted[feature]], is_shared=options.shared)
    agents, how_chosen = _chosen_agents(root, options)
    results = {agent: adding.wire(agent) for agent in agents}
    errors = [f"{AGENTS[agent].title} was not wired. {wired.error}" for agent, wired in results.items() if wired.error]
    results = {agent: wired for agent, wired in results.items() if not wired.error}
    if not results:
        raise ConfigError("\n".join([*errors, "Mend that, and run `graphkeep init` again."]))
    if not options.dry_run:
        for site in sites:
            site.commit(record_first=True)
    if project is None:
        graph = "This is no project, so no graph is built. Each project's first hook builds its own."
    else:
        graph = f"Would build the graph of {root}." if options.dry_run else _built(root)
    said = [graph, *how_chosen, *(line for site in sites for line in change_lines(site, options.dry_run))]
    if options.shared:
        said.append(
            "Commit these files. Without graphkeep, a teammate's hooks are silent and its server does not start."
        )
    elif project and any(edit.purpose == HIDING and edit.changes for edit in project.edits):
        said.append("Git ignores the settings made for you alone. To commit them, run `graphkeep init --shared`.")
    if options.statusline and not any(STATUS_LINE in wired.features for wired in results.values()):
        said.append("No status line was added: it is for Claude Code.")
    print_text("\n".join([*said, *(step for agent in results for step in steps_left(root, agent, results[agent]))]))
    for line in () if options.dry_run else check_program(root if project else None, results):
        print_text(line)
    if errors:
        raise ConfigError("\n".join([*errors, "Mend that, and run `graphkeep init` again."]))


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
        print(f"  {number}  {agent:<12}{AGENTS[agent].title}{'  (found)' * (agent in found)}")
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
    (project, user), is_global = _sites(options), getattr(options, "global")
    root, sites = user.root, [*filter(None, [project]), *[user] * is_global]
    removals = [plan_removal(site, options.target) for site in sites]
    is_last = project is not None and not any(removal.still_wired for removal in removals)
    if project and is_last:
        plan_unscope(project)
        plan_findings_removal(project)
    if not options.dry_run:
        for site in sites:
            site.commit(record_first=False)
    said = [line for site in sites for line in change_lines(site, options.dry_run)] or ["No wiring to remove."]
    said += [note for removal in removals for note in removal.notes]
    at_home = [] if is_global else [agent for agent, found in presences(user).items() if found.is_wired]
    if at_home := [AGENTS[agent].title for agent in at_home if agent in (options.target or AGENTS)]:
        said.append(f"Your home folder still wires {', '.join(at_home)}. To undo that, add --global.")
    if is_last:
        said += delete_graph(root, dry_run=options.dry_run)
    print_text("\n".join(said))
    if is_last and (state := state_path(root)).exists():
        print_text(_offer_to_delete(root, state, options))
    if errors := dict.fromkeys(error for removal in removals for error in removal.errors):
        raise ConfigError("\n".join([*errors, "Mend that, and run `graphkeep uninstall` again."]))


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

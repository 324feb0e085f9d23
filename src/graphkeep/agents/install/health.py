"""Whether each agent is wired and how its hooks last fared, with the command that mends each problem."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from graphkeep.agents import program
from graphkeep.agents.hook_log import LoggedRun, last_runs
from graphkeep.agents.install.entries import Hook, Version
from graphkeep.agents.install.flow_pieces import ANY_FLOW, flow_texts, is_for_flow, is_outdated, pieces_of
from graphkeep.agents.install.pieces import FEATURES, HIDING, HOOKS, MCP, OwnFile, Piece, State
from graphkeep.agents.install.presence import Placed, detected, places, presences
from graphkeep.agents.install.removing import exclusion, plan_removal
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.wiring import Setup, wiring_of
from graphkeep.agents.table import AGENTS
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import ConfigError
from graphkeep.core.processes.programs import find_program

TOO_SLOW = "Run `graphkeep build`, or keep `graphkeep watch` running."
CURES = {
    "ran out of time": TOO_SLOW,
    "still running": TOO_SLOW,
    "took longer than": "Raise that in .graphkeep.yml.",
    "Error": "Run `graphkeep build --rebuild`.",
}


class Health(NamedTuple):
    wired_in: list[str]
    features: list[str]
    on_path: bool  # by the PATH that its hooks last saw, or else this shell's
    last_runs: dict[str, LoggedRun]  # by event
    notes: list[str]
    problems: list[str]


def health(root: Path, store: Path) -> dict[str, Health]:
    """Of each agent that is wired, is in use here, or whose hooks have run."""
    sites = {site: presences(site) for site in (Site(root), Site(root, is_global=True))}
    in_use, adopted, report = detected(root), _adopted(root), {}
    for agent in AGENTS:
        wired = {site: found[agent] for site, found in sites.items() if found[agent].is_wired}
        runs = last_runs(store, agent)
        if wired or runs or agent in in_use:
            placed = [(site, placed) for site, presence in wired.items() for placed in presence.placed]
            errors = [f"{error} Mend that line." for presence in wired.values() for error in presence.errors]
            report[agent] = _health(root, agent, list(sites), placed, runs, errors)
            report[agent].problems.extend(
                f"Git ignores {name}, which now has entries of yours too. "
                f"To commit it, run `graphkeep init --shared --target {agent}`."
                for name in report[agent].wired_in
                if name in adopted
            )
    return report


def _adopted(root: Path) -> set[str]:
    """The files that `init` made and hid from git, and that `uninstall` would not delete."""
    site = Site(root)
    rules = site.excludes and site.file_record(site.excludes[0])
    hidden = set(rules.added) if rules else set()
    plan_removal(site, [])
    kept = (
        edit.path for edit in site.edits if edit.after and edit.purpose != HIDING and ".local." not in edit.path.name
    )
    return {site.shown(file) for file in kept if hidden and exclusion(site, file).name in hidden}


def _health(
    root: Path,
    agent: str,
    sites: list[Site],
    found: list[tuple[Site, Placed]],
    runs: dict[str, LoggedRun],
    errors: list[str],
) -> Health:
    found = [(site, placed) for site, placed in found if not isinstance(placed.piece, Version)]
    features = [feature for feature in FEATURES if any(placed.piece.feature == feature for _, placed in found)]
    search_path = max(runs.values(), key=lambda run: run["time"]).get("path") if runs else None
    problems = [
        *(errors or list(_old_hooks(agent, found)) or _gaps(agent, sites, found, has_run=bool(runs))),
        *_old_guides(found),
        *_missing_programs(agent, found, search_path),
        *_switched_off(found),
        *(wiring_of(agent).obstacles(root) if found else ()),
        *(f"The {event} hook failed: {_with_cure(run['error'])}" for event, run in runs.items() if run["error"]),
    ]
    files = list(dict.fromkeys(site.shown(placed.file) for site, placed in found))
    on_path = find_program(program.NAME, search_path) is not None
    return Health(files, features, on_path, runs, list(_notes(agent, found, features, has_run=bool(runs))), problems)


def _notes(agent: str, found: list[tuple[Site, Placed]], features: list[str], *, has_run: bool) -> Iterator[str]:
    wiring = wiring_of(agent)
    if HOOKS in features and not has_run:
        steps = dict.fromkeys(step for feature, step in wiring.steps.items() if feature in features)
        yield " ".join(["No hook has run yet.", *steps])
    if {site.shown(placed.file) for site, placed in found if placed.piece.feature == HOOKS} == {wiring.root_only}:
        yield f"Started in a subfolder, it does not read {wiring.root_only}. {wiring.subfolder_advice}"


def _switched_off(found: list[tuple[Site, Placed]]) -> Iterator[str]:
    for site, placed in found:
        if placed.state is State.OURS and (key := placed.piece.off_switch(site.text(placed.file))):
            file = site.shown(placed.file)
            yield f'The MCP server is turned off by "{key}" in {file}. Remove that key from its entry.'


def _init(agent: str, *, is_global: bool = False, is_shared: bool = False) -> str:
    option = " --global" if is_global else " --shared" if is_shared else ""
    return f"Run `graphkeep init{option} --target {agent}`."


def _old_hooks(agent: str, found: list[tuple[Site, Placed]]) -> Iterator[str]:
    behind = (
        (site, placed.file)
        for site, placed in found
        if placed.piece.feature == HOOKS and placed.state is State.OURS and _is_behind(agent, site, placed)
    )
    for site, file in dict.fromkeys(behind):
        is_shared = all(piece.file != file for piece in pieces_of(Setup(agent, site.root)))
        mend = _init(agent, is_global=site.is_global, is_shared=is_shared)
        yield f"The hooks in {site.shown(file)} are behind this version, and miss tools that write or search. {mend}"


def _is_behind(agent: str, site: Site, placed: Placed) -> bool:
    piece, text = placed.piece, site.text(placed.file)
    if isinstance(piece, OwnFile):
        setups = (Setup(agent, site.root, piece.program(text), site.is_global, flow=flow) for flow in (None, ANY_FLOW))
        return all(new.updated(text) != text for setup in setups for new in pieces_of(setup) if new.file == piece.file)
    return isinstance(piece, Hook) and piece.lacks_tools(text)


def _gaps(agent: str, sites: list[Site], found: list[tuple[Site, Placed]], *, has_run: bool) -> Iterator[str]:
    project = sites[0]
    features = {placed.piece.feature for _, placed in found}
    needs_home = not any(piece.feature == HOOKS for piece in places(project, agent).values())
    if not features & {HOOKS, MCP} and (needs_home or not found):
        # The hooks of a plugin run although no settings file has them.
        if not has_run:
            yield f"It has no hooks and no MCP server. {_init(agent, is_global=needs_home)}"
        return
    there = {placed.piece.name: site for site, placed in found}
    for site in sites:
        if lost := dict.fromkeys(piece.title for piece in _expected(agent, site, there) if piece.name not in there):
            yield f"Its settings lack the {', the '.join(lost)}. {_init(agent, is_global=site.is_global)}"


def _expected(agent: str, site: Site, there: dict[str, Site]) -> list[Piece]:
    """What `init` added to the site, and every hook if it has any."""
    pieces = [piece for piece in places(site, agent).values() if flow_file(site.root) or not is_for_flow(piece)]
    possible = {piece.name: piece for piece in pieces if not isinstance(piece, Version)}
    names = {name for file in site.record.files.values() for name, owners in file.added.items() if agent in owners}
    every_hook = {name for name, piece in possible.items() if isinstance(piece, Hook)}
    if any(there.get(name) is site for name in every_hook):
        names |= every_hook
    return [piece for name, piece in possible.items() if name in names]


def _old_guides(found: list[tuple[Site, Placed]]) -> Iterator[str]:
    for site in dict.fromkeys(site for site, _ in found):
        try:
            flow = flow_texts(site.root, is_global=site.is_global)
        except ConfigError as error:
            yield str(error)
            return
        own = (placed for where, placed in found if where is site)
        if flow and any(is_outdated(placed.piece, site.text(placed.file) or "", flow) for placed in own):
            renew = "graphkeep flow init --user" if site.is_global else "graphkeep flow init"
            yield f"Its diagram and skill describe the flow as it was before an edit. Run `{renew}`."


def _missing_programs(agent: str, found: list[tuple[Site, Placed]], search_path: str | None) -> Iterator[str]:
    started = {
        placed.piece.program(site.text(placed.file)): site for site, placed in found if placed.state is State.OURS
    }
    for name, site in started.items():
        if name and find_program(name, search_path) is None:
            advice = program.path_advice() if name == program.NAME else _init(agent, is_global=site.is_global)
            yield f"Its settings start `{name}`, which is not found. {advice}"


def _with_cure(error: str) -> str:
    """Most errors name the way out themselves."""
    cure = next((cure for sign, cure in CURES.items() if sign in error), "")
    return f"{error.removesuffix('.')}. {cure}" if cure else error

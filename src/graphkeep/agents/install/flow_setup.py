"""Planning the wiring for a flow, in the settings that `init` has written."""

from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents.install.adding import Adding, Wired
from graphkeep.agents.install.pieces import HOOKS, INSTRUCTIONS
from graphkeep.agents.install.presence import Presence, detected, presences
from graphkeep.agents.install.site import Site
from graphkeep.agents.install.wiring import Setup, wiring_of
from graphkeep.agents.table import AGENTS, DEFAULT_AGENT


def plan_flow_wiring(
    project: Site | None, user: Site, *, is_personal: bool, adds_agents: bool
) -> Iterator[tuple[str, Wired]]:
    """The home folder is touched only for a personal flow, or for an agent whose hooks are there already."""
    here, at_home = presences(project) if project else {}, presences(user)
    wired = [agent for agent in AGENTS if at_home[agent].is_wired or (here and here[agent].is_wired)]
    if adds_agents and not wired:
        wired = detected(user.root) or [DEFAULT_AGENT]
    for agent in wired:
        is_hooked_at_home = bool(_hook_files(at_home[agent]))
        if is_personal or is_hooked_at_home:
            yield agent, Adding([user], (HOOKS, INSTRUCTIONS), is_shared=False).wire(agent)
        if project and (here[agent].is_wired or not is_personal):
            needs_hooks = not is_hooked_at_home or bool(_hook_files(here[agent]))
            for is_shared in _modes(project, agent, here[agent]):
                features = (HOOKS, INSTRUCTIONS) if needs_hooks else (INSTRUCTIONS,)
                yield agent, Adding([project], features, is_shared=is_shared).wire(agent)


def _hook_files(presence: Presence) -> set[Path]:
    return {placed.file for placed in presence.placed if placed.piece.feature == HOOKS}


def _modes(project: Site, agent: str, presence: Presence) -> list[bool]:
    """Whether to wire as without `--shared`, as with it, or both: by the files that have its hooks."""
    personal, shared = (
        {piece.file for piece in wiring_of(agent).pieces(Setup(agent, project.root, is_shared=is_shared))}
        for is_shared in (False, True)
    )
    return sorted({file in shared - personal for file in _hook_files(presence)}) or [False]

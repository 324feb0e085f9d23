"""The repositories that a hook acts in: one, or several in an editor's multi-root workspace."""

from contextlib import suppress
from pathlib import Path

from graphkeep.agents.events import PRE_TOOL, Event
from graphkeep.agents.table import Agent
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path
from graphkeep.worktree.git import is_linked_worktree
from graphkeep.worktree.root import STORE_FOLDER, find_root, has_root_mark


def events_by_root(event: Event, agent: Agent, *, projects_only: bool) -> dict[Path, Event]:
    """`projects_only` is for a hook of the user's own settings, which is wired for every project."""
    found = {_root_of(event, agent): event} if len(event.workspace) < 2 else _in_workspace(event, agent, projects_only)
    return {root: own for root, own in found.items() if not projects_only or has_root_mark(root)}


def _root_of(event: Event, agent: Agent) -> Path:
    """The agent may have wandered off. Only a worktree, or a tree that has a graph already, takes its hooks along."""
    if event.launch_folder is None:
        return find_root(event.folder)
    home = _launch_root(event.launch_folder, agent)
    with suppress(GraphkeepError):
        here = find_root(event.folder)
        if not home.is_relative_to(here) and ((here / STORE_FOLDER).is_dir() or is_linked_worktree(here)):
            return here
    return home


def _launch_root(folder: Path, agent: Agent) -> Path:
    launched = folder.resolve()
    # `init --root` may have wired a folder that would not be found by itself.
    is_wired = (launched / STORE_FOLDER).is_dir() and (launched / agent.project_folder).is_dir()
    return launched if is_wired else find_root(launched)


def _in_workspace(event: Event, agent: Agent, is_wired_everywhere: bool) -> dict[Path, Event]:
    """Nothing tells whose file of hooks this run came from, so it serves every root that has graphkeep's."""
    from graphkeep.agents.denied import file_text

    found: dict[Path, Event] = {}
    for folder in event.workspace:
        if is_wired_everywhere or "graphkeep" in file_text(folder / agent.project_folder / "hooks.json"):
            with suppress(GraphkeepError):
                found.setdefault(_launch_root(folder, agent), event._replace(launch_folder=folder))
    return {root: own for root, own in found.items() if _concerns(own, root)}


def _concerns(event: Event, root: Path) -> bool:
    """One root's flow must not refuse what is done in another. What a command has written may lie in any."""
    if event.edited and not event.other_tool:
        return any(real_path(file).is_relative_to(root) for file in event.edited)
    if event.name == PRE_TOOL and event.shell_command:
        words = event.shell_command.replace("\\", "/")
        return real_path(event.folder).is_relative_to(root) or f"/{root.name}" in words
    return True

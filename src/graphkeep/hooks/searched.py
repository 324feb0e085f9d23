"""The hook's answer to a search.

Invariant: a tool that only searches reaches neither the flow nor the gate, and moves no mark by which a later hook
tells what has changed. The graph is opened only for a name that is yet to be told.
"""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.agents.events import POST_TOOL, Event, Reply
from graphkeep.agents.table import AGENTS
from graphkeep.core.files import real_path
from graphkeep.core.searches import Search
from graphkeep.hooks.hook import Hook
from graphkeep.hooks.memory import memory_of
from graphkeep.store.sessions import remembered
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.query.grep.sought import Sought
    from graphkeep.store.graph import Graph

# Reading a command takes a parser.
SEARCH_PROGRAM = r"(?i)\b(?:[ef]?grep|rg|ag|ack|sls|select-string)\b"
LEAD = "graphkeep, on your search."
PATHS_NOTE = "Paths start at the repository's root."


@cache
def _read_command(command: str, folder: Path) -> tuple[list[Search], bool]:
    """Its searches, and whether it does nothing else but read."""
    if not re.search(SEARCH_PROGRAM, command):
        return [], False
    from graphkeep.shell import effects_of

    effects = effects_of(command, folder)
    return effects.searches, not (
        effects.may_write or effects.git or effects.own or effects.goes_on or effects.is_unread
    )


def _searches(event: Event) -> list[Search]:
    if event.name != POST_TOOL:
        return []
    if event.search:
        return [event.search]
    return _read_command(event.shell_command, event.folder)[0] if event.shell_command else []


def only_searches(event: Event) -> bool:
    if event.goes_on or not _searches(event):
        return False
    return bool(event.search) or _read_command(event.shell_command, event.folder)[1]


def search_reply(workspace: Workspace, hook: Hook, started: float) -> Reply:
    """All that is done for a tool that only searches. `started` is a time of `time.monotonic()`."""
    if hook.event.shell_command and _is_untimed(workspace, hook.event):
        with remembered(workspace.store, f"search of {hook.event.session!a}") as last:
            last["ended"] = hook.started
    if not (names := _untold(workspace, hook)):
        return Reply()
    from graphkeep.hooks.reading import read_graph

    return read_graph(workspace, hook, started, lambda graph: _tell(graph, workspace, hook.event, names))


def search_note(graph: "Graph", workspace: Workspace, hook: Hook) -> Reply:
    """For a command that searches and does more."""
    names = _untold(workspace, hook)
    return _tell(graph, workspace, hook.event, names) if names else Reply()


def start_after_search(workspace: Workspace, hook: Hook) -> None:
    """Where a client does not time its tools, one began after the last hook. A search's left no look at the tree."""
    if _is_untimed(workspace, hook.event):
        with remembered(workspace.store, f"search of {hook.event.session!a}") as last:
            hook.tool.began = max(hook.tool.began, last.pop("ended", 0))


def _is_untimed(workspace: Workspace, event: Event) -> bool:
    return event.name == POST_TOOL and event.tool_seconds is None and bool(event.session) and workspace.store.is_dir()


def _key(name: str) -> str:
    return f"searched {name}"


def _untold(workspace: Workspace, hook: Hook) -> list["Sought"]:
    if not workspace.config.hooks.search or not AGENTS[hook.agent].hears_after_tool:
        return []
    searches = [search for search in _searches(hook.event) if _is_in(workspace.root, search)]
    if not searches:
        return []
    from graphkeep.query.grep.sought import sought_by

    names = [sought for search in searches for sought in sought_by(search)]
    if not names or not workspace.store.is_dir():
        return names
    with memory_of(workspace, hook.event) as memory:
        return [sought for sought in names if _key(sought.name) not in memory.get("told", ())]


def _is_in(root: Path, search: Search) -> bool:
    return any(real_path(place).is_relative_to(root) for place in search.places)


def _tell(graph: "Graph", workspace: Workspace, event: Event, names: list["Sought"]) -> Reply:
    from graphkeep.agents.fence import as_short_data
    from graphkeep.context.searched import lines_of
    from graphkeep.query.grep.missed import worth_telling

    # There is no room to say which files are behind.
    found = [] if graph.stale else worth_telling(graph, names)
    if not found:
        return Reply()
    with memory_of(workspace, event) as memory:
        # With both personal and shared settings, the hook fires twice at once.
        told = memory.setdefault("told", [])
        found = [news for news in found if _key(news.name) not in told]
        told += [_key(news.name) for news in found]
    lead = LEAD if event.folder.resolve() == graph.root else f"{LEAD} {PATHS_NOTE}"
    return Reply(as_short_data(lines_of(found), lead) if found else "")

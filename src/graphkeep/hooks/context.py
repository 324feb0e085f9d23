"""What each hook tells the agent. Silence is an answer, and nothing is sent twice in one session.

Each hook imports only what it uses, since every import delays the agent.
"""

import zlib
from collections.abc import Callable
from contextlib import closing
from functools import partial

from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, SUBAGENT_START, Event, Reply
from graphkeep.agents.fence import fenced
from graphkeep.agents.program import shortest_command
from graphkeep.core.kinds import ChangeKind
from graphkeep.hooks.memory import Memory, conversation_in, memory_of
from graphkeep.store.database import open_built
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.moments import git_mark

MAP_CHARS = 2500
# A command that changes more, such as a formatter, says nothing of what the session is about.
MAX_EDITED_FILES = 8

MAP_LEAD = (
    "graphkeep's map of this repository. "
    'To look further, run `{0} ask "QUESTION"`, or its `show`, `callers` or `impact` with a symbol.'
)
CODE_LEAD = "graphkeep found this for the prompt. The code is current; … marks lines left out."
NOTICE_LEAD = "graphkeep: what depends on the code that just changed."


def revision_before(workspace: Workspace, event: Event) -> int | None:
    """Where post-tool starts from in a session that no other hook has seen."""
    built = open_built(workspace.store) if event.name == POST_TOOL else None
    if built is None:
        return None
    with closing(Graph(built, workspace.root)) as graph:
        return graph.revision


def reply(
    graph: Graph, workspace: Workspace, event: Event, before: int | None, deadline: float, taken: Callable[[], int]
) -> Reply:
    """`deadline` is a time of `time.monotonic()`. `taken` is as for `context_for`."""
    hooks = workspace.config.hooks
    with memory_of(workspace, event, forget=event.context_was_cleared) as memory:
        since = memory.get("revision", before)
        # What changed between turns is not the agent's doing, so every hook moves this on.
        memory["revision"] = graph.revision
        mark, memory["git_mark"] = memory.get("git_mark"), git_mark(workspace.root)
        arrived = partial(_was_written_by_git, workspace, event, mark, memory["git_mark"])
        if event.name in (SESSION_START, SUBAGENT_START):
            return Reply(_map(graph, event, memory))
        if event.name == PROMPT and hooks.prompt:
            return Reply(_code(graph, event, memory, hooks.budget, taken))
        told = set(memory.get("told", ()))
    if event.name != POST_TOOL:
        return Reply()
    # The revision is saved by now, so no later hook repeats work that this one cannot finish.
    since = graph.revision if since is None else since
    if hooks.prompt and since != graph.revision:
        _remember_edits(graph, workspace, event, since, arrived)
    return Reply(_after_tool(graph, workspace, event, since, told, arrived, deadline) if hooks.post_tool else "")


def _remember_edits(
    graph: Graph, workspace: Workspace, event: Event, since: int, arrived: Callable[[str], bool]
) -> None:
    """A subagent gets no prompts, so its edits go to the session that started it."""
    changes = [change for change in graph.changes_since(since) if change.how is not ChangeKind.REMOVED]
    paths = {change.path for change in changes}
    if event.edited:
        named = {file.resolve() for file in event.edited}
        paths = {path for path in paths if (workspace.root / path).resolve() in named}
    elif len(paths) > MAX_EDITED_FILES:
        return
    own = {path for path in paths if not arrived(path)}
    with memory_of(workspace, event._replace(subagent="")) as memory, conversation_in(memory) as conversation:
        conversation.add_edits(change.symbol for change in changes if change.path in own)


def _was_written_by_git(workspace: Workspace, event: Event, start: int | None, end: int, path: str) -> bool:
    """By a checkout, a pull or the like, between two marks."""
    from graphkeep.history.attribution import fills_tree
    from graphkeep.worktree.arrivals import arrivals

    has_moved = start is not None and start != end and path in arrivals(workspace.root, start, end)
    return has_moved or fills_tree(event.shell_command)


def _after_tool(
    graph: Graph,
    workspace: Workspace,
    event: Event,
    since: int,
    told: set[str],
    arrived: Callable[[str], bool],
    deadline: float,
) -> str:
    from graphkeep.hooks.written_masks import written_masks

    lines = [line for line in written_masks(graph.root, event) if line not in told]
    if since == graph.revision and not lines:
        return ""
    from graphkeep.context.edits.after_edit import dependents

    notice = dependents(graph, since, told, arrived, deadline)
    with memory_of(workspace, event) as memory:
        memory.setdefault("told", []).extend([*lines, *notice.keys])
        notes = _notes(graph, since, memory, workspace.config.hooks.budget)
    text = "\n".join(filter(None, [*lines, notice.text, notes]))
    return fenced(graph, event.folder, text, NOTICE_LEAD) if text else ""


def _map(graph: Graph, event: Event, memory: Memory) -> str:
    from graphkeep.api.overview import map_of

    text = "" if memory.get("has_map") else map_of(graph, MAP_CHARS).text
    memory["has_map"] = True
    return fenced(graph, event.folder, text, MAP_LEAD.format(shortest_command())) if text else ""


def _code(graph: Graph, event: Event, memory: Memory, budget: int, taken: Callable[[], int]) -> str:
    # With both personal and shared settings, the hook fires twice for one prompt.
    this_prompt = zlib.crc32(ascii((event.prompt_id, event.prompt)).encode())
    if event.prompt_id and memory.get("prompt") == this_prompt:
        return ""
    memory["prompt"] = this_prompt
    from graphkeep.context.prompt import context_for

    sent = set(memory.get("sent", ()))
    room = budget - len(fenced(graph, event.folder, "", CODE_LEAD))
    with conversation_in(memory) as conversation:
        packed = context_for(graph, event.prompt, room, sent, conversation, taken)
    memory["sent"] = sorted({*sent, *packed.shown})
    return fenced(graph, event.folder, packed.text, CODE_LEAD) if packed.text else ""


def _notes(graph: Graph, since: int, memory: Memory, budget: int) -> str:
    """An agent may come to code by its own search, and must still hear what a person said of it."""
    if not graph.annotations:
        return ""
    from graphkeep.context.notes import notes_on

    sent = set(memory.get("sent", ()))
    notes = notes_on(graph, [change.symbol for change in graph.changes_since(since)], budget, sent)
    memory["sent"] = sorted({*sent, *notes.shown})
    return notes.text

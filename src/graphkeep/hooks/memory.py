"""What the hooks remember of one reader: an agent's session, or a subagent in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypedDict, cast

from graphkeep.agents.events import Event
from graphkeep.context.conversation.state import Conversation
from graphkeep.store.sessions import remembered
from graphkeep.workspace.workspace import Workspace


class Memory(TypedDict, total=False):
    """What one reader has been sent in its session."""

    revision: int  # of the graph, at its last hook
    git_mark: int  # where the work tree stood in git then
    has_map: bool
    prompt: int  # the checksum of the last one
    sent: list[int]  # the checksums of code and notes
    told: list[str]  # the keys of notices
    conversation: dict[str, Any]  # the attributes of a `Conversation`


@contextmanager
def memory_of(workspace: Workspace, event: Event, *, forget: bool = False) -> Iterator[Memory]:
    if not event.session:
        yield Memory()
        return
    with remembered(workspace.store, event.reader) as record:
        if forget:
            # A compaction drops the code that was sent, and the work goes on.
            kept = {} if event.starts_anew else {"conversation": record.get("conversation", {})}
            record.clear()
            record.update(kept)
        yield cast(Memory, record)


@contextmanager
def conversation_in(memory: Memory) -> Iterator[Conversation]:
    conversation = Conversation(**memory.get("conversation", {}))
    yield conversation
    memory["conversation"] = vars(conversation)

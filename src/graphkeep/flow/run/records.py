"""What `state.db` holds of a run, and of the work tree around it.

Later releases must read these: add fields with defaults, and rename none.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

OPEN, DONE, ABORTED = ("open", "done", "aborted")
REVIEWING, FIXING, DECIDING = ("reviewing", "fixing", "deciding")
RISK, WARNING = ("risk", "warning")

# Its `level`, its `text`, and who found it: `by`.
Item = dict[str, str]


@dataclass
class Run:
    task: str
    flow_text: str  # as it was at the start, so that no edit of the file moves a gate
    node: str
    state: dict[str, str]
    started: float
    base: str = ""  # the commit at its start
    status: str = OPEN
    is_unnamed: bool = True  # an edit began it, so `flow start` may still give it its task
    visit: int = 0  # counts every change of place, so that a late result is not taken for the present node's
    is_fresh: bool = True  # the node's skip condition is yet to be tried
    steps_done: bool = False  # those among a fan-out's branches
    why: str = ""
    detail: str = ""  # the output or the words that led here
    plan: str = ""
    edits: int = 0  # counts every change to the tree
    touched: list[str] = field(default_factory=list)  # each file that has been in its diff
    committed: int = -1  # that count when the user last committed
    # The way here: each `node` with its `outcome`, and the `subject` and `mark` for which that holds.
    trail: list[dict[str, str]] = field(default_factory=list)
    taken: dict[str, int] = field(default_factory=dict)  # of each bounded edge
    reviews: dict[str, dict[str, Any]] = field(default_factory=dict)  # those that are not settled, by node
    early: dict[str, str | None] = field(default_factory=dict)  # files changed before their gate, with the old content
    presumed: list[str] = field(default_factory=list)  # of those, the ones that no tool named
    dialog: list[str] = field(default_factory=list)  # the tool call that the user is asked about, and for what


@dataclass
class Memory:
    flow_text: str = ""
    parsed: list[Any] = field(default_factory=list)  # a cache: the version, the text, and what it says
    log_mark: int = -1  # where git's log stood at the last look; -1 before the first
    remotes_mark: int = -1  # and a checksum of the remote branches then
    looked_at: float = 0
    is_in_turn: bool = False
    may_have_written: bool = False  # the agent, in this turn
    is_tool_out: bool = False  # one that can write has begun, and no hook has seen it end
    writers: dict[str, Sequence[Any]] = field(default_factory=dict)  # each such tool, as the fields of a `Writer`
    # Files that changed in a turn, by no tool that a hook told of. With the old content.
    unseen: dict[str, str | None] = field(default_factory=dict)
    prompt: str = ""
    asked_at: str | None = None  # where the run stood, if this turn's prompt is a question
    accepted_plan: str = ""  # the digest of one that the user accepted in the client
    blocks: int = 0
    blocked_at: str = ""
    gave_up_at: str = ""
    decided: float = 0
    told: dict[str, str] = field(default_factory=dict)
    news: list[str] = field(default_factory=list)  # for the agent
    notices: list[str] = field(default_factory=list)  # for the user


class Move(NamedTuple):
    time: float
    who: str
    source: str
    outcome: str
    target: str
    note: str


def known_fields(kind: type, stored: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name in kind.__annotations__}

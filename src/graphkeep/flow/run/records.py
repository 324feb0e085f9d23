"""What `state.db` holds of a run, and of the work tree around it.

Later releases must read these: add fields with defaults, and rename none.
"""

from typing import NamedTuple

from graphkeep.core.structs import Struct, empty

OPEN, DONE, ABORTED = ("open", "done", "aborted")
REVIEWING, FIXING, DECIDING = ("reviewing", "fixing", "deciding")
RISK, WARNING = ("risk", "warning")


class Item(NamedTuple):
    """What a review has found."""

    level: str
    text: str
    by: str


class ReviewRecord(Struct):
    rounds: int
    round: int = 1
    phase: str = REVIEWING
    warnings: list[Item] = empty(list)
    open: list[Item] = empty(list)
    # Of the present round: the text that it is about, and what each side has said of it.
    mark: str | None = None
    agent: list[Item] | None = None
    reviewer: list[Item] | None = None
    failure: str = ""
    is_started: bool = False  # the external reviewer


class TrailEntry(NamedTuple):
    """How a node ended. That holds for as long as its subject has this mark."""

    node: str
    outcome: str
    subject: str
    mark: str


class Run(Struct):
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
    touched: list[str] = empty(list)  # each file that has been in its diff
    committed: int = -1  # that count when the user last committed
    trail: list[TrailEntry] = empty(list)  # the way here
    taken: dict[str, int] = empty(dict)  # of each bounded edge
    reviews: dict[str, ReviewRecord] = empty(dict)  # those that are not settled, by node
    early: dict[str, str | None] = empty(dict)  # files changed before their gate, with the old content
    presumed: list[str] = empty(list)  # of those, the ones that no tool named
    dialog: list[str] = empty(list)  # the tool call that the user is asked about, and for what


class Memory(Struct):
    flow_text: str = ""
    parsed_from: str = ""  # the version and the text for which `parsed` is cached
    parsed: str = ""  # a `Flow` in JSON
    log_mark: int = -1  # where git's log stood at the last look; -1 before the first
    remotes_mark: int = -1  # and a checksum of the remote branches then
    looked_at: float = 0
    is_in_turn: bool = False
    may_have_written: bool = False  # the agent, in this turn
    is_tool_out: bool = False  # one that can write has begun, and no hook has seen it end
    # Files that changed in a turn, by no tool that a hook told of. With the old content.
    unseen: dict[str, str | None] = empty(dict)
    prompt: str = ""
    asked_at: str | None = None  # where the run stood, if this turn's prompt is a question
    accepted_plan: str = ""  # the digest of one that the user accepted in the client
    blocks: int = 0
    blocked_at: str = ""
    gave_up_at: str = ""
    decided: float = 0
    told: dict[str, str] = empty(dict)
    news: list[str] = empty(list)  # for the agent
    notices: list[str] = empty(list)  # for the user

"""What `state.db` holds of an agent session.

Later releases must read these: add fields with defaults, and rename none.
"""

from typing import NamedTuple

from graphkeep.core.model import Finding
from graphkeep.core.structs import Struct, empty


class Owned(NamedTuple):
    """A finding or mark that the session added."""

    finding: Finding
    pieces: frozenset[str]
    timing: str


class Verdict(NamedTuple):
    edition: tuple[int, int]  # of the edits that were judged
    step: int  # the last of them
    error: str = ""  # why they could not be
    seconds: float = 0
    own: tuple[Owned, ...] = ()
    marks: tuple[Owned, ...] = ()
    # Of all the tree's findings.
    tally: str = ""
    total: int = 0
    sample: tuple[Finding, ...] = ()
    # What has changed since the step that the agent was last told of.
    news_since: int | None = None
    new: tuple[Finding, ...] = ()
    resolved: tuple[Finding, ...] = ()


class FileChanges(NamedTuple):
    added: list[str]
    changed: list[str]
    removed: list[str]


class DependencyChanges(NamedTuple):
    """Each is a package and what it imports."""

    added: list[tuple[str, str]]
    removed: list[tuple[str, str]]


class FindingChanges(NamedTuple):
    added: list[Finding]
    removed: list[Finding]


class History(NamedTuple):
    """What a session's own edits add up to."""

    files: FileChanges
    dependencies: DependencyChanges
    findings: FindingChanges


class Session(Struct):
    """Its steps are those of the edits that affect debt."""

    name: str
    agent: str
    started: float
    active: float
    baseline: int | None  # the last step before it; None once it has rested for long
    in_turn: bool = False
    turn: int = 0  # the last step before this turn
    seen: int = 0  # and the last at its latest hook
    background: bool = False  # in this turn it has left a command running that may edit files

    # The settings at its start.
    policy: dict[str, str] = empty(dict)
    fail_on: str = ""
    gate: bool = False

    wanted: bool = False  # a hook has asked for a new verdict
    verdict: Verdict | None = None
    history: History | None = None
    earlier: History | None = None  # from before it rested

    # What the agent has been told.
    owed: bool = False  # it is yet to get the summary
    told_step: int | None = None
    told: set[str] = empty(set)  # the pieces that it heard of after an edit
    edit_step: int | None = None  # how far that reached
    waited_at: int | None = None  # the step for which a post-tool hook has waited in vain

    # What the gate has done about each piece.
    blocks: int = 0  # in a row
    blocked: set[str] = empty(set)
    excused: set[str] = empty(set)
    marks_shown: set[str] = empty(set)
    decided: float = 0

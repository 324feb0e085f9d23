"""The results of `status` and `status --last`."""

from collections.abc import Mapping

from graphkeep.results.record import CommandResult, Record, extra


class SentReply(Record):
    time: float
    context: str = ""  # to the model
    block: str = ""  # to keep the agent from stopping
    notice: str = ""  # to the user
    deny: str = ""
    ask: str = ""


class HookRun(Record):
    time: float
    seconds: float
    error: str
    sent: SentReply | None  # by this run or an earlier one


class AgentStatus(Record):
    wired_in: tuple[str, ...]
    features: tuple[str, ...]
    on_path: bool
    last_runs: Mapping[str, HookRun]  # by event
    notes: tuple[str, ...]
    problems: tuple[str, ...]
    title: str = extra(default="")
    path_advice: str = extra(default="")


class AnnotationCounts(Record):
    summaries: int
    stale: int
    notes: int
    orphaned: int


class DocumentCounts(Record):
    """The files that are text, and no language's source."""

    templates: Mapping[str, int]  # by engine
    with_parts: Mapping[str, int]  # by format
    plain: int
    generated: int
    translations: int


class LeftOut(Record):
    binary: int
    secret: tuple[str, ...]
    too_large: tuple[str, ...]


class WiringStatus(Record):
    """What can be told without a graph."""

    root: str
    agents: Mapping[str, AgentStatus]
    problems: tuple[str, ...]


class StatusResult(CommandResult):
    root: str
    store: str
    stale: tuple[str, ...]
    watched: bool
    deep: AnnotationCounts
    files: Mapping[str, int]  # by language
    documents: DocumentCounts
    left_out: LeftOut
    symbols: int
    edges: Mapping[str, int]  # by kind
    unresolved_calls: int
    skipped: Mapping[str, str]  # the reason, by path
    syntax_errors: Mapping[str, int]  # the first line, by path
    resolved_share: float | None
    settled_by_servers: int
    agents: Mapping[str, AgentStatus]
    problems: tuple[str, ...]
    watcher: str = extra(default="")


class LastSentResult(CommandResult):
    last: Mapping[str, Mapping[str, SentReply | None]]  # by agent and event
    runs: Mapping[str, Mapping[str, HookRun]] = extra(default={})  # by agent's title and event

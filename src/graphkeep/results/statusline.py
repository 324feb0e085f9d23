"""The result of `statusline`."""

from graphkeep.results.record import Record


class StatusLine(Record):
    behind: int | None  # files that are newer than the graph; None without a graph
    findings: int  # that the session has added
    step: str  # of the flow's run

"""Any result as text, for a user of the API. A command imports only the function that it needs."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.text import harmless
from graphkeep.render.calls import callees_text, callers_text
from graphkeep.render.debt.findings import check_text, findings_text
from graphkeep.render.debt.history import history_text
from graphkeep.render.debt.rows import cypher_text
from graphkeep.render.edits import edit_text
from graphkeep.render.grep import grep_text
from graphkeep.render.impact import impact_text
from graphkeep.render.notes import notes_text
from graphkeep.render.path import path_text
from graphkeep.render.routes import routes_text
from graphkeep.render.show import show_text
from graphkeep.render.status import last_sent_text, status_text
from graphkeep.results.ask import AskResult
from graphkeep.results.browse import GrepResult, MapResult, RoutesResult
from graphkeep.results.calls import CalleesResult, CallersResult
from graphkeep.results.data import as_json
from graphkeep.results.debt import CheckResult, CypherResult, GateResult, HistoryResult
from graphkeep.results.edits import RenameResult, ReplaceResult
from graphkeep.results.export import ExportResult
from graphkeep.results.notes import NotesResult
from graphkeep.results.reach import ImpactResult, PathResult
from graphkeep.results.record import CommandResult, TextResult
from graphkeep.results.show import ShowResult
from graphkeep.results.status import LastSentResult, StatusResult

_WORDINGS: dict[type[CommandResult], Callable[[Any], str]] = {
    AskResult: attrgetter("text"),
    CalleesResult: callees_text,
    CallersResult: callers_text,
    CheckResult: check_text,
    CypherResult: cypher_text,
    ExportResult: as_json,
    GateResult: findings_text,
    GrepResult: grep_text,
    HistoryResult: history_text,
    ImpactResult: impact_text,
    LastSentResult: last_sent_text,
    MapResult: attrgetter("text"),
    NotesResult: notes_text,
    PathResult: path_text,
    RenameResult: edit_text,
    ReplaceResult: edit_text,
    RoutesResult: routes_text,
    ShowResult: show_text,
    StatusResult: status_text,
    TextResult: attrgetter("text"),
}


def as_text(result: CommandResult) -> str:
    """As its command prints it by default."""
    if type(result) not in _WORDINGS:
        raise GraphkeepError(f"Expected what a method of a repository returns, not {result!r:.80}.")
    return harmless(_WORDINGS[type(result)](result))

"""Code that a framework enters, so that a lack of callers says nothing."""

import re

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import by_id, enclosing
from graphkeep.query.relations.leftovers import COMMENT_LINE
from graphkeep.store.graph import Graph

# A decorator, an annotation or an attribute.
MARK = re.compile(r"(?:(?<![\w\"'])@|#\[|^\s*\[)([A-Za-z][\w.:\\]*)")
# These speak to the language or to a checker, and register nothing.
INERT_MARK = re.compile(
    r"(?i)(?:.*[.:\\])?(?:(?:static|class|abstract)method|(?:cached_)?property|[gs]etter|deleter|(?:lru_)?cache|wraps"
    r"|(?:async)?contextmanager|dataclass|overload|override|final|deprecated|obsolete|suppress\w*|no[nt]null|nullable"
    r"|jvm\w+|inline|derive|allow|cfg\w*|must_use|doc|discardableResult|available|MainActor|escaping|interface)"
)
OVERRIDE = re.compile(r"(?i)\boverride\b")
# In the head of what runs around every request, or of its class.
AROUND_REQUESTS = re.compile(
    r"(?i:middleware)|ControllerAdvice|@ExceptionHandler|HandlerInterceptor|OncePerRequestFilter|IActionFilter"
    r"|\.(?:(?:before|after|teardown)_(?:app_)?request|(?:app_)?errorhandler|exception_handler)\b"
    r"|\b(?:Nest|Exception)(?:Interceptor|Filter)\b|\bClosure \$next\b|\bget_response\b"
)


def entered_by(graph: Graph, symbol: Symbol) -> str:
    """Why a framework may run it, as a clause. Empty if nothing says so."""
    if symbol.kind not in CALLABLE_KINDS | TYPE_KINDS:
        return ""
    head = _head(graph, symbol)
    marks = (mark for line in head for mark in MARK.findall(line) if not INERT_MARK.fullmatch(mark))
    if mark := next(marks, ""):
        return f"it is marked with {mark}"
    if symbol.kind == SymbolKind.METHOD and any(map(OVERRIDE.search, head)) and not graph.above(symbol.id):
        return "it overrides a library's method"
    return "it serves a route" if graph.is_handler(symbol.id) else ""


def wraps_requests(graph: Graph, symbol: Symbol) -> bool:
    if symbol.kind not in CALLABLE_KINDS:
        return False
    owner = by_id(graph, enclosing(symbol.id))
    heads = (line for own in (symbol, owner) if own for line in (*_head(graph, own), own.signature))
    return any(map(AROUND_REQUESTS.search, heads))


def _head(graph: Graph, symbol: Symbol) -> list[str]:
    """The lines up to its name, without comments."""
    lines = (graph.lines(symbol.path) or [])[symbol.first_line - 1 : symbol.line]
    before_name = [line.rpartition(symbol.name)[0] or line for line in lines[-1:]]
    return [line for line in (*lines[:-1], *before_name) if not COMMENT_LINE.match(line)]

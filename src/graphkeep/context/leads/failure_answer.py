"""The answer to what a tool has reported: a line for each error and test, and the code of the first few."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from graphkeep.context.asked import Asked, Lead, Spot, once
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.text import clipped, count, some_of
from graphkeep.query.failures.declarations import Named, named_by, named_by_exception
from graphkeep.query.failures.diagnostics import Severity, diagnostics_in
from graphkeep.query.failures.exercised import exercised_by
from graphkeep.query.failures.failing import Failure, failures_in
from graphkeep.query.failures.faults import Fault, fault_of
from graphkeep.query.failures.prose import Paste
from graphkeep.query.impact.suite import is_test_code
from graphkeep.query.lookup import innermost
from graphkeep.query.search.mentions import DATA_KINDS, namesakes_of
from graphkeep.query.search.question import parse_question
from graphkeep.query.search.traces import NAME
from graphkeep.query.text import short_name
from graphkeep.store.graph import Graph

MAX_LOCATED, MAX_LOOKED_UP = 50, 200
WITH_CODE = 3
MAX_DECLARATIONS = 4
MAX_FRAMES = 3
MAX_MEMBERS_LISTED = 24
LIST_SHARE = 0.4
ROW_CHARS = 180
WINDOW_LINES = 4
# A type of this size is shown whole, so its members need no list.
SHORT_TYPE_LINES = 15
MAX_ASKED_FOR = 2


def failed(asked: Asked, paste: Paste, budget: int) -> Lead | None:
    graph, lines = asked.graph, paste.lines
    faults, has_unread = _faults_in(graph, lines)
    failures, has_more = failures_in(graph, lines)
    failures = _not_faults(failures, faults)
    if failures:
        # Beside a failing test, a warning is noise, and an error without a column is the test's own message.
        faults = [fault for fault in faults if fault.severity is Severity.ERROR and fault.column]
    errors = sorted((fault for fault in faults if fault.severity is not Severity.NOTE), key=lambda f: f.severity)
    if not errors and not failures:
        return None
    shown = errors[:WITH_CODE]
    named = [named_by(graph, fault.path, fault.line, fault.column, fault.message) for fault in shown]
    notes = [fault for fault in faults if fault.severity is Severity.NOTE][:MAX_DECLARATIONS]
    spots = list(_spots_at(graph, shown))
    spots += _in_turn([[Spot(symbol) for symbol in found.symbols[:MAX_DECLARATIONS]] for found in named])
    spots += _spots_at(graph, notes if len(errors) <= WITH_CODE else [])
    spots += _in_turn([_spots_of(graph, failure) for failure in failures[:WITH_CODE]])
    spots += _asked_for(graph, paste.prose) if paste.prose else []
    first = {spot.symbol: spot for spot in reversed(spots)}
    spots = [spot for spot in dict.fromkeys(spots) if first[spot.symbol] == spot]
    rows = [*_error_rows(graph, errors), *_failure_rows(failures)]
    text = "\n".join(
        [_listing(_title(errors, failures), rows, has_more or has_unread, budget * LIST_SHARE), *_member_rows(named)]
    )
    ids = [spot.symbol.id for spot in spots] if paste.is_alone else []
    return Lead(once(clipped(text, budget), asked.sent), spots=spots, is_whole=paste.is_alone, ids=ids)


def _asked_for(graph: Graph, prose: str) -> list[Spot]:
    """What the user's own words name, since no ranked code may follow."""
    keys = []
    for name in parse_question(prose).names:
        meant = [key for key, _, kind in namesakes_of(graph, name) if kind not in DATA_KINDS]
        keys += meant if len(meant) == 1 else []
    return [Spot(symbol) for symbol in graph.symbols_by_key(keys[:MAX_ASKED_FOR]).values()]


def _faults_in(graph: Graph, lines: list[str]) -> tuple[list[Fault], bool]:
    """One for each line of source, and whether there are more than were looked up."""
    diagnostics = sorted(diagnostics_in(lines), key=lambda diagnostic: diagnostic.severity)
    words = set(NAME.findall("\n".join(lines))) if diagnostics else set()
    found: dict[tuple[str, int], Fault] = {}
    for place, diagnostic in enumerate(diagnostics):
        if len(found) == MAX_LOCATED or place == MAX_LOOKED_UP:
            return list(found.values()), diagnostic.severity is not Severity.NOTE
        if fault := fault_of(graph, diagnostic, words):
            earlier = found.setdefault((fault.path, fault.line), fault)
            if fault.message not in earlier.message:
                found[fault.path, fault.line] = earlier._replace(message=f"{earlier.message}\n{fault.message}")
    return list(found.values()), False


def _not_faults(failures: list[Failure], faults: list[Fault]) -> list[Failure]:
    """A test that does not compile has not run."""
    places = {(fault.path, fault.line) for fault in faults if fault.column}
    return [failure for failure in failures if (failure.case.symbol.path, failure.line) not in places]


def _spots_at(graph: Graph, faults: list[Fault]) -> Iterator[Spot]:
    """The function around each. Code outside one, and a second place in one, is cut out as a few lines."""
    seen = set()
    for fault in faults:
        symbols = graph.symbols_in(fault.path)
        symbol = innermost([symbol for symbol in symbols if symbol.kind is not SymbolKind.FIELD], fault.line)
        is_type = symbol is not None and symbol.kind in TYPE_KINDS and symbol.line == fault.line
        if symbol is None or symbol in seen or not (symbol.kind in CALLABLE_KINDS or is_type):
            first, last = max(fault.line - WINDOW_LINES, 1), min(fault.line + WINDOW_LINES, symbols[0].end_line)
            symbol = symbols[0]._replace(kind=SymbolKind.FUNCTION, line=first, first_line=first, end_line=last)
        seen.add(symbol)
        yield Spot(symbol, fault.line)


def _spots_of(graph: Graph, failure: Failure) -> list[Spot]:
    """The test, and then where it raised and the types that the exception names, or else what it runs."""
    test = failure.case.symbol
    own = [Spot(*frame) for frame in failure.frames if not is_test_code(frame[0])][:MAX_FRAMES]
    helpers = [Spot(*frame) for frame in failure.frames if is_test_code(frame[0]) and frame[0].qualified_name][:1]
    raised = own[0] if own else Spot(test, failure.line)
    named = named_by_exception(graph, raised.symbol.path, raised.line, failure.report)
    exercised = [] if own else exercised_by(graph, failure.case, failure.line)
    return [Spot(test, failure.line), *own, *map(Spot, exercised), *map(Spot, named), *helpers]


def _in_turn(lists: list[list[Spot]]) -> list[Spot]:
    """The first of each before the second of any, since the room may not last."""
    return [spot for spot in chain.from_iterable(zip_longest(*lists)) if spot]


def _title(errors: list[Fault], failures: list[Failure]) -> str:
    if not failures:
        return f"{count(len(errors), 'reported line')} in this repository, with what the messages name:"
    also = f" and {count(len(errors), 'reported line')}" if errors else ""
    return f"{count(len(failures), 'failing test')}{also}, with the code under test:"


def _error_rows(graph: Graph, errors: list[Fault]) -> Iterator[str]:
    for place, fault in enumerate(errors):
        around = innermost(graph.symbols_in(fault.path), fault.line)
        source = (graph.lines(fault.path) or [])[fault.line - 1].strip() if place >= WITH_CODE else ""
        yield f"{fault.path}:{fault.line}  {short_name(around.id) if around else ''}  {source}"


def _failure_rows(failures: list[Failure]) -> Iterator[str]:
    for (test, title, _), line, *_ in failures:
        yield f"{test.path}:{line or test.line}  {test.qualified_name or title}"


def _listing(title: str, rows: list[str], has_more: bool, room: float) -> str:
    """A single row would only repeat the heading of its code."""
    text, cut = title, 0
    for place, row in enumerate(rows if rows[1:] else ()):
        row = f"\n  {clipped(row.rstrip(), ROW_CHARS)}"
        if len(text + row) > room:
            cut = len(rows) - place
            break
        text += row
    text += f"\n  and {cut:,} more" if cut else ""
    return f"{text}\nThe rest of the paste was not looked up." if has_more else text


def _member_rows(named: list[Named]) -> list[str]:
    lacking = dict(found.lacking for found in named if found.lacking)
    return [
        f"{owner.name} has, nearest first: {some_of([member.name for member in members], MAX_MEMBERS_LISTED)}"
        for owner, members in lacking.items()
        if members and (owner.end_line - owner.line > SHORT_TYPE_LINES or any(m.path != owner.path for m in members))
    ]

"""Ladybug's aggregates. Of no rows they give null, and a group's plain one after a DISTINCT one gives garbage."""

from collections.abc import Iterator

from graphkeep.cypher.guard import OPENERS
from graphkeep.neo4j.tokens import CLOSERS, QueryTokens

AGGREGATES = ("COUNT", "SUM", "AVG", "MIN", "MAX", "COLLECT")
OF_NO_ROWS = {"COLLECT": "[]", "SUM": "0"}
AFTER_ITEMS = (*OPENERS, "WHERE", "ORDER", "SKIP", "LIMIT", "UNION", "}", "")
OPERATORS = ("=", "<", ">", "+", "-", "/")


def require_distinct_last(text: str, origin: str) -> None:
    query = QueryTokens(text, origin)
    for start in (at for at in range(len(query.all)) if query.is_keyword(at, ("WITH", "RETURN"))):
        calls = [[at for at in item if _is_call(query, at, AGGREGATES)] for item in _items(query, start + 1)]
        is_grouped, has_seen_distinct = not all(calls), False
        for at in (at for item in calls for at in item):
            if query.word(at + 2) == "DISTINCT":
                has_seen_distinct = True
            elif has_seen_distinct and is_grouped:
                query.fail(
                    at, f"Ladybug gets {query.name(at)}() wrong after an aggregate with DISTINCT. Put it before."
                )


def with_distinct_last(text: str) -> str:
    """For a rule, whose columns are read by their names."""
    query = QueryTokens(text, "")
    new = [token[0] for token in query.all]
    for start in (at for at in range(len(new)) if query.is_keyword(at, ("WITH", "RETURN"))):
        first = start + 2 if query.word(start + 1) == "DISTINCT" else start + 1
        items = [item for item in _items(query, first) if item]
        ordered = sorted(items, key=lambda item: any(query.word(at) == "DISTINCT" for at in item))
        for place, item in zip(items, ordered, strict=True):
            if place != item:
                new[place.start : place.stop] = [""] * len(place)
                new[place.start] = f" {query.text[query.all[item[0]].start() : query.all[item[-1]].end()]} "
    return query.with_tokens(new)


def with_empty_aggregates(text: str) -> str:
    """Where a list or a sum is computed with. Changed where it is made, its nodes could not be matched again."""
    query = QueryTokens(text, "")
    # What stands for null: in a variable, and in a whole column by the token after it.
    defaults, columns = dict[str, str](), dict[int, str]()
    new = [token[0] for token in query.all]
    for at in range(len(new)):
        if _is_call(query, at, tuple(OF_NO_ROWS)):
            end, default = query.end(at + 1), OF_NO_ROWS[query.word(at)]
            if query.word(at - 1) in (",", "WITH", "RETURN", "DISTINCT"):
                columns[end] = default
        elif query.word(at - 1) == "AS":
            defaults[query.word(at)] = columns.get(at - 1, "")
            continue
        elif defaults.get(query.word(at)) and query.word(at - 1) not in (".", "$") and query.word(at + 1) != "(":
            end, default = at + 1, defaults[query.word(at)]
        else:
            continue
        if _is_operand(query, at, end):
            new[at] = f"coalesce({new[at]}"
            new[end - 1] += f", {default})"
    return query.with_tokens(new)


def _is_call(query: QueryTokens, at: int, names: tuple[str, ...]) -> bool:
    return query.word(at) in names and query.word(at + 1) == "("


def _is_operand(query: QueryTokens, start: int, end: int) -> bool:
    before, after = query.word(start - 1), query.word(end)
    is_measured = _is_call(query, start - 2, ("SIZE",)) and after == ")"
    return after != "." and (is_measured or before in ("IN", *OPERATORS) or after in ("DESC", *OPERATORS))


def _items(query: QueryTokens, at: int) -> Iterator[range]:
    """The tokens of each column that starts there."""
    start = at
    while not query.is_keyword(at, AFTER_ITEMS):
        if query.word(at) == ",":
            yield range(start, at)
            start = at + 1
        at = query.end(at) if query.word(at) in CLOSERS else at + 1
    yield range(start, at)

"""The columns of WITH and RETURN: their names, their aggregates and their order."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.cypher.dialect.functions import AGGREGATES
from graphkeep.cypher.tokens import AFTER_CLAUSE, QueryTokens

AGGREGATE_WORDS = frozenset(map(str.upper, AGGREGATES))
AFTER_SORTING = (*AFTER_CLAUSE, "SKIP", "LIMIT", "WHERE")
DIRECTIONS = ("ASC", "ASCENDING", "DESC", "DESCENDING")


class _Column(NamedTuple):
    expression: range
    alias: str  # as it is written
    aggregates: list[range]


class _Projection(NamedTuple):
    keyword: int
    columns: list[_Column]
    sort_keys: list[range]

    @property
    def is_grouping(self) -> bool:
        return any(column.aggregates for column in self.columns)


def with_named_columns(query: QueryTokens) -> str:
    """A column without an alias is called as it is written. KGLite would call each CASE the same."""
    texts, returns = query.texts(), [found for found in _projections(query) if query.word(found.keyword) == "RETURN"]
    if not returns:
        query.fail(len(texts), "a query must end in RETURN.")
    for expression, alias, _ in (column for found in returns for column in found.columns):
        if not alias and query.source(expression) != "*":
            name = " ".join(query.source(expression).replace("`", "").split())
            texts[expression[-1]] += f" AS `{name}` "
    return query.with_tokens(texts)


def with_sorting_by_alias(query: QueryTokens) -> str:
    """KGLite sorts groups only by the names of their columns, not by `count(*)` said again."""
    texts = query.texts()
    for projection in _projections(query):
        if projection.is_grouping:
            aliases = {
                _spelling(query, column.expression): column.alias
                for column in projection.columns
                if column.alias and len(column.expression) > 1
            }
            for key in projection.sort_keys:
                _substitute(query, key, aliases, texts)
    return query.with_tokens(texts)


def with_plain_aggregates(query: QueryTokens) -> str:
    """KGLite takes no aggregate inside a condition, so a WITH of their own computes them first."""
    texts = query.texts()
    for projection in _projections(query):
        is_plain = all(column.aggregates in ([], [column.expression]) for column in projection.columns)
        if not is_plain and not any(query.source(column.expression) == "*" for column in projection.columns):
            _hoist(query, projection, texts)
    return query.with_tokens(texts)


def _hoist(query: QueryTokens, projection: _Projection, texts: list[str]) -> None:
    parts = [part for column in projection.columns for part in column.aggregates or [column.expression]]
    variables = {query.source(part) for part in parts if len(part) == 1 and query.name(part.start)}
    computed = {_spelling(query, part): part for part in parts if query.source(part) not in variables}
    names = {spelling: f"graphkeep_column_{part.start}" for spelling, part in computed.items()}
    first = [*sorted(variables), *(f"{query.inline(part)} AS {names[key]}" for key, part in computed.items())]
    texts[projection.keyword] = f"WITH {', '.join(first)} {texts[projection.keyword]}"
    for column in projection.columns:
        _substitute(query, column.expression, names, texts)


def _substitute(query: QueryTokens, span: range, names: dict[tuple[str, ...], str], texts: list[str]) -> None:
    """Puts its name for the whole, or for each call and property in it. No operator binds more tightly than those."""
    at = span.start
    while at < span.stop:
        part = span if at == span.start and _spelling(query, span) in names else _call_or_property(query, at)
        if part and (name := names.get(_spelling(query, part))):
            texts[part.start : part.stop] = [f" {name} ", *[""] * (len(part) - 1)]
            at = part.stop
        else:
            at += 1


def _call_or_property(query: QueryTokens, at: int) -> range:
    if not query.name(at) or query.word(at - 1) in (".", "$"):
        return range(0)
    if query.word(at + 1) == "(":
        return range(at, query.end(at + 1))
    return range(at, at + 3) if query.word(at + 1) == "." and query.name(at + 2) else range(0)


def _spelling(query: QueryTokens, span: range) -> tuple[str, ...]:
    """What two expressions that are the same have in common."""
    return tuple(
        query.word(at) if query.word(at + 1) == "(" or query.word(at) == "DISTINCT" else query.all[at][0] for at in span
    )


def _projections(query: QueryTokens) -> Iterator[_Projection]:
    for keyword in query.outermost(range(len(query.all))):
        if not query.is_keyword(keyword, ("WITH", "RETURN")):
            continue
        start = keyword + 2 if query.word(keyword + 1) == "DISTINCT" else keyword + 1
        end = query.next_keyword(start, (*AFTER_SORTING, "ORDER"))
        keys = []
        if query.word(end) == "ORDER":
            keys = query.split(range(end + 2, query.next_keyword(end + 2, AFTER_SORTING)))
        yield _Projection(
            keyword,
            [_column(query, item) for item in query.split(range(start, end))],
            [key[:-1] if query.is_keyword(key[-1], DIRECTIONS) else key for key in keys],
        )


def _column(query: QueryTokens, item: range) -> _Column:
    has_alias = len(item) > 2 and query.word(item[-2]) == "AS"
    expression = item[:-2] if has_alias else item
    aggregates = [range(at, query.end(at + 1)) for at in expression if query.is_call(at, AGGREGATE_WORDS)]
    return _Column(expression, query.source(item[-1:]) if has_alias else "", aggregates)

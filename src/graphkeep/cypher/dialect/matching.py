"""Patterns, and the subqueries that hold them."""

from graphkeep.cypher.dialect.conditions import (
    add_condition,
    condition_of,
    has_star_column,
    unreadable_in_maps,
    variable_for,
)
from graphkeep.cypher.patterns import SEARCHES, Element, Pattern, Position, read_patterns
from graphkeep.cypher.tokens import QueryTokens

# KGLite would end an open range at 10 steps. No path that it has the time to find is this long.
NO_UPPER_BOUND = 1_000_000


def with_plain_patterns(query: QueryTokens) -> str:
    """Without `A|:B`, and without an open range."""
    texts = query.texts()
    for pattern in read_patterns(query):
        _require_unconditional_search(query, pattern)
        for relationship in pattern.relationships:
            for at in relationship.labels:
                if query.word(at - 1) + query.word(at) == "|:":
                    texts[at] = ""
            steps = "".join(map(query.word, relationship.steps))
            if steps == "*" or steps.endswith(".."):
                texts[relationship.body - 1] += f"..{NO_UPPER_BOUND} " if steps == "*" else f"{NO_UPPER_BOUND} "
    return query.with_tokens(texts)


def _require_unconditional_search(query: QueryTokens, pattern: Pattern) -> None:
    """Cypher finds the shortest of the paths that meet the condition. KGLite tests only the shortest of all."""
    if not any(query.is_call(at, SEARCHES) for at in pattern.span):
        return
    paths = {query.name(at) for at in pattern.span if query.word(at + 1) == "="}
    paths |= {relationship.variable for relationship in pattern.relationships}
    tested = {query.name(at) for at in condition_of(query, pattern) if query.word(at - 1) != "."}
    if tested & paths - {""} or any(_map(query, relationship) for relationship in pattern.relationships):
        query.fail(pattern.span.start, "the embedded engine cannot search for a shortest path that meets a condition.")


def with_joins_in_where(query: QueryTokens) -> str:
    """In `MATCH (a), (b {name: a.name})` KGLite takes `a` for null, so the comparison moves to the condition."""
    texts = query.texts()
    patterns = read_patterns(query)
    for pattern in patterns:
        if not (joined := _with_unreadable_map(query, pattern, patterns)):
            continue
        if pattern.position != Position.CLAUSE or any(element.steps for element in joined):
            query.fail(
                joined[0].body, "the embedded engine cannot read that variable in this map. Compare the two in a WHERE."
            )
        comparisons = [text for element in joined for text in _take_comparisons(query, element, texts)]
        add_condition(query, pattern, " AND ".join(comparisons), texts)
    return query.with_tokens(texts)


def _map(query: QueryTokens, element: Element) -> range:
    return range(element.body, query.end(element.body)) if query.word(element.body) == "{" else range(0)


def _with_unreadable_map(query: QueryTokens, pattern: Pattern, patterns: list[Pattern]) -> list[Element]:
    variables = unreadable_in_maps(query, pattern, patterns)
    return [element for element in pattern.elements if _map_reads(query, element, variables)]


def _map_reads(query: QueryTokens, element: Element, variables: set[str]) -> bool:
    return any(
        query.name(at) in variables and query.word(at - 1) not in (".", "$") and query.word(at + 1) != ":"
        for at in _map(query, element)
    )


def _take_comparisons(query: QueryTokens, element: Element, texts: list[str]) -> list[str]:
    if not element.variable and has_star_column(query):
        query.fail(element.start, "give this part of the pattern a variable.")
    span, variable = _map(query, element), variable_for(query, element, texts)
    texts[span.start : span.stop] = [""] * len(span)
    return [f"{variable}.{query.source(entry[:1])} = ({query.inline(entry[2:])})" for entry in query.split(span[1:-1])]


def with_safe_subqueries(query: QueryTokens) -> str:
    """KGLite's shortcut for an EXISTS without a condition gives up on a first match that repeats a relationship."""
    texts = query.texts()
    patterns = read_patterns(query)
    for pattern in patterns:
        start, stop = pattern.span.start, pattern.span.stop
        if pattern.position == Position.EXPRESSION and query.is_call(start - 2, ("SIZE", "LENGTH")):
            query.fail(start, "count a pattern with COUNT { … }.")
        # A map that is to move needs a WHERE as well.
        if len(pattern.relationships) < 2 and not _with_unreadable_map(query, pattern, patterns):
            continue
        if pattern.position == Position.CLAUSE and query.word(stop) == "}":
            texts[stop - 1] += " WHERE true "
        elif pattern.position == Position.EXPRESSION and not _is_comprehension(query, pattern):
            texts[start] = f" EXISTS {{ MATCH {texts[start]}"
            texts[stop - 1] += " WHERE true } "
            if query.is_call(start - 2, ("EXISTS",)):
                texts[start - 2] = ""
    for at in range(len(texts)):
        # It would read `(COUNT {` as the start of a node.
        if [query.word(near) for near in range(at - 1, at + 2)] == ["(", "COUNT", "{"]:
            texts[at] = f"0 + {texts[at]}"
    return query.with_tokens(texts)


def _is_comprehension(query: QueryTokens, pattern: Pattern) -> bool:
    return query.word(pattern.span.start - 1) in ("[", "=") and query.word(pattern.span.stop) in ("|", "WHERE")

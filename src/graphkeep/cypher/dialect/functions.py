"""The functions that a query may call. KGLite has more, and notices an unknown one only if a row reaches it."""

from graphkeep.cypher.patterns import read_patterns
from graphkeep.cypher.spelling import suggestion
from graphkeep.cypher.tokens import QueryTokens

AGGREGATES = "avg collect count max min stDev sum".split()
AS_IN_CYPHER = """
    abs ceil exp floor log log10 pi rand round sign sqrt
    left ltrim replace right rtrim split substring toLower toUpper trim toBoolean toFloat toInteger toString
    all any coalesce exists head last none range reduce single size tail
    elementId endNode labels length nodes relationships startNode type allShortestPaths shortestPath
""".split()
# What stands before and after the arguments, in place of the function's name.
REWRITTEN = {
    # It would give the property `id`, which a layer can share with a package.
    "id": ("toInteger(elementId", ")"),
    # It would add the two keys that the engine gives to every node.
    "keys": ("[graphkeep_key IN keys", " WHERE NOT graphkeep_key IN ['title', 'type']]"),
    # It would take a text in square brackets for a list.
    "reverse": (
        "head([graphkeep_value IN [",
        "] | CASE WHEN graphkeep_value STARTS WITH '['"
        " THEN left(reverse('.' + graphkeep_value), size(graphkeep_value)) ELSE reverse(graphkeep_value) END])",
    ),
    "lower": ("toLower", ""),
    "upper": ("toUpper", ""),
}
KNOWN = {name.upper(): name for name in (*AGGREGATES, *AS_IN_CYPHER, *REWRITTEN)}
BEFORE_A_BRACKET = frozenset(
    """
    AND BY CASE CONTAINS DISTINCT ELSE IN LIMIT MATCH NOT OR RETURN SKIP THEN UNWIND WHEN WHERE WITH XOR
    """.split()
)


def with_known_functions(query: QueryTokens) -> str:
    texts = query.texts()
    in_patterns = {element.start for pattern in read_patterns(query) for element in pattern.elements}
    for at in range(len(texts)):
        if query.word(at - 1) + query.word(at) == ".*":
            query.fail(at, "name the properties in place of `.*`, or return the node itself.")
        if query.name(at) and query.word(at + 1) == "(" and at + 1 not in in_patterns:
            _rewrite_call(query, at, texts)
    return query.with_tokens(texts)


def _rewrite_call(query: QueryTokens, at: int, texts: list[str]) -> None:
    if query.word(at) in BEFORE_A_BRACKET:
        return
    name, end = KNOWN.get(query.name(at).upper(), ""), query.end(at + 1)
    if not name or query.word(at - 1) == ".":
        hint = suggestion(query.name(at), KNOWN.values())
        query.fail(at, f"the embedded engine has no function {query.name(at)!r}.{hint}")
    if name == "labels" and _is_compared_with_text(query, at, end):
        query.fail(at, "labels() is a list, and equals no text. Write n:File, or 'File' IN labels(n).")
    if name == "keys" and _has_key(query, ("title", "type")):
        query.fail(at, "keys() cannot be used beside a map with the key `title` or `type`. Rename that key.")
    if name in REWRITTEN:
        texts[at], after = REWRITTEN[name]
        texts[end - 1] += after


def _is_compared_with_text(query: QueryTokens, start: int, end: int) -> bool:
    def kind(at: int) -> str:
        return "'" if query.word(at).startswith(("'", '"')) else query.word(at)

    before, after = "".join(map(kind, range(start - 3, start))), "".join(map(kind, range(end, end + 3)))
    return before.endswith(("'=", "'<>", "CASE")) or after.startswith(("='", "<>'", "IN['"))


def _has_key(query: QueryTokens, keys: tuple[str, ...]) -> bool:
    return any(query.name(at) in keys and query.word(at + 1) == ":" for at in range(len(query.all)))

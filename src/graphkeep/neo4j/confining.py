"""Rewrites a checked query so that it sees only the nodes with one label, and calls no plugin's function.

Each node of a pattern gets the label. A relationship without a type gets graphkeep's types, so that no path leads
through a node that the user has linked to ours. A pattern that cannot be read is refused, never passed on.
"""

import re

from graphkeep.cypher.guard import checked
from graphkeep.cypher.patterns import Element, read_patterns
from graphkeep.cypher.spelling import TEMPORAL_AND_SPATIAL, Schema, check_spelling
from graphkeep.cypher.tokens import QueryTokens

SHARED_LABEL = "Graphkeep"
# They lead to another database, or to the server's own state.
REFUSED = ("USE", "SHOW", "TERMINATE")
# Neo4j replaces these before it reads a query, so they could end a string where the guard saw no end.
ESCAPED_QUOTE = re.compile(r"\\u+00(?:22|27|5c|60)", re.IGNORECASE)
LABELS_START = "[graphkeep_label IN "
LABELS_END = f" WHERE graphkeep_label <> '{SHARED_LABEL}' AND NOT graphkeep_label STARTS WITH 'graphkeep_']"
GROUP_END = "/*graphkeep*/)"
ADDED_TYPES = re.compile(r"\[:[\w|]+/\*graphkeep\*/\]|:[\w|]+/\*graphkeep\*/ ")


def confined(text: str, origin: str, label: str, schema: Schema) -> str:
    query = QueryTokens(checked(text, origin), origin)
    for at in range(len(query.all)):
        _require_allowed(query, at)
    patterns = read_patterns(query)
    check_spelling(query, patterns, schema)
    texts, types = query.texts(), f":{'|'.join(schema.relationships)}/*graphkeep*/"
    for element in (element for pattern in patterns for element in pattern.elements):
        _respell_labels(query, element, texts)
        if element.is_node:
            _add_label(element, label, texts)
        elif query.word(element.start) == "-":
            texts[element.start] = f"-[{types}]"
        elif not element.labels:
            texts[element.labels.start - 1] += f"{types} "
    for at in range(len(texts)):
        if query.word(at) == "LABELS" and query.word(at + 1) == "(":
            texts[at] = LABELS_START + texts[at]
            texts[query.end(at + 1) - 1] += LABELS_END
    return query.with_tokens(texts)


def as_written(text: str, label: str) -> str:
    """A column's name, or a message, without what the rewriting put in."""
    for added in (LABELS_START, LABELS_END, GROUP_END, f"{label}&(", f":{label} "):
        text = text.replace(added, "")
    return ADDED_TYPES.sub("", text)


def _require_allowed(query: QueryTokens, at: int) -> None:
    token, word, before = query.all[at], query.word(at), query.word(at - 1)
    if ESCAPED_QUOTE.search(token[0]):
        query.fail(at, "write a quote or backslash as itself, not by its number.")
    # Neo4j also draws arrows with other dashes and brackets.
    if token["mark"] and (not "!" <= word <= "~" or word == "\\"):
        query.fail(at, f"{token[0]!r} is allowed only in a string or in backticks.")
    if word in REFUSED and before not in (".", "$"):
        query.fail(at, f"{word} is not allowed on a server. If it is a name, put it in backticks.")
    if query.name(at) and query.word(at + 1) == "(" and (before == "." or "." in word):
        is_built_in = token["word"] and query.word(at - 2) in TEMPORAL_AND_SPATIAL and query.word(at - 3) != "."
        if not is_built_in:
            query.fail(at, f"{token[0]} is no built-in function, and a plugin's could read more than the graph.")


def _respell_labels(query: QueryTokens, element: Element, texts: list[str]) -> None:
    """Neo4j refuses `A:B` and `A|:B` beside the `&` that is added."""
    for at in element.labels:
        if query.word(at) == ":":
            texts[at] = "" if query.word(at - 1) == "|" else "&"


def _add_label(node: Element, label: str, texts: list[str]) -> None:
    if node.labels:
        texts[node.labels.start - 1] = f":{label}&("
        texts[node.labels.stop - 1] += GROUP_END
    else:
        texts[node.labels.start - 1] += f":{label} "

"""Rewrites a checked query so that it sees only the nodes with one label, and calls no plugin's function.

Each node of a pattern gets the label. A relationship without a type gets graphkeep's types, so that no path leads
through a node that the user has linked to ours. A pattern that cannot be read here is refused, never passed on.
"""

import re

from graphkeep.cypher.guard import OPENERS
from graphkeep.neo4j.spelling import TEMPORAL_AND_SPATIAL, Element, Schema, check_spelling
from graphkeep.neo4j.tokens import CLOSERS, QueryTokens

SHARED_LABEL = "Graphkeep"
SUBQUERIES = ("EXISTS", "COUNT", "COLLECT")
SEARCHES = ("SHORTESTPATH", "ALLSHORTESTPATHS")
# They lead to another database, or to the server's own state.
REFUSED = ("USE", "SHOW", "TERMINATE")
# Neo4j replaces these before it reads a query, so they could end a string where the guard saw no end.
ESCAPED_QUOTE = re.compile(r"\\u+00(?:22|27|5c|60)", re.IGNORECASE)
LABELS_START = "[graphkeep_label IN "
LABELS_END = f" WHERE graphkeep_label <> '{SHARED_LABEL}' AND NOT graphkeep_label STARTS WITH 'graphkeep_']"
GROUP_END = "/*graphkeep*/)"
ADDED_TYPES = re.compile(r"\[:[\w|]+/\*graphkeep\*/\]|:[\w|]+/\*graphkeep\*/ ")


def confined(text: str, origin: str, label: str, schema: Schema) -> str:
    query = _Query(text, origin, label, "|".join(schema.relationships))
    rewritten = query.rewritten()
    check_spelling(query, list(query.elements.values()), schema)
    return rewritten


def check_names(text: str, origin: str, schema: Schema) -> None:
    confined(text, origin, SHARED_LABEL, schema)


def as_written(text: str, label: str) -> str:
    """A column's name, or a message, without what the rewriting put in."""
    for added in (LABELS_START, LABELS_END, GROUP_END, f"{label}&(", f":{label} "):
        text = text.replace(added, "")
    return ADDED_TYPES.sub("", text)


class _Query(QueryTokens):
    def __init__(self, text: str, origin: str, label: str, types: str) -> None:
        super().__init__(text, origin)
        self._label, self._types = label, f":{types}/*graphkeep*/"
        self._new = [token[0] for token in self.all]
        self.elements: dict[int, Element] = {}

    def rewritten(self) -> str:
        for at in range(len(self.all)):
            self._vet(at)
            word, after = self.word(at), self.word(at + 1)
            is_keyword = self.word(at - 1) not in (".", "$") and after != ":"
            if word == "MATCH" and is_keyword:
                self._patterns(at + 1)
            elif word in SUBQUERIES and after == "{" and not self._starts_clause(at + 2):
                self._patterns(at + 2)
            elif word == "(" and self.starts_relationship(self.end(at)):
                self._path(at)
            elif word == "LABELS" and after == "(":
                self._new[at] = LABELS_START + self._new[at]
                self._new[self.end(at + 1) - 1] += LABELS_END
        return self.with_tokens(self._new)

    def _vet(self, at: int) -> None:
        token, word, before = self.all[at], self.word(at), self.word(at - 1)
        if ESCAPED_QUOTE.search(token[0]):
            self.fail(at, "write a quote or backslash as itself, not by its number.")
        # Neo4j also draws arrows with other dashes and brackets.
        if token["mark"] and (not "!" <= word <= "~" or word == "\\"):
            self.fail(at, f"{token[0]!r} is allowed only in a string or in backticks.")
        if word in REFUSED and before not in (".", "$"):
            self.fail(at, f"{word} is not allowed on a server. If it is a name, put it in backticks.")
        if self.name(at) and self.word(at + 1) == "(" and (before == "." or "." in word):
            is_built_in = token["word"] and self.word(at - 2) in TEMPORAL_AND_SPATIAL and self.word(at - 3) != "."
            if not is_built_in:
                self.fail(at, f"{token[0]} is no built-in function, and a plugin's could read more than the graph.")

    def _starts_clause(self, at: int) -> bool:
        return self.word(at) in OPENERS and self.word(at + 1) != "="

    def _patterns(self, at: int) -> int:
        """Labels the nodes of a list of patterns, and returns the token after it."""
        while True:
            # A path's name, and words such as `ANY SHORTEST 2`.
            while self.name(at) or self.word(at) in ("=", "$") or self.word(at).isdecimal():
                at += 1
            if self.word(at) != "(":
                self.fail(at, "expected a pattern, such as (f:File). If MATCH is a name here, put it in backticks.")
            at = self._path(at)
            if self.word(at) != ",":
                return at
            at += 1

    def _path(self, at: int) -> int:
        while True:
            word = self.word(at)
            if word == "(" and self._holds_path(at):
                self._patterns(at + 1)
            elif word == "(":
                self._node(at)
            elif word == "[":
                self._relationship(at)
            elif word == self.word(at + 1) == "-":
                self._new[at] = f"-[{self._types}]"
            elif word not in ("-", "<", ">", "{", "+", "*", *SEARCHES):
                return at
            at = self.end(at) if word in CLOSERS else at + 1

    def _holds_path(self, at: int) -> bool:
        first, second = self.word(at + 1), self.word(at + 2)
        return first == "(" or second == "=" or (first in SEARCHES and second == "(")

    def _node(self, start: int) -> None:
        if start in self.elements:
            return
        at = end = self._after_variable(start)
        if self.word(at) in (":", "IS"):
            self._new[at] = f":{self._label}&("
            end = self._labels(at + 1)
            self._new[end - 1] += GROUP_END
        else:
            self._new[at - 1] += f":{self._label} "
        if self.word(end) not in (")", "{", "$", "WHERE"):
            self.fail(end, "expected a node, such as (f:File {path: 'a.py'}).")
        self.elements[start] = Element(start, range(at + 1, end), end)

    def _relationship(self, start: int) -> None:
        if start in self.elements:
            return
        at = end = self._after_variable(start)
        if self.word(at) in (":", "IS"):
            end = self._labels(at + 1)
        else:
            self._new[at - 1] += f"{self._types} "
        body = end
        while self.word(body) in ("*", ".") or self.word(body).isdecimal():
            body += 1
        self.elements[start] = Element(start, range(at + 1, end), body)

    def _after_variable(self, start: int) -> int:
        return start + 1 + bool(self.name(start + 1))

    def _labels(self, at: int) -> int:
        while True:
            while self.word(at) == "!":
                at += 1
            if self.word(at) == "(":
                at = self._labels(at + 1)
                is_label = self.word(at) == ")"
            else:
                is_label = bool(self.name(at)) or self.word(at) == "%"
            if not is_label:
                self.fail(at, "expected a label, such as File.")
            at += 1
            if self.word(at) not in (":", "&", "|"):
                return at
            # Neo4j refuses a mix of the two ways to say "and".
            self._new[at] = self.word(at).replace(":", "&")
            # Ladybug writes a choice of types as `A|:B`.
            if self.word(at) + self.word(at + 1) == "|:":
                at += 1
                self._new[at] = ""
            at += 1

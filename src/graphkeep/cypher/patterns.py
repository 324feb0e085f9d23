"""The patterns of a checked query, by the positions of their tokens. One that cannot be read is an error."""

from enum import Enum, auto
from typing import NamedTuple

from graphkeep.cypher.guard import OPENERS
from graphkeep.cypher.tokens import CLOSERS, QueryTokens

SUBQUERIES = ("EXISTS", "COUNT", "COLLECT")
SEARCHES = ("SHORTESTPATH", "ALLSHORTESTPATHS")


class Element(NamedTuple):
    """A node or a relationship."""

    start: int  # its bracket, or the first dash of `--`
    is_node: bool
    variable: str
    labels: range  # or types, from after the colon. Without any, it starts after the variable.
    body: int  # where its map of properties would start

    @property
    def steps(self) -> range:
        """Such as `*1..3`."""
        return range(self.labels.stop, self.body)


class Position(Enum):
    CLAUSE = auto()  # after MATCH, or first in a subquery
    EXPRESSION = auto()


class Pattern(NamedTuple):
    """One path, or in a clause several with commas between them."""

    span: range
    position: Position
    elements: list[Element]

    @property
    def relationships(self) -> list[Element]:
        return [element for element in self.elements if not element.is_node]


def read_patterns(query: QueryTokens) -> list[Pattern]:
    reader, patterns = _Reader(query), []
    for at in range(len(query.all)):
        word, after = query.word(at), query.word(at + 1)
        if word == "MATCH" and query.word(at - 1) not in (".", "$") and after != ":":
            patterns.append(reader.pattern(at + 1, Position.CLAUSE))
        elif word in SUBQUERIES and after == "{" and not _starts_clause(query, at + 2):
            patterns.append(reader.pattern(at + 2, Position.CLAUSE))
        elif word == "(" and at not in reader.seen and query.starts_relationship(query.end(at)):
            patterns.append(reader.pattern(at, Position.EXPRESSION))
    return patterns


def _starts_clause(query: QueryTokens, at: int) -> bool:
    return query.word(at) in OPENERS and query.word(at + 1) != "="


class _Reader:
    """Its methods take the position of a part of a pattern, and return that of the token after it."""

    def __init__(self, query: QueryTokens) -> None:
        self._query, self._word = query, query.word
        self._elements: list[Element] = []
        self.seen: set[int] = set()

    def pattern(self, start: int, position: Position) -> Pattern:
        self._elements = []
        end = self._paths(start) if position == Position.CLAUSE else self._path(start)
        return Pattern(range(start, end), position, self._elements)

    def _paths(self, at: int) -> int:
        while True:
            # A path's name, and words such as `ANY SHORTEST 2`.
            while self._query.name(at) or self._word(at) in ("=", "$") or self._word(at).isdecimal():
                at += 1
            if self._word(at) != "(":
                self._query.fail(
                    at, "expected a pattern, such as (f:File). If MATCH is a name here, put it in backticks."
                )
            at = self._path(at)
            if self._word(at) != ",":
                return at
            at += 1

    def _path(self, at: int) -> int:
        while self._word(at) in ("(", "[", "{", "-", "<", ">", "+", "*", *SEARCHES):
            if at not in self.seen:
                self.seen.add(at)
                self._part(at)
            at = self._query.end(at) if self._word(at) in CLOSERS else at + 1
        return at

    def _part(self, at: int) -> None:
        word = self._word(at)
        if word == "(" and self._holds_path(at):
            self._paths(at + 1)
        elif word in ("(", "["):
            self._elements.append(self._element(at))
        elif word == self._word(at + 1) == "-":
            self._elements.append(Element(at, False, "", range(at + 1, at + 1), at + 1))

    def _holds_path(self, at: int) -> bool:
        first, second = self._word(at + 1), self._word(at + 2)
        return first == "(" or second == "=" or (first in SEARCHES and second == "(")

    def _element(self, start: int) -> Element:
        is_node, variable = self._word(start) == "(", self._query.name(start + 1)
        at = start + 2 if variable else start + 1
        labels = range(at + 1, self._labels(at + 1)) if self._word(at) in (":", "IS") else range(at, at)
        body = labels.stop
        if is_node and self._word(body) not in (")", "{", "$", "WHERE"):
            self._query.fail(body, "expected a node, such as (f:File {path: 'a.py'}).")
        while self._word(body) in ("*", ".") or self._word(body).isdecimal():
            body += 1
        return Element(start, is_node, variable, labels, body)

    def _labels(self, at: int) -> int:
        while True:
            while self._word(at) == "!":
                at += 1
            if self._word(at) == "(":
                at = self._labels(at + 1)
                is_label = self._word(at) == ")"
            else:
                is_label = bool(self._query.name(at)) or self._word(at) == "%"
            if not is_label:
                self._query.fail(at, "expected a label, such as File.")
            if self._word(at + 1) not in (":", "&", "|"):
                return at + 1
            # A choice of types may also be written `A|:B`.
            at += 3 if self._word(at + 1) + self._word(at + 2) == "|:" else 2

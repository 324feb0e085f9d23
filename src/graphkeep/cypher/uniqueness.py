"""Rewrites a checked query so that no match uses a relationship twice. Cypher promises that, and Ladybug does not."""

from itertools import combinations
from typing import NamedTuple

from graphkeep.cypher.guard import OPENERS
from graphkeep.neo4j.tokens import CLOSERS, QueryTokens

AFTER_A_CONDITION = (*OPENERS, "UNION", "HINT", "}", "")


class _Step(NamedTuple):
    at: int  # its `[`, or the first dash of `--`
    types: frozenset[str]  # empty for any
    is_range: bool


def with_unique_relationships(text: str, origin: str = "") -> str:
    return _Query(text, origin).rewritten()


class _Query(QueryTokens):
    def __init__(self, text: str, origin: str) -> None:
        super().__init__(text, origin)
        self._new = [token[0] for token in self.all]
        self._read_nodes: set[int] = set()
        self._added_names: dict[int, str] = {}

    def rewritten(self) -> str:
        has_added_variable = False
        for at in range(len(self.all)):
            if self.is_keyword(at, ("MATCH",)):
                before = len(self._added_names)
                self._clause(at + 1)
                is_subquery = self.word(at - 1) == "{"
                has_added_variable |= len(self._added_names) > before and not is_subquery
            elif self.word(at) == "(" and at not in self._read_nodes and self.starts_relationship(self.end(at)):
                self._predicate(at)
            elif has_added_variable and self.is_keyword(at, ("WITH", "RETURN")):
                if self.word(at + 1) == "*" or (self.word(at + 1), self.word(at + 2)) == ("DISTINCT", "*"):
                    self.fail(at, "name the variables in place of `*`, or give each relationship one.")
                has_added_variable = False
        return self.with_tokens(self._new)

    def _clause(self, at: int) -> None:
        steps: list[_Step] = []
        while True:
            has_name = self.word(at + 1) == "="
            at = self._path(at + 2 if has_name else at, steps)
            if self.word(at) != ",":
                break
            at += 1
        if not (condition := self._condition(steps)):
            return
        if self.word(at) != "WHERE":
            self._new[at - 1] += f" WHERE {condition} "
            return
        self._new[at] += f" {condition} AND ("
        while not self.is_keyword(at, AFTER_A_CONDITION):
            at = self.end(at) if self.word(at) in CLOSERS else at + 1
        self._new[at - 1] += ") "

    def _predicate(self, start: int) -> None:
        """A pattern that stands as a condition."""
        steps: list[_Step] = []
        end = self._path(start, steps)
        if condition := self._condition(steps):
            self._new[start] = " EXISTS { MATCH ("
            self._new[end - 1] += f" WHERE {condition} }}"

    def _path(self, at: int, steps: list[_Step]) -> int:
        """Adds its steps, and returns the token after it."""
        while self.word(at) == "(":
            self._read_nodes.add(at)
            if self.word(at + 1) == "(":
                self._path(at + 1, steps)
            at = self.end(at)
            if not self.starts_relationship(at):
                break
            dash = at + 1 if self.word(at) == "<" else at
            if self.word(dash + 1) == "[":
                steps.append(self._step(dash + 1))
                at = self.end(dash + 1)
            else:
                steps.append(_Step(dash, frozenset(), False))
            while self.word(at) in ("-", "<", ">"):
                at += 1
        return at

    def _step(self, start: int) -> _Step:
        at, types = start + 1, set()
        while self.word(at) not in ("*", "{", "]"):
            if self.word(at - 1) in (":", "|") and self.name(at):
                types.add(self.name(at).upper())
            at += 1
        is_range = self.word(at) == "*"
        # A word such as SHORTEST allows no repeat either. From 0, TRAIL would lose the start: see `pitfalls`.
        if is_range and not self.name(at + 1) and self.word(at + 1) != "0":
            self._new[at] += " TRAIL "
        return _Step(start, frozenset(types), is_range)

    def _condition(self, steps: list[_Step]) -> str:
        return " AND ".join(
            self._apart(one, other)
            for one, other in combinations(sorted(steps, key=lambda step: step.is_range), 2)
            if one.types & other.types or not (one.types and other.types)
        )

    def _apart(self, one: _Step, other: _Step) -> str:
        """If only one is a range, it is the second."""
        first, second = self._variable(one), self._variable(other)
        if not other.is_range:
            return f"id({first}) <> id({second})"
        first_ids, second_ids = (f"properties(rels({name}), '_id')" for name in (first, second))
        if not one.is_range:
            return f"(length({second}) = 0 OR NOT list_contains({second_ids}, id({first})))"
        distinct = f"size(list_distinct(list_concat({first_ids}, {second_ids})))"
        return f"(length({first}) = 0 OR length({second}) = 0 OR {distinct} = length({first}) + length({second}))"

    def _variable(self, step: _Step) -> str:
        has_brackets = self.word(step.at) == "["
        if has_brackets and self.name(step.at + 1):
            return self.all[step.at + 1][0]
        if step.at not in self._added_names:
            name = self._added_names[step.at] = f"graphkeep_step_{step.at}"
            self._new[step.at] += name if has_brackets else f"[{name}]"
        return self._added_names[step.at]

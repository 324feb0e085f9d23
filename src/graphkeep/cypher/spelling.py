"""Refuses a label or property that the graph does not have. To an engine it only matches nothing."""

from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from graphkeep.cypher.patterns import Element, Pattern
from graphkeep.cypher.tables import GraphTable
from graphkeep.cypher.tokens import QueryTokens

TEMPORAL_AND_SPATIAL = ("DATE", "DATETIME", "DURATION", "LOCALDATETIME", "LOCALTIME", "POINT", "TIME")
# After one of these, a variable's name may be free for something else.
SCOPE_ENDS = ("WITH", "UNION", "}", "|")


class Schema(NamedTuple):
    """The properties of each label, and of each type of relationship."""

    nodes: Mapping[str, Collection[str]]
    relationships: Mapping[str, Collection[str]]


def schema_of(tables: Sequence[GraphTable]) -> Schema:
    nodes = {table.name: table.columns for table in tables if not table.ends}
    return Schema(nodes, {table.name: table.columns for table in tables if table.ends})


def check_spelling(tokens: QueryTokens, patterns: list[Pattern], schema: Schema) -> None:
    elements = sorted((element for pattern in patterns for element in pattern.elements), key=lambda found: found.start)
    speller = _Speller(tokens, elements, schema)
    speller.check_patterns()
    speller.check_expressions()


def suggestion(name: str, known: Collection[str]) -> str:
    """The end of a message, if a known name is near."""
    lowered = {item.lower(): item for item in known}
    return "".join(f" Did you mean {lowered[near]!r}?" for near in get_close_matches(name.lower(), lowered, 1))


class _Speller:
    def __init__(self, tokens: QueryTokens, elements: list[Element], schema: Schema) -> None:
        self._tokens, self._elements, self._schema = tokens, elements, schema
        self._kinds = {**schema.nodes, **schema.relationships}
        self._properties = {name for names in self._kinds.values() for name in names}
        self._positions = range(len(tokens.all))

    def check_patterns(self) -> None:
        nodes, relationships = self._schema
        for element in self._elements:
            noun, kinds = ("label", nodes) if element.is_node else ("relationship", relationships)
            for at in filter(self._tokens.name, element.labels):
                self._expect(at, noun, kinds)
            for at in self._keys(element.body):
                self._expect(at, "property", self._properties_of([element]))

    def check_expressions(self) -> None:
        word, name = self._tokens.word, self._tokens.name
        keys = {at for start in self._positions for at in self._keys(start)}
        of_any_value = self._properties | {name(at) for at in keys}
        has_other_fields = any(word(at) in TEMPORAL_AND_SPATIAL for at in self._positions)
        for at in filter(name, self._positions):
            if word(at - 1) == ":" and name(at - 2) and at - 2 not in keys:
                self._expect(at, "label", self._kinds)
            elif word(at - 1) == "." and "." not in (word(at - 2), word(at - 3)) and word(at + 1) != "(":
                if name(at - 2) and (bound := self._bindings(name(at - 2))):
                    self._expect(at, "property", self._properties_of(bound))
                elif not has_other_fields:
                    self._expect(at, "property", of_any_value)

    def _expect(self, at: int, noun: str, known: Collection[str]) -> None:
        if (name := self._tokens.name(at)) not in known:
            self._tokens.fail(at, f"there is no {noun} {name!r} here.{suggestion(name, known)}")

    def _keys(self, start: int) -> list[int]:
        """Those of the map that starts here, if one does."""
        word, found, at = self._tokens.word, [], start + 1
        while word(start) == "{" and word(at) not in ("}", ""):
            if word(at - 1) in ("{", ",") and self._tokens.name(at) and word(at + 1) in (":", ",", "}"):
                found.append(at)
            at = self._tokens.end(at) if word(at) in ("(", "[", "{") else at + 1
        return found

    def _bindings(self, variable: str) -> list[Element]:
        """The patterns that say what a variable holds. There are none if it may be any other value."""
        word, name = self._tokens.word, self._tokens.name
        places = [at for at in self._positions if name(at) == variable and word(at - 1) != "."]
        found = [element for element in self._elements if element.variable == variable]
        if not found or any(word(at - 1) == "AS" or word(at + 1) in ("IN", "=") for at in places):
            return []
        scope_end = next((at for at in self._positions[found[0].start :] if word(at) in SCOPE_ENDS), None)
        return found[:1] + [element for element in found[1:] if scope_end and element.start > scope_end]

    def _properties_of(self, elements: list[Element]) -> set[str]:
        word, name = self._tokens.word, self._tokens.name
        labels = [at for element in elements for at in element.labels]
        if not all(element.labels for element in elements) or any(word(at) in ("!", "%") for at in labels):
            return self._properties
        return {item for at in labels for item in self._kinds.get(name(at), ())}

"""A parsed file, and the steps that the scans of all languages with known entry points share."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.debt.analysis.scan.record import ONLY_NAMED, Export
from graphkeep.debt.analysis.scan.tokens import Tokens, shape_digest
from graphkeep.languages import facts as f
from graphkeep.workspace.sources import is_test

EXPORTED_KINDS = TYPE_KINDS | {SymbolKind.FUNCTION}
MAX_POINTER_CHARS = 200

# A name with the members that are read from it. Three dots before it spread it.
CHAIN = re.compile(r"(?<![\w$])(?:(?<!\.)|(?<=\.\.\.))([^\W\d][\w$]*|\$[\w$]*)((?:\s*[?!]?\.\s*[^\W\d][\w$]*)*)")
NOT_A_NAME = re.compile(r"[^\w$.]")
WORD = re.compile(r"[\w$]+")
# What is left of a blanked byte: its line breaks.
BLANKS = bytes(10 if byte == 10 else 32 for byte in range(256))


class Binding(NamedTuple):
    local: str
    specifier: str
    name: str  # empty for the module itself


class Parsed(NamedTuple):
    path: str
    source: bytes
    root: Node
    facts: f.FileFacts
    symbols: list[Symbol]
    tokens: Tokens

    def text(self, node: Node | None) -> str:
        return self.source[node.start_byte : node.end_byte].decode() if node is not None else ""

    def field(self, node: Node, name: str) -> str:
        return self.text(node.child_by_field_name(name))

    def around(self, line: int, column: int) -> list[Node]:
        """The nodes that hold a place, the innermost first."""
        point = (line - 1, column)
        return list(ancestors(self.root.descendant_for_point_range(point, point)))

    def line_of(self, node: Node) -> str:
        start = node.start_byte - node.start_point[1]
        return self.source[start : self.source.find(b"\n", node.end_byte)].decode()

    def code(self, hidden: Iterable[Node], shown: Iterable[Node] = ()) -> str:
        """The source with its comments and the hidden nodes blanked, but for the shown parts of those."""
        code = bytearray(self.source)
        for node in [*self.tokens.comments, *hidden]:
            code[node.start_byte : node.end_byte] = self.source[node.start_byte : node.end_byte].translate(BLANKS)
        for node in shown:
            code[node.start_byte : node.end_byte] = self.source[node.start_byte : node.end_byte]
        return code.decode(errors="replace")

    def exports(self, names: Iterable[str], code: str) -> dict[str, Export]:
        """Those of the names that are functions or types. A use in a symbol's own code or members is none."""
        if is_test(self.path):
            return {}
        wanted, lines = set(names), code.split("\n")
        own: dict[str, list[Symbol]] = defaultdict(list)
        for symbol in self.symbols:
            own[symbol.qualified_name.partition(".")[0]].append(symbol)
        rows: dict[str, list[int]] = defaultdict(list)
        for row, line in enumerate(lines, 1):
            for name in wanted.intersection(WORD.findall(line)):
                rows[name].append(row)
        found = {}
        for symbol in self.symbols:
            name = symbol.qualified_name
            if name in wanted and symbol.kind in EXPORTED_KINDS and not symbol.local:
                spans = [range(part.first_line, part.end_line + 1) for part in own[name]]
                is_used = any(all(row not in span for span in spans) for row in rows[name])
                found[name] = Export(name, shape_digest(self.tokens.between(symbol.line, symbol.end_line)), is_used)
        return found

    def offers(self) -> dict[str, list[tuple[str, str]]]:
        offers = {name: list(self._origins(node)) for name, node in self.facts.exports.items()}
        for literal in self._alternatives(self.facts.exports.get(f.WHOLE_MODULE, f.UNKNOWN)):
            named = self.facts.nodes[literal.named] if isinstance(literal, f.InstanceOf) else None
            if isinstance(named, f.Defined) and self.facts.definitions[named.key].kind == SymbolKind.OBJECT:
                members = self.facts.definitions[named.key].members
                offers |= {name: list(self._origins(node)) for name, node in members.items()}
        return offers

    def wildcards(self) -> list[str]:
        nodes = (self.facts.nodes[index] for index in self.facts.reexported)
        return [node.specifier for node in nodes if isinstance(node, f.Imported)]

    def _origins(self, index: int) -> Iterator[tuple[str, str]]:
        for node in self._alternatives(index):
            if isinstance(node, f.Defined):
                yield "", f.qualified_name(node.key)
            elif isinstance(node, f.Imported):
                yield node.specifier, node.name
            elif isinstance(node, f.Member) and isinstance(owner := self.facts.nodes[node.owner], f.Imported):
                yield owner.specifier, owner.name or node.name

    def _alternatives(self, index: int) -> Iterator[f.AnyNode]:
        waiting, seen = [index], {index}
        while waiting:
            node = self.facts.nodes[waiting.pop()]
            if isinstance(node, f.Either):
                waiting += [option for option in node.options if option not in seen]
                seen.update(node.options)
            else:
                yield node


def uses_of(bindings: list[Binding], code: str, passed_on: Iterable[str]) -> list[tuple[str, str]]:
    """What the code reads through each import. An import that is not read is a use too, unless it is passed on."""
    bound = {binding.local for binding in bindings}
    chains: dict[str, set[str]] = defaultdict(set)
    for name, members in set(CHAIN.findall(code)):
        if name in bound:
            chains[name].add(NOT_A_NAME.sub("", members))
    only_passed = set(passed_on)
    uses = set()
    for local, specifier, name in bindings:
        for members in chains[local] or ([] if local in only_passed else ["." + ONLY_NAMED]):
            uses.add((specifier, (name + members).lstrip(".")))
    return sorted(uses)


def ancestors(node: Node | None) -> Iterator[Node]:
    while node is not None and (node := node.parent) is not None:
        yield node

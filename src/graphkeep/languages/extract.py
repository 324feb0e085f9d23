"""Parse one file and walk it with its language's handlers. Broken source gives what parses around the error."""

import os
import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import tree_sitter
from tree_sitter import Node, Parser, Range

from graphkeep import languages
from graphkeep.core.model import Symbol
from graphkeep.languages.builder import Builder, Handler
from graphkeep.languages.facts import RESERVED_MEMBERS, FileFacts, is_among, name_group
from graphkeep.languages.fields import define_fields
from graphkeep.languages.libraries import described_libraries
from graphkeep.languages.names import Family

UNDECODED = "\N{REPLACEMENT CHARACTER}".encode()


class Extraction(NamedTuple):
    facts: FileFacts
    symbols: list[Symbol]
    error_line: int  # of the first syntax error, or 0
    root: Node
    source: bytes  # what was parsed
    top_level: list[Node]  # what was walked
    builder: Builder
    grammar: tree_sitter.Language


def extract(path: str, text: str, new_builder: Callable[..., Builder] = Builder) -> Extraction:
    suffix = languages.suffix_told_by(path, text)
    family = languages.family_of(f".{suffix}")
    syntax = languages.load(family).syntax()
    # Some grammars need the last line ended.
    source = text.encode() + b"\n"
    embedded = syntax.containers[suffix](source) if suffix in syntax.containers else None
    grammar, handlers = _grammar(family, embedded.dialect if embedded else suffix)
    code = embedded.code if embedded else source
    root = Parser(grammar).parse(code).root_node
    for rewrite in (_without_stray_escapes, syntax.rewrite):
        if rewrite and (rewritten := rewrite(code, root)) != code:
            other = Parser(grammar).parse(rewritten).root_node
            code, root = (rewritten, other) if _damage(other) <= _damage(root) else (code, root)
    nodes = _around_errors(root, code, grammar, syntax.top_level_start) if root.has_error else root.named_children
    nodes = syntax.reread(nodes, code, grammar)

    def walk(builder: Builder) -> None:
        syntax.start(builder)
        if embedded:
            embedded.walk(builder, nodes, grammar)
        else:
            for node in nodes:
                builder.visit(node)
            syntax.finish(builder)

    walk(builder := new_builder(path, source, handlers, syntax.declares_in_order))
    # This is rare, as where a loop reads a variable above the line that first sets it.
    if builder.assumed_wrongly:
        builder = new_builder(path, source, handlers, syntax.declares_in_order)
        builder.may_assume_globals = False
        walk(builder)
    define_fields(builder)
    if not languages.entry_for(path):
        builder.facts.family = family
    builder.facts.groups += [name_group(languages.platform_of(f".{suffix}"), name) for name in builder.facts.published]
    symbols = builder.symbols
    if builder.facts.test_lines:
        symbols = [symbol._replace(in_test=is_among(symbol.line, builder.facts.test_lines)) for symbol in symbols]
    return Extraction(builder.facts, symbols, _first_error_line(root), root, source, nodes, builder, grammar)


@cache
def prelude_facts(family: Family, library: str = "") -> FileFacts:
    """A language's, or a library's description. They spell a reserved member such as `<element>` as `element__`."""
    name = described_libraries(family)[library] if library else languages.load(family).prelude
    if not name:
        return FileFacts()
    with open(os.path.join(os.path.dirname(__file__), family, name), encoding="utf-8") as prelude:
        facts = extract(name, prelude.read()).facts
    for definition in facts.definitions.values():
        for reserved in sorted(RESERVED_MEMBERS):
            if (node := definition.members.pop(reserved.strip("<>") + "__", None)) is not None:
                definition.members[reserved] = node
    return facts


@cache
def _grammar(family: Family, suffix: str) -> tuple[tree_sitter.Language, dict[int, Handler]]:
    syntax = languages.load(family).syntax()
    grammar = tree_sitter.Language(syntax.grammar(suffix))
    kinds = (kind for kind in range(grammar.node_kind_count) if grammar.node_kind_is_named(kind))
    by_kind = {kind: syntax.handlers.get(grammar.node_kind_for_id(kind) or "") for kind in kinds}
    return grammar, {kind: handler for kind, handler in by_kind.items() if handler}


def _without_stray_escapes(code: bytes, root: Node) -> bytes:
    """In Shift JIS, GBK and Big5 a character can end in a backslash, which would swallow a quote or a line's end."""
    return code.replace(UNDECODED + b"\\", UNDECODED + b" ") if UNDECODED in code else code


def _around_errors(root: Node, source: bytes, grammar: tree_sitter.Language, top_level_start: bytes) -> list[Node]:
    """The top-level nodes. One unclosed bracket swallows the declarations after it, so those are parsed apart."""
    pattern = re.compile(top_level_start, re.MULTILINE)
    nodes = []
    for node in [root] if root.is_error else root.named_children:
        inner = pattern.finditer(source, node.start_byte + 1, node.end_byte) if node.has_error else ()
        cuts = [node.start_byte, *(match.start() for match in inner), node.end_byte]
        if len(cuts) == 2:
            nodes.append(node)
            continue
        row = node.start_point[0]
        for start, end in pairwise(cuts):
            end_row = row + source.count(b"\n", start, end)
            piece = Range((row, 0), (end_row, 0), start, end)
            nodes += Parser(grammar, included_ranges=[piece]).parse(source).root_node.named_children
            row = end_row
    return nodes


def _damage(node: Node) -> int:
    if node.is_error:
        return node.end_byte - node.start_byte
    if node.is_missing:
        return 1
    return sum(_damage(child) for child in node.children if child.has_error)


def _first_error_line(node: Node) -> int:
    if not node.has_error:
        return 0
    while not node.is_error and (broken := next((child for child in node.children if child.has_error), None)):
        node = broken
    return node.start_point[0] + 1

"""Macros are not expanded. Their arguments and bodies are read as code wherever they parse as code."""

import re
from collections.abc import Iterator
from functools import cache

import tree_sitter_rust
from tree_sitter import Language, Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.fragments import FragmentParser
from graphkeep.languages.places import publish
from graphkeep.languages.rust.context import context, declare, header_of, name_of
from graphkeep.languages.rust.expressions import array
from graphkeep.languages.rust.paths import call_method, element, use_path
from graphkeep.languages.rust.patterns import bind_pattern
from graphkeep.languages.scopes import BLOCK, FUNCTION
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts

HANDLERS = Handlers()

QUOTING = frozenset("cfg concat env include_str parse_quote parse_quote_spanned quote quote_spanned stringify".split())
DIVERGING = frozenset("bail panic todo unimplemented unreachable".split())
PASSING_ON = frozenset({"dbg", "pin", "ready"})
MATCHING = frozenset({"matches", "assert_matches"})
# Without one of these, the arguments are literals and variables.
MAY_HOLD_SITES = re.compile(rb"[(\[{A-Z;]|::|\.[a-z_]")
STATIC_REF = re.compile(rb"\bstatic\s+(ref)\b")
GROUPS = ("token_tree", "token_repetition")
NAME_TOKENS = ("identifier", "metavariable", "self", "crate", "super", "primitive_type", "default")
NO_CALL_AFTER = ("fn", "struct", "#", "$", "@", "'")


@cache
def _grammar() -> Language:
    return Language(tree_sitter_rust.language())


def _fragments(b: Builder) -> FragmentParser:
    here = context(b)
    here.fragments = here.fragments or FragmentParser(b.source, _grammar())
    return here.fragments


def _parsed(b: Builder, before: bytes, start: int, end: int, after: bytes) -> Node | None:
    root = _fragments(b).parse(before, start, end, after)
    return None if root.has_error else root


@HANDLERS.on("macro_definition")
def _definition(b: Builder, node: Node) -> int:
    name, header = name_of(b, node.child_by_field_name("name")), header_of(b, node)
    definition = b.define(name, SymbolKind.FUNCTION, node, body=node.child(2), first=header.first, doc=header.doc)
    declare(b, header, name, b.defined(definition), f.IN_MACROS)
    if not b.frame.local:
        publish(b, f.IN_MACROS + name, definition)
    with b.within(b.frame_of(definition, local=True), BLOCK if b.frame.local else FUNCTION):
        for body in [rule.child_by_field_name("right") for rule in parts(node)]:
            if body is not None:
                _read_chains(b, body)
    return NOTHING


@HANDLERS.on("macro_invocation")
def _invocation(b: Builder, node: Node) -> int:
    path, tokens = node.child_by_field_name("macro"), child_of_type(node, "token_tree")
    if path is None or tokens is None:
        return UNKNOWN
    use_path(b, path, f.IN_MACROS, f.CALLS)
    name, start, end = b.text(path).rpartition("::")[2], tokens.start_byte + 1, tokens.end_byte - 1
    first = UNKNOWN
    if name in MATCHING:
        _read_match(b, tokens)
    elif name == "vec" or name in PASSING_ON or (name not in QUOTING and MAY_HOLD_SITES.search(b.source, start, end)):
        for match in STATIC_REF.finditer(b.source, start, end):
            _fragments(b).hide(*match.span(1))
        first = _read_arguments(b, tokens)
    return _result_of(b, name, first)


def _result_of(b: Builder, macro: str, first_argument: int) -> int:
    match macro:
        case "vec":
            return b.builtin("Vec", first_argument)
        case "format":
            return b.builtin("String")
        case "write" | "writeln":
            return b.builtin("Result", PRIMITIVE, PRIMITIVE)
        case "try":
            return call_method(b, first_argument, "try__")
    if macro in DIVERGING:
        return NOTHING
    return first_argument if macro in PASSING_ON else UNKNOWN


def _read_arguments(b: Builder, tokens: Node) -> int:
    """Gives the value of the first argument."""
    start, end = tokens.start_byte + 1, tokens.end_byte - 1
    if (root := _parsed(b, b"[", start, end, b"];")) and (listed := first_part(first_part(root))):
        made = b.nodes[array(b, listed)] if listed.type == "array_expression" else None
        return made.arguments[0] if isinstance(made, f.InstanceOf) else UNKNOWN
    if root := _parsed(b, b" ", start, end, b";"):
        with b.within(b.frame, BLOCK):
            b.visit_children(root)
    else:
        _read_chains(b, tokens)
    return UNKNOWN


def _read_match(b: Builder, tokens: Node) -> None:
    """`matches!(value, pattern if guard)`: the pattern calls nothing."""
    comma = child_of_type(tokens, ",")
    if comma is None:
        return
    subject = _parsed(b, b"[", tokens.start_byte + 1, comma.start_byte, b"];")
    value = element(b, b.visit(first_part(first_part(subject))))
    guard = next((child for child in tokens.children if b.text(child) == "if"), None)
    end = guard.start_byte if guard is not None else tokens.end_byte - 1
    with b.within(b.frame, BLOCK):
        closure = first_part(first_part(_parsed(b, b"|(", comma.end_byte, end, b")|0;")))
        bind_pattern(b, first_part(closure and closure.child_by_field_name("parameters")), value)
        if guard is not None:
            b.visit(_parsed(b, b"[", guard.end_byte, tokens.end_byte - 1, b"];"))


def _read_chains(b: Builder, tokens: Node) -> None:
    """In a macro's own syntax, a chain such as `a.b(c)?.d()` is still an expression, and braces may be a block."""
    for chain in _chains(b, tokens.children):
        is_code = any(token.type in GROUPS or token.type in ("::", ".") for token in chain)
        if is_code and (root := _parsed(b, b"(", chain[0].start_byte, chain[-1].end_byte, b");")):
            b.visit_children(root)
            continue
        if call := next((token for token in chain[1:] if b.source.startswith(b"(", token.start_byte)), None):
            # What is called can be read even if its arguments cannot.
            b.visit(_parsed(b, b"(", chain[0].start_byte, call.start_byte, b"());"))
        if not any(b.text(token) in QUOTING for token in chain):
            for group in [token for token in chain if token.type in GROUPS]:
                _read_chains(b, group)


def _chains(b: Builder, tokens: list[Node]) -> Iterator[list[Node]]:
    chain: list[Node] = []
    before, open_angles = "", 0
    for token in [token for token in tokens if not token.is_extra]:
        kind = token.type
        if chain and (open_angles or (before, kind) == ("::", "<")):
            open_angles += {"<": 1, ">": -1, ">>": -2}.get(kind, 0)
            chain.append(token)
        elif chain and _continues(b, chain, before, token):
            chain.append(token)
        else:
            if chain:
                yield chain
            chain = [token] if _starts_chain(before, kind) else []
        before = kind
    if chain:
        yield chain


def _starts_chain(before: str, kind: str) -> bool:
    if kind in GROUPS:
        return before != "#"
    return kind in NAME_TOKENS and before not in (*NO_CALL_AFTER, ".", "::")


def _continues(b: Builder, chain: list[Node], before: str, token: Node) -> bool:
    """`before` is the type of the chain's last token."""
    kind = token.type
    if len(chain) == 1 and before in GROUPS:
        return kind == "."
    if before in (".", "::"):
        return kind in NAME_TOKENS or (before == "." and b.text(token).isalnum())
    if kind != "token_tree":
        return kind in (".", "::", "?", "!")
    # Braces are a block, and a word and a bracket with a space between them are a macro's own syntax.
    return before == "!" or not (b.source[token.start_byte] == ord("{") or b.source[token.start_byte - 1] in b" \n")

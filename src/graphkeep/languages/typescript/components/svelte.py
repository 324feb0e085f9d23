"""Svelte: blocks, directives, and the `$` that reads a store."""

import re
from functools import partial

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fragments import Span
from graphkeep.languages.language import Embedded
from graphkeep.languages.scopes import BLOCK, Scope
from graphkeep.languages.syntax import first_part
from graphkeep.languages.typescript.components.markup import Attribute, Closing, Opening, Token, scan
from graphkeep.languages.typescript.components.props import PREFIX, PROPS, set_prop
from graphkeep.languages.typescript.components.template import Template, embedded, is_within, scripts_in
from graphkeep.languages.typescript.names import bind_pattern
from graphkeep.languages.typescript.types import name_inner_type

KEYWORD = re.compile(rb"\s*(:else\s+if\b|[#:/@][a-z]+|\.\.\.|(?:let|const)(?=\s)|)")
EACH = re.compile(
    rb"(?P<items>.*)\sas\s(?!const\b)(?P<names>.*?)(?:\s*\((?P<key>.*)\))?\s*|(?P<counted>.*?)(?:,\s*\w+\s*)?",
    re.DOTALL,
)
AWAIT = re.compile(rb"(?P<promise>.*?)(?:\s(?P<outcome>then|catch)\b(?P<names>.*))?", re.DOTALL)
SNIPPET = re.compile(rb"\{#snippet\s+([\w$]+)")
PARAMETERS = re.compile(rb"[^(]*\((?P<names>.*)\)\s*", re.DOTALL)
ASSIGNMENT = re.compile(rb"(?P<names>\s*(?:\{.*?\}|\[.*?\]|[\w$]+)[^=]*)=(?P<value>.*)", re.DOTALL)
STORE_READ = re.compile(rb"(?<![\w$])\$([A-Za-z_]\w*)")
RUNES = frozenset("state derived effect props bindable inspect host".split())
NAMES_A_FUNCTION = ("use", "transition", "in", "out", "animate")
NAMES_ITS_VALUE = ("bind", "class", "style")


def unpack(source: bytes) -> Embedded:
    tokens = scan(source, single_braces=True)
    scripts = scripts_in(tokens, source)
    shared = [tag for tag in scripts if tag.attribute("module") or tag.value_of("context", source) == "module"]
    return embedded(source, scripts, partial(_walk, tokens, shared))


def _walk(tokens: list[Token], shared: list[Opening], t: Template, nodes: list[Node]) -> None:
    b = t.b
    module_exports: set[str] = set()
    for node in [node for node in nodes if is_within(node, shared)]:
        b.visit(node)
    b.at_end.append(lambda: module_exports.update(b.facts.exports))
    for node in [node for node in nodes if not is_within(node, shared)]:
        _visit_statement(t, node)

    def keep_props_to_instances() -> None:
        for name in [name for name in b.facts.exports if name not in module_exports]:
            t.component.members[name] = b.facts.exports.pop(name)

    b.at_end.append(keep_props_to_instances)
    _bind_stores(t)
    _Markup(t).read(tokens)
    t.finish()


def _visit_statement(t: Template, node: Node) -> None:
    """In `let { name }: Props = $props()`, the type has the component's props."""
    b = t.b
    declarator = first_part(node) if node.type == "lexical_declaration" and node.named_child_count == 1 else None
    if declarator is None or b.text(declarator.child_by_field_name("value")) != "$props()":
        b.visit(node)
        return
    name_inner_type(b, typed := declarator.child_by_field_name("type"), PREFIX)
    t.component.members[PROPS] = props = b.visit(typed)
    bind_pattern(b, declarator.child_by_field_name("name"), props, b.scope)


def _bind_stores(t: Template) -> None:
    b = t.b
    for name in dict.fromkeys(match[1].decode() for match in STORE_READ.finditer(b.source)):
        found = b.module.reaching(name)
        # `let state = $state()` makes no store.
        is_rune = name in RUNES and not any(isinstance(b.nodes[binding.node], f.Imported) for binding in found)
        if found and not is_rune and f"${name}" not in b.module.bindings:
            listener = b.add(f.ParameterOf(b.member(b.lookup(name), "subscribe"), 0))
            t.unwrap(f"${name}", b.lookup(name), b.add(f.ParameterOf(listener, 0)))


class _Markup:
    def __init__(self, t: Template) -> None:
        self._t, self._b = t, t.b
        self._outside_elements: list[Scope] = []
        self._blocks: list[tuple[Scope, int]] = []  # the scope around each open block, and what it awaits

    def read(self, tokens: list[Token]) -> None:
        b = self._b
        b.push_scope(BLOCK)
        # A snippet can be rendered before it is declared, and its code is the file's own.
        for match in SNIPPET.finditer(b.source):
            b.bind(match[1].decode(), UNKNOWN, variable=True)
        for token in tokens:
            if isinstance(token, Opening):
                self._outside_elements.append(b.scope)
                self._element(token)
            elif isinstance(token, Closing):
                b.scope = self._outside_elements.pop()
            else:
                self._tag(token)
        b.scope = b.module

    def _element(self, tag: Opening) -> None:
        t, b, component = self._t, self._b, UNKNOWN
        if tag.name == "svelte:self":
            t.site(f.CALLS, component := b.defined(t.component), tag.start)
        elif ":" not in tag.name and (tag.name[0].isupper() or "." in tag.name):
            component = t.value(Span(tag.start, tag.start + len(tag.name.encode())), f.CALLS)
        slot_properties = [attribute for attribute in tag.attributes if attribute.name.startswith("let:")]
        for attribute in tag.attributes:
            if attribute not in slot_properties:
                self._attribute(tag, attribute)
                self._set_prop(component, attribute)
        for attribute in slot_properties:
            b.push_scope(BLOCK)
            t.declare(next(iter(attribute.expressions), _after_colon(attribute)))

    def _set_prop(self, component: int, attribute: Attribute) -> None:
        if name := attribute.name.removeprefix("bind:"):
            set_prop(self._t, component, name, attribute.start + len(attribute.name) - len(name))
        else:
            for span in attribute.expressions:
                set_prop(self._t, component, self._t.text(span), span.start)

    def _attribute(self, tag: Opening, attribute: Attribute) -> None:
        directive = attribute.name.partition(":")[0] if ":" in attribute.name else ""
        if directive in NAMES_A_FUNCTION or (directive in NAMES_ITS_VALUE and attribute.value is None):
            self._t.value(_after_colon(attribute))
        for span in attribute.expressions:
            if (tag.name, attribute.name) == ("svelte:component", "this"):
                self._t.value(span, f.CALLS)
            elif directive == "bind":
                self._t.value(span, f.WRITES)
            else:
                self._tag(span)

    def _change_block(self, keyword: bytes) -> int:
        """`#` opens a block, `:` continues it and `/` ends it. Gives what the block awaits."""
        b, awaited = self._b, UNKNOWN
        if keyword.startswith(b"#"):
            self._blocks.append((b.scope, UNKNOWN))
        elif keyword.startswith((b"/", b":")) and self._blocks:
            b.scope, awaited = self._blocks.pop() if keyword.startswith(b"/") else self._blocks[-1]
        if keyword.startswith((b"#", b":")):
            b.push_scope(BLOCK)
        return awaited

    def _tag(self, span: Span) -> None:
        t, b = self._t, self._b
        match = KEYWORD.match(b.source, *span)
        keyword, rest = (match[1], Span(match.end(), span.end)) if match else (b"", span)
        awaited = self._change_block(keyword)
        if keyword == b"#each":
            pieces = self._pieces(EACH, rest)
            t.declare(pieces.get("names"), b.member(t.value(pieces.get("items") or pieces["counted"]), f.ELEMENT))
            t.value(pieces.get("key"))
        elif keyword == b"#await":
            pieces = self._pieces(AWAIT, rest)
            awaited = b.member(t.value(pieces["promise"]), f.AWAITED)
            self._blocks[-1] = (self._blocks[-1][0], awaited)
            t.declare(pieces.get("names"), awaited if t.text(pieces.get("outcome", rest)) == "then" else UNKNOWN)
        elif keyword in (b":then", b":catch"):
            t.declare(rest, awaited if keyword == b":then" else UNKNOWN)
        elif keyword == b"#snippet":
            t.declare(self._pieces(PARAMETERS, rest).get("names"))
        elif keyword in (b"@const", b"const", b"let"):
            pieces = self._pieces(ASSIGNMENT, rest)
            t.declare(pieces.get("names"), t.value(pieces.get("value")))
        elif not keyword.startswith(b"/") and t.text(rest).strip():
            t.value(rest)

    def _pieces(self, pattern: re.Pattern[bytes], span: Span) -> dict[str, Span]:
        match = pattern.fullmatch(self._b.source, *span)
        found = match.groupdict() if match else {}
        return {name: Span(*match.span(name)) for name, text in found.items() if match and text is not None}


def _after_colon(attribute: Attribute) -> Span:
    spelled = attribute.name.partition("|")[0].encode()
    return Span(attribute.start + spelled.index(b":") + 1, attribute.start + len(spelled))

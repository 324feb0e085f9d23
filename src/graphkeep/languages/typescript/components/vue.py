"""Vue: which names a template sees, its directives, and the component that a tag stands for."""

import re
from functools import partial

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fragments import Span
from graphkeep.languages.language import Embedded
from graphkeep.languages.scopes import BLOCK, Scope
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.auto_imports import COMPONENT_PREFIX, pascal_case, registry_of
from graphkeep.languages.typescript.components.markup import Attribute, Closing, Opening, Token, scan
from graphkeep.languages.typescript.components.props import PREFIX, PROPS, declare_props, set_prop
from graphkeep.languages.typescript.components.template import Template, embedded, scripts_in
from graphkeep.languages.typescript.components.vue_options import Options, lazily_loaded, options_in
from graphkeep.languages.typescript.types import name_inner_type

LOOP = re.compile(rb"\s*(?:\((?P<several>.*?)\)|(?P<one>.*?))\s+(?:in|of)\s(?P<items>.*)", re.DOTALL)
NAME = re.compile(r"(?<![\w$])(?<![^.]\.)[^\W\d][\w$]*")
PROP = re.compile(r"(?::|v-bind:|v-model:)?([\w-]+)(?:\.[\w.]+)?")
DEFINE_PROPS = b"defineProps"
MAKES_REF = re.compile(r"(?:ref|shallowRef|computed)\b")
OWN_DIRECTIVES = frozenset("if else else-if for show model bind on slot text html once memo cloak pre".split())
BUILT_IN = frozenset("Component KeepAlive RouterLink RouterView Suspense Teleport Transition TransitionGroup".split())
TEMPLATE_GLOBALS = frozenset(
    "Array BigInt Boolean Date Intl JSON Map Math Number Object RegExp Set String console decodeURI decodeURIComponent "
    "encodeURI encodeURIComponent isFinite isNaN parseFloat parseInt require".split()
)
# A lower-case tag with one of these names is the browser's, whatever the script imports.
NATIVE_ELEMENTS = frozenset(
    """
    a abbr address animate area article aside audio b base bdi bdo blockquote body br button canvas caption circle cite
    clipPath code col colgroup data datalist dd defs del desc details dfn dialog div dl dt ellipse em embed fieldset
    figcaption figure filter footer foreignObject form g h1 h2 h3 h4 h5 h6 head header hgroup hr html i iframe image img
    input ins kbd label legend li line linearGradient link main map mark marker mask math menu meta metadata meter nav
    noscript object ol optgroup option output p param path pattern picture polygon polyline pre progress q
    radialGradient rect rp rt ruby s samp script search section select set slot small source span stop strong style sub
    summary sup svg switch symbol table tbody td template text textPath textarea tfoot th thead time title tr track
    tspan u ul use var video view wbr
    """.split()
)


def unpack(source: bytes) -> Embedded:
    tokens = scan(source, single_braces=False)
    scripts = scripts_in(tokens, source)
    return embedded(source, scripts, partial(_walk, tokens, scripts))


def _walk(tokens: list[Token], scripts: list[Opening], t: Template, nodes: list[Node]) -> None:
    b, options = t.b, Options(t)
    for node in nodes:
        if (literal := options_in(b, node)) is not None:
            options.read(literal)
        else:
            _prepare_props(t, options, node)
            b.visit(node)
    # A class that is the default export describes the instance too.
    b.at_end.append(lambda: t.component.bases.append(b.add(f.InstanceOf(b.facts.exports.get("default", UNKNOWN)))))
    for script in scripts:
        if specifier := script.value_of("src", b.source):
            t.site(f.IMPORTS, b.add(f.Imported(specifier)), script.start)
            options.inherit(b.add(f.Imported(specifier, "default")))
    is_setup = any(script.attribute("setup") for script in scripts)
    _Markup(t, options, nodes if is_setup else None).read(tokens)
    t.finish()


def _prepare_props(t: Template, options: Options, statement: Node) -> None:
    """Name the members of the type or the object that `defineProps` is given."""
    b = t.b
    at = b.source.find(DEFINE_PROPS, statement.start_byte, statement.end_byte)
    name = statement.descendant_for_byte_range(at, at + len(DEFINE_PROPS)) if at >= 0 else None
    call = name.parent if name is not None and name.type == "identifier" else None
    if call is None or call.type != "call_expression":
        return
    name_inner_type(b, call.child_by_field_name("type_arguments"), PREFIX)
    listed = first_part(call.child_by_field_name("arguments"))
    if listed is not None and listed.type in ("object", "array"):
        options.take_props(props := declare_props(b, listed))
        b.bind(DEFINE_PROPS.decode(), b.add(f.Signature((), props)), variable=True)


class _Markup:
    """With `<script setup>` it sees the script's names. Any other name is a member of the instance."""

    def __init__(self, t: Template, options: Options, setup: list[Node] | None) -> None:
        self._t, self._b, self._options = t, t.b, options
        self._is_setup = setup is not None
        self._scope = t.b.push_scope(BLOCK)
        self._instance = t.b.add(f.InstanceOf(t.b.defined(t.component)))
        self._read_setup(setup or [])

    def _read_setup(self, nodes: list[Node]) -> None:
        b = self._b
        for declarator in [part for node in nodes if node.type == "lexical_declaration" for part in parts(node)]:
            name, value = b.text(declarator.child_by_field_name("name")), declarator.child_by_field_name("value")
            if MAKES_REF.match(b.text(value)) and name in b.module.bindings:
                self._t.unwrap(name, b.lookup(name), b.member(b.lookup(name), "value"))
            elif b.text(value).startswith("defineAsyncComponent") and (loaded := lazily_loaded(b, value)):
                self._options.components[pascal_case(name)] = loaded
        props = b.module.pending.get("defineProps")
        calls = [index for index, node in enumerate(b.nodes) if isinstance(node, f.Call) and node.callee == props]
        for call in calls:
            self._options.take_props(call)

    def read(self, tokens: list[Token]) -> None:
        b = self._b
        outside: list[Scope] = []
        verbatim_depth = None
        for token in tokens:
            if isinstance(token, Closing):
                b.scope = outside.pop()
                verbatim_depth = None if verbatim_depth == len(outside) else verbatim_depth
            elif isinstance(token, Opening):
                outside.append(b.scope)
                if verbatim_depth is None and token.attribute("v-pre"):
                    verbatim_depth = token.depth
                if verbatim_depth is None and token.depth:
                    self._element(token)
            elif verbatim_depth is None:
                self._value(token)
        b.scope = b.module

    def _seeing(self, span: Span) -> Span:
        for name in NAME.findall(self._t.text(span)):
            if name not in self._scope.bindings and name not in TEMPLATE_GLOBALS and not self._in_script(name):
                self._bind_member(name)
        return span

    def _bind_member(self, name: str) -> None:
        """A ref that `setup` returns reads as its value."""
        b, own = self._b, self._t.component.members
        member, props = b.member(self._instance, name), b.nodes[own.get(PROPS, UNKNOWN)]
        declared = b.definition_at(props.named) if isinstance(props, f.InstanceOf) else None
        if self._options.has_setup and name not in own and not (declared and name in declared.members):
            self._t.unwrap(name, member, b.add(f.Through(member, f.POINTEE)), self._scope)
        else:
            b.bind(name, member, variable=False, scope=self._scope)

    def _in_script(self, name: str) -> bool:
        return self._is_setup and name in self._b.module.bindings

    def _value(self, span: Span, action: int = f.REFERENCES) -> int:
        return self._t.value(self._seeing(span), action)

    def _element(self, tag: Opening) -> None:
        t, b = self._t, self._b
        loop = tag.attribute("v-for")
        if loop and loop.value and (match := LOOP.fullmatch(b.source, *loop.value)):
            items = self._value(Span(*match.span("items")))
            b.push_scope(BLOCK)
            t.declare(Span(*match.span("one" if match["several"] is None else "several")), b.member(items, f.ELEMENT))
        since = len(b.facts.sites)
        self._render(tag)
        component = b.facts.sites[-1].node if len(b.facts.sites) > since else UNKNOWN
        slots = [a for a in tag.attributes if a.name.startswith(("#", "v-slot")) or a.name in ("slot-scope", "scope")]
        for attribute in tag.attributes:
            if attribute is not loop and attribute not in slots:
                self._attribute(tag, attribute)
                if prop := PROP.fullmatch(attribute.name):
                    set_prop(t, component, prop[1], attribute.start + prop.start(1))
        for slot in slots:
            b.push_scope(BLOCK)
            t.declare(slot.value)

    def _render(self, tag: Opening) -> None:
        t, b = self._t, self._b
        name = pascal_case(tag.name)
        if tag.name in NATIVE_ELEMENTS or re.match("fe[A-Z]", tag.name):
            return
        if "." in tag.name:
            self._value(Span(tag.start, tag.start + len(tag.name.encode())), f.CALLS)
        elif name in self._options.components:
            t.site(f.CALLS, self._options.components[name], tag.start, name)
        elif spelled := next(filter(self._in_script, (tag.name, name[:1].lower() + name[1:], name)), None):
            t.site(f.CALLS, b.lookup(spelled), tag.start, spelled)
        elif name == pascal_case(self._options.name or b.path.rpartition("/")[2].removesuffix(".vue")):
            t.site(f.CALLS, b.defined(t.component), tag.start)
        elif name not in BUILT_IN:
            places = b.add(f.TupleOf((b.add(f.Namespace(registry_of(b.path))),)))
            registered = b.add(f.Lookup(COMPONENT_PREFIX + name, places, f.VALUES))
            t.site(f.IMPORTS, found := b.add(f.Imported(COMPONENT_PREFIX + name, "default")), tag.start)
            t.site(f.CALLS, b.fallback(registered, found), tag.start, name)

    def _attribute(self, tag: Opening, attribute: Attribute) -> None:
        name, value = attribute.name, attribute.value
        directive = re.split("[:.]", name[2:])[0] if name.startswith("v-") else ""
        if not directive and not name.startswith((":", "@", ".")):
            return
        if directive and directive not in OWN_DIRECTIVES and self._in_script(own := "v" + pascal_case(directive)):
            self._t.site(f.REFERENCES, self._b.lookup(own), attribute.start)
        spelled = name.encode()
        if computed := re.search(rb"\[(.+)\]", spelled):
            self._value(Span(attribute.start + computed.start(1), attribute.start + computed.end(1)))
        elif value is None and (short := re.fullmatch(rb"(?:v-bind)?:(\w+)", spelled)):
            self._value(Span(attribute.start + short.start(1), attribute.start + short.end(1)))
        if value is None:
            return
        if name.startswith(("@", "v-on:")):
            self._t.statements(self._seeing(value))
        elif directive == "model" or name.endswith(".sync"):
            self._value(value, f.WRITES)
        else:
            is_rendered = tag.name.lower() == "component" and name in (":is", "v-bind:is")
            self._value(value, f.CALLS if is_rendered and self._in_script(self._t.text(value)) else f.REFERENCES)

"""Vue's options object. Its methods and computed values are symbols of the file and members of `this`."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import first_part, parts
from graphkeep.languages.typescript.auto_imports import pascal_case
from graphkeep.languages.typescript.components.props import PROPS, declare_props
from graphkeep.languages.typescript.components.template import Template
from graphkeep.languages.typescript.functions import named_function
from graphkeep.languages.typescript.names import FUNCTIONS, declare, property_name, unwrapped

DEFINERS = ("defineComponent", "defineNuxtComponent", "Vue.extend")
MEMBER_KINDS = {"methods": SymbolKind.METHOD, "filters": SymbolKind.METHOD, "computed": SymbolKind.PROPERTY}
LOADER = re.compile(r"""=>\s*import\(\s*(?:/\*.*?\*/\s*)?["']([^"']+)["']\s*\)(?!\s*\.)""")


def options_in(b: Builder, statement: Node) -> Node | None:
    value = unwrapped(statement.child_by_field_name("value")) if statement.type == "export_statement" else None
    if value is not None and b.text(value.child_by_field_name("function")) in DEFINERS:
        value = first_part(value.child_by_field_name("arguments"))
    return value if value is not None and value.type == "object" else None


def lazily_loaded(b: Builder, value: Node | None) -> int | None:
    match = LOADER.search(b.text(value))
    return b.add(f.Imported(match[1], "default")) if match else None


def _entries(b: Builder, literal: Node) -> list[tuple[str, Node, Node]]:
    """Each entry's name, the entry, and its value. A spread has no name."""
    found = []
    for part in parts(literal):
        key = part.child_by_field_name("key") or part.child_by_field_name("name")
        name = b.text(part) if part.type == "shorthand_property_identifier" else property_name(b, key)
        found.append((name, part, unwrapped(part.child_by_field_name("value")) or part))
    return found


class Options:
    def __init__(self, t: Template) -> None:
        self._b, self._component = t.b, t.component
        self.name = ""
        self.components: dict[str, int] = {}
        self.has_setup = False

    def read(self, literal: Node) -> None:
        b, entries = self._b, _entries(self._b, literal)
        self._look_ahead({name: value for name, _, value in entries})
        for name, part, value in entries:
            if name in MEMBER_KINDS and value.type == "object":
                for member, entry, given in _entries(b, value):
                    self._member(member, MEMBER_KINDS[name], entry, given)
            elif name == "components" and value.type == "object":
                for child, entry, given in _entries(b, value):
                    registered = self._value(child, SymbolKind.FUNCTION, entry, given)
                    self.components[pascal_case(child)] = lazily_loaded(b, given) or registered
            elif name in ("mixins", "extends"):
                for mixin in reversed(parts(value)) if value.type == "array" else [value]:
                    self.inherit(b.visit(mixin))
            elif name == "name":
                self.name = b.text(value).strip("'\"")
            elif name in ("data", "setup"):
                self._component.bases.insert(0, b.add(f.Call(self._value(name, SymbolKind.METHOD, part, value))))
            else:
                self._value(name, SymbolKind.METHOD, part, value)

    def _look_ahead(self, values: dict[str, Node]) -> None:
        self.has_setup = "setup" in values
        if (listed := values.get("props")) is not None and listed.type in ("object", "array"):
            self.take_props(declare_props(self._b, listed))

    def take_props(self, props: int) -> None:
        self._component.members[PROPS] = props
        self._component.bases.append(props)

    def inherit(self, options: int) -> None:
        b = self._b
        self._component.bases += [b.member(options, group) for group in MEMBER_KINDS]
        self._component.bases.append(b.add(f.InstanceOf(options)))

    def _member(self, name: str, kind: SymbolKind, entry: Node, value: Node) -> None:
        b = self._b
        if entry.type == "spread_element":
            self._component.bases.append(b.visit(first_part(entry)))
        elif name and value.type in ("call_expression", "object"):
            # A debounced method, or a computed value with a setter.
            definition = declare(b, name, kind, entry, value)
            frame = b.frame_of(definition, local=False)
            frame.owner, frame.receiver = self._component, b.add(f.Receiver(""))
            with b.within(frame):
                self._value("", kind, entry, value)
            self._component.members[name] = b.defined(definition)
        else:
            b.add_member(self._component, name or f.ANY_MEMBER, self._value(name, kind, entry, value))

    def _value(self, name: str, kind: SymbolKind, entry: Node, value: Node) -> int:
        b = self._b
        if name and (value.type in FUNCTIONS or value.type == "method_definition") and not lazily_loaded(b, value):
            props = self._component.members.get(PROPS, UNKNOWN) if name == "setup" else UNKNOWN
            expected = UNKNOWN if props == UNKNOWN else b.add(f.Signature((props,), f.NOTHING))
            return named_function(b, name, kind, entry, value, expected, self._component, b.add(f.Receiver("")))
        if value.type == "object":
            with b.within(b.under(name) if name else b.frame):
                for inner, part, given in _entries(b, value):
                    self._value(inner, SymbolKind.METHOD, part, given)
            return UNKNOWN
        return b.use_name(value) if value.type == "shorthand_property_identifier" else b.visit(value)

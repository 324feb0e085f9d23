"""The members of classes, enums and plain objects that may be dead."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

from graphkeep.core.model import Symbol
from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.syntax import child_of_type, parts
from graphkeep.languages.typescript.callers import DESCRIBING_DECORATORS, KNOWN_BASES, WITH_TEMPLATES
from graphkeep.languages.typescript.classes import FIELDS, METHODS
from graphkeep.languages.typescript.effects import is_inert
from graphkeep.languages.typescript.names import FUNCTIONS, imported_from, unwrapped

# These only describe a class. Any other decorator may hand it to a framework.
INERT_DECORATORS = frozenset({"Component", "Directive", "Injectable", "Pipe", "observer", "sealed"})
REFLECTION = re.compile(
    rb"""\b(?:this|self|this as \w+\)|constructor|prototype)(?:\?\.)?\[(?!["'\d]|Symbol\.)"""
    rb"|getOwnProperty|getPrototypeOf|Reflect\.(?:get|has|ownKeys)\(|\bin this[ )]"
)
PLAIN_NAME = re.compile(r"#?(?!__)\$?\w[\w$]*")
ENUM_VALUE = re.compile(r"""["']([\w .:/-]*\w)["']""")


def on_own_lines(body: Node) -> Iterator[tuple[Node, bool]]:
    """Its parts, each with whether no other one starts or ends on its lines."""
    nodes = [node for node in parts(body) if node.type != "empty_statement"]
    for at, node in enumerate(nodes):
        is_first = at == 0 or nodes[at - 1].end_point[0] < node.start_point[0]
        yield node, is_first and (node is nodes[-1] or node.end_point[0] < nodes[at + 1].start_point[0])


class Members:
    def __init__(self, file: Parsed, symbols: Mapping[str, Symbol]) -> None:
        self._file, self._symbols = file, symbols

    def of_enum(self, enum: Node, owner: str) -> None:
        """Only the last can go without changing the numbers of others, which stored data may have."""
        members = list(self._parts_of(enum.child_by_field_name("body")))
        for member, is_alone in members:
            if declaration := self._declare(owner, member, Scope.PROJECT):
                value = ENUM_VALUE.fullmatch(self._file.field(member, "value"))
                declaration.aliases = [value[1] if value else declaration.name]
                is_last_number = member.type == "property_identifier" and member == members[-1][0]
                declaration.is_used_here = not (is_alone and (value or is_last_number))
                if not declaration.is_used_here:
                    self._file.inert.add(declaration.name)

    def of_object(self, declarator: Node, owner: str) -> None:
        """A declared type asks for its methods."""
        value = declarator.child_by_field_name("value")
        if value is None or value.type != "object" or declarator.child_by_field_name("type") is not None:
            return
        self._file.declared[owner].looks_up_members = self._is_reflective(value)
        for member, is_alone in self._parts_of(value):
            if is_alone and _is_function(member):
                self._declare(owner, member, Scope.PROJECT)

    def of_class(self, node: Node, owner: str) -> None:
        file, body, own = self._file, node.child_by_field_name("body"), self._file.declared[owner]
        own.bases = list(self._bases(node))
        own.looks_up_members = self._is_reflective(node)
        exported = [parent] if (parent := node.parent) is not None and parent.type == "export_statement" else []
        own.decorators = [name for holder in (node, *exported) for name in self._decorators(holder)]
        own.is_registered |= not INERT_DECORATORS.issuperset(own.decorators)
        decorators: list[str] = []
        for member, is_alone in self._parts_of(body):
            if member.type == "decorator":
                decorators.append(_last_name(file.text(member)[1:]))
                continue
            decorators += self._decorators(member)
            if is_alone and DESCRIBING_DECORATORS.issuperset(decorators):
                self._of_class_member(own, member)
            decorators = []
            own.is_used_here |= member.type == "class_static_block"

    def _of_class_member(self, own: Declaration, member: Node) -> None:
        file, name = self._file, _name_of(self._file, member)
        modifiers = {file.text(child) for child in member.children if child.child_count <= 1 and child.type != "string"}
        is_private, has_template = "private" in modifiers or name.startswith("#"), WITH_TEMPLATES & set(own.decorators)
        if member.type in FIELDS and not _is_function(member):
            # Other fields are data, which a serializer or an ORM reads without naming them.
            is_judged = is_private or has_template or ("static" in modifiers and name.isupper())
            if not is_judged or "declare" in modifiers or not is_inert(file, member.child_by_field_name("value")):
                return
        elif member.type not in METHODS | FIELDS or name == "constructor":
            return
        if "override" not in modifiers:
            scope = Scope.FILE if is_private and not has_template else Scope.PROJECT
            self._declare(own.name, member, scope, is_private=is_private)

    def _declare(self, owner: str, member: Node, scope: Scope, *, is_private: bool = False) -> Declaration | None:
        name = _name_of(self._file, member)
        symbol = self._symbols.get(f"{owner}.{name}") if PLAIN_NAME.fullmatch(name) else None
        return self._file.declare(symbol, scope, is_private=is_private) if symbol else None

    def _parts_of(self, body: Node | None) -> Iterator[tuple[Node, bool]]:
        """None where it is written on one line."""
        if body is not None and body.start_point[0] < body.end_point[0]:
            yield from on_own_lines(body)

    def _is_reflective(self, node: Node) -> bool:
        return REFLECTION.search(self._file.source, node.start_byte, node.end_byte) is not None

    def _decorators(self, node: Node) -> list[str]:
        return [_last_name(self._file.text(decorator)[1:]) for decorator in node.children_by_field_name("decorator")]

    def _bases(self, node: Node) -> Iterator[str]:
        """Without those of which it is known what they call."""
        for clause in parts(child_of_type(node, "class_heritage")):
            listed = parts(clause) if clause.type.endswith("_clause") else [clause]
            for text in (self._file.text(base) for base in listed if base.type != "type_arguments"):
                name, library = _last_name(text), imported_from(self._file.walk, re.split(r"[^\w$]", text)[0])
                if not KNOWN_BASES.fullmatch(f"{library}:{name}"):
                    yield name or "?"


def _last_name(expression: str) -> str:
    return re.split(r"[^\w$.]", expression)[0].rpartition(".")[2]


def _name_of(file: Parsed, member: Node) -> str:
    if member.type == "property_identifier":
        return file.text(member)
    return file.field(member, "name") or file.field(member, "property") or file.field(member, "key")


def _is_function(member: Node) -> bool:
    value = unwrapped(member.child_by_field_name("value"))
    return member.type == "method_definition" or (value is not None and value.type in FUNCTIONS)

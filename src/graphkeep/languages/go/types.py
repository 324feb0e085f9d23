"""Go types as the values that they describe. A pointer is the same as what it points to."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.fields import declare_field
from graphkeep.languages.syntax import Handlers, comment_above, first_part, inner_value, parts, type_arguments

HANDLERS = Handlers()
HANDLERS.on("pointer_type", "parenthesized_type", "type_constraint", "negated_type")(inner_value)

TRAILING_COMMENT = re.compile(rb"[ \t]*//(.*)")

Parameters = list[tuple[str, int]]


class _InnerStructs(dict[int, str]):
    """By the id of its node, the qualified name that a struct's fields hang under."""


class StandardPackages(set[str]):
    """The names under which the file imports packages of the standard library."""


@HANDLERS.on("type_identifier", "qualified_type", "generic_type")
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    head = node.child_by_field_name("type") or node
    if b.text(head) == "any":
        return UNKNOWN
    named, arguments = use_type_name(b, head, action), type_arguments(b, node)
    return b.add(f.InstanceOf(named, arguments, action == f.REFERENCES and _may_be_foreign_interface(b, node, head)))


def _may_be_foreign_interface(b: Builder, node: Node, head: Node) -> bool:
    """Nobody points to an interface, and the standard library's are listed."""
    if head.type != "qualified_type" or (node.parent is not None and node.parent.type == "pointer_type"):
        return False
    return b.text(head.child_by_field_name("package")) not in b.state(StandardPackages)


def use_type_name(b: Builder, node: Node, action: int) -> int:
    package, name = node.child_by_field_name("package"), node.child_by_field_name("name")
    if package is not None and name is not None:
        return b.use_member(b.lookup(b.text(package)), name, action)
    return b.use_name(node, action)


@HANDLERS.on("type_elem")
def _union(b: Builder, node: Node) -> int:
    return b.either([b.visit(part) for part in parts(node)])


@HANDLERS.on("slice_type", "array_type", "implicit_length_array_type")
def _slice(b: Builder, node: Node) -> int:
    b.visit_field(node, "length")
    return b.builtin("slice__", b.visit_field(node, "element"))


@HANDLERS.on("map_type")
def _map(b: Builder, node: Node) -> int:
    return b.builtin("map__", b.visit_field(node, "key"), b.visit_field(node, "value"))


@HANDLERS.on("channel_type")
def _channel(b: Builder, node: Node) -> int:
    return b.builtin("chan__", b.visit_field(node, "value"))


@HANDLERS.on("function_type")
def _function_type(b: Builder, node: Node) -> int:
    return signature(b, node)[0]


def signature(b: Builder, node: Node) -> tuple[int, Parameters]:
    """A function's type, and the named parameters and results that its body sees."""
    listed, result = node.child_by_field_name("parameters"), node.child_by_field_name("result")
    inputs = parameters(b, listed)
    outputs = parameters(b, result) if result is None or result.type == "parameter_list" else [("", b.visit(result))]
    results = tuple(value for _, value in outputs)
    returns = b.add(f.TupleOf(results)) if len(results) > 1 else next(iter(results), NOTHING)
    variadic = any(part.type == "variadic_parameter_declaration" for part in parts(listed))
    typed = b.add(f.Signature(tuple(value for _, value in inputs), returns, variadic))
    if variadic:
        inputs[-1] = (inputs[-1][0], b.builtin("slice__", inputs[-1][1]))
    return typed, inputs + outputs


def parameters(b: Builder, node: Node | None) -> Parameters:
    found = []
    for part in parts(node):
        value = b.visit_field(part, "type")
        found += [(name, value) for name in [b.text(name) for name in part.children_by_field_name("name")] or [""]]
    return found


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    declared = [
        (b.text(name), part.child_by_field_name("type"))
        for part in parts(node.child_by_field_name("type_parameters"))
        for name in part.children_by_field_name("name")
    ]
    # A constraint may mention any of the parameters.
    for name, _ in declared:
        b.bind(name, b.add(f.TypeParameter(name)), variable=True)
    for name, constraint in declared:
        b.bind(name, b.add(f.TypeParameter(name, b.visit(constraint))), variable=True)
    return tuple(name for name, _ in declared)


@HANDLERS.on("struct_type", "interface_type")
def _anonymous(b: Builder, node: Node) -> int:
    if node.type == "interface_type" and not parts(node):
        return UNKNOWN
    definition = b.anonymous(SymbolKind.OBJECT)
    add_members(b, definition, node, b.state(_InnerStructs).get(node.id, ""))
    return b.add(f.InstanceOf(b.defined(definition)))


def name_inner_struct(b: Builder, typed: Node | None, name: str) -> None:
    """The fields of a struct without a name go by that of the field or variable which has it for its type."""
    while typed is not None and typed.type in ("pointer_type", "slice_type", "array_type", "map_type"):
        typed = parts(typed)[-1]
    if typed is not None and typed.type == "struct_type":
        b.state(_InnerStructs)[typed.id] = name


def add_members(b: Builder, owner: Definition, node: Node, under: str = "") -> None:
    under = under or f.qualified_name(owner.key)
    is_named = bool(f.qualified_name(owner.key))
    for member in parts(first_part(node) if node.type == "struct_type" else node):
        names, typed = member.children_by_field_name("name"), member.child_by_field_name("type")
        if member.type == "method_elem" and names:
            owner.members[b.text(names[0])] = (
                _method(b, b.text(names[0]), member) if is_named else signature(b, member)[0]
            )
        elif names:
            _add_fields(b, owner, member, [b.text(name) for name in names if name.is_named], under)
        elif (embedded := typed or (first_part(member) if len(parts(member)) == 1 else None)) is not None:
            if embedded.type not in ("type_identifier", "qualified_type", "generic_type"):
                b.visit(embedded)
                continue
            owner.bases.append(named_type(b, embedded, f.EXTENDS if is_named else f.REFERENCES))
            if node.type == "struct_type":
                _add_embedded(b, owner, member, b.text(embedded).partition("[")[0].rpartition(".")[2])
        else:
            b.visit(member)


def _add_embedded(b: Builder, owner: Definition, node: Node, name: str) -> None:
    """It is a field of the type's name."""
    owner.members[name] = owner.bases[-1]
    if f.qualified_name(owner.key):
        first, doc = comment_above(b, node)
        # With a plain name and no head, a rename goes on taking the name here for the type's.
        field = b.define(str(name), SymbolKind.FIELD, node, body=node, first=first, doc=doc)
        b.symbols[-1] = b.symbols[-1]._replace(signature=" ".join(b.text(node).split()))
        field.value, field.owner = owner.bases[-1], owner.key
        owner.members[name] = b.defined(field)


def _add_fields(b: Builder, owner: Definition, node: Node, names: list[str], under: str) -> None:
    typed = node.child_by_field_name("type")
    if under:
        name_inner_struct(b, typed, f"{under}.{names[0]}")
    owner.members.update(dict.fromkeys(names, b.visit(typed)))
    after = TRAILING_COMMENT.match(b.source, node.end_byte)
    doc = after[1].decode().strip() if after else ""
    body = first_part(typed) if typed is not None and typed.type == "struct_type" else None
    for name in names:
        if name != "_":
            declare_field(b, owner, name, node, body, under=under, doc=doc)


def _method(b: Builder, name: str, node: Node) -> int:
    first, doc = comment_above(b, node)
    definition = b.define(name, SymbolKind.METHOD, node, body=None, first=first, doc=doc)
    with b.within(b.frame_of(definition, local=False)):
        definition.signatures.append(signature(b, node)[0])
    return b.defined(definition)

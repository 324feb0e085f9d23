"""Classes and their members."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.containers import growing
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fields import declare_field
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts, type_arguments
from graphkeep.languages.typescript.expressions import use
from graphkeep.languages.typescript.functions import function_body, named_function, overloadable, visit_expecting
from graphkeep.languages.typescript.jsdoc import type_before
from graphkeep.languages.typescript.names import FUNCTIONS, after_decorators, declare, member_name, unwrapped
from graphkeep.languages.typescript.signs import Signs
from graphkeep.languages.typescript.types import (
    add_index_signature,
    bind_type_parameters,
    name_inner_type,
    named_type,
)

HANDLERS = Handlers()

METHODS = frozenset({"method_definition", "method_signature", "abstract_method_signature"})
FIELDS = frozenset({"public_field_definition", "field_definition"})


@HANDLERS.on("class_declaration", "abstract_class_declaration")
def _declaration(b: Builder, node: Node) -> int:
    name = b.text(node.child_by_field_name("name"))
    definition = declare(b, name, SymbolKind.CLASS, node, node.child_by_field_name("body"))
    b.bind(name, b.defined(definition), variable=False, merges=True)
    return class_body(b, node, definition)


@HANDLERS.on("class")
def _expression(b: Builder, node: Node) -> int:
    name = b.text(node.child_by_field_name("name"))
    return named_class(b, name, node, node) if name else class_body(b, node, b.anonymous(SymbolKind.CLASS))


def named_class(b: Builder, name: str, around: Node, node: Node) -> int:
    return class_body(b, node, declare(b, name, SymbolKind.CLASS, around, node.child_by_field_name("body")))


def class_body(b: Builder, node: Node, definition: Definition) -> int:
    value = b.defined(definition)
    b.state(Signs).classes.append((f.qualified_name(definition.key), node))
    with b.within(b.frame_of(definition, local=False), BLOCK) as frame:
        if node.type == "class" and (own_name := node.child_by_field_name("name")) is not None:
            b.bind(b.text(own_name), value, variable=False)
        exported = node.parent if node.parent is not None and node.parent.type == "export_statement" else None
        for holder in (exported, node):
            for decorator in holder.children_by_field_name("decorator") if holder is not None else ():
                b.visit(decorator)
        definition.type_parameters = bind_type_parameters(b, node)
        _heritage(b, definition, child_of_type(node, "class_heritage"))
        frame.owner = definition
        _members(b, definition, node.child_by_field_name("body"))
    return value


def _heritage(b: Builder, definition: Definition, heritage: Node | None) -> None:
    for clause in parts(heritage):
        if clause.type == "implements_clause":
            definition.bases += [named_type(b, interface, f.IMPLEMENTS) for interface in parts(clause)]
        else:
            base = clause.child_by_field_name("value") or clause if clause.type == "extends_clause" else clause
            named, arguments = use(b, base, f.EXTENDS), type_arguments(b, clause)
            definition.bases.append(b.add(f.InstanceOf(named, arguments)))
            if arguments and b.text(base).removeprefix("React.") in ("Component", "PureComponent"):
                definition.members.update(zip(("props", "state"), arguments, strict=False))


def _members(b: Builder, owner: Definition, body: Node | None) -> None:
    instance = b.add(f.Receiver(owner.key))
    decorators: list[Node] = []
    for member in parts(body):
        if member.type == "decorator":
            decorators.append(member)
            continue
        is_static = member.type == "class_static_block" or child_of_type(member, "static") is not None
        b.frame.receiver = b.add(f.ClassOf(instance)) if is_static else instance
        decorators += member.children_by_field_name("decorator")
        name = member_name(b, member.child_by_field_name("name") or member.child_by_field_name("property"))
        defined = None
        if member.type in METHODS:
            defined = _method(b, owner, member, name)
        elif member.type in FIELDS:
            defined = _field(b, owner, member, name)
        elif member.type == "index_signature":
            add_index_signature(b, owner, member)
        else:
            b.visit(member)
        with b.within(b.frame_of(defined, local=False) if defined else b.frame):
            for decorator in decorators:
                b.visit(decorator)
        decorators = []


def _method(b: Builder, owner: Definition, node: Node, name: str) -> Definition | None:
    if not name:
        function_body(b, node, Definition("", SymbolKind.METHOD), owner=owner, receiver=b.frame.receiver)
        return None
    is_accessor = any(child.type in ("get", "set") for child in node.children)
    if is_accessor:
        kind = SymbolKind.PROPERTY
    else:
        kind = SymbolKind.CONSTRUCTOR if name == "constructor" else SymbolKind.METHOD
    definition, is_first = overloadable(b, name, kind, node)
    if is_first:
        b.add_member(owner, f.CONSTRUCT if kind == SymbolKind.CONSTRUCTOR else name, b.defined(definition))
    function_body(b, node, definition, owner=owner, receiver=b.frame.receiver)
    if name in ("@@iterator", "@@asyncIterator"):
        owner.members[f.ELEMENT] = b.member(b.add(f.Call(b.defined(definition))), f.ELEMENT)
    return definition


def _field(b: Builder, owner: Definition, node: Node, name: str) -> Definition | None:
    typed, value = node.child_by_field_name("type"), node.child_by_field_name("value")
    if name and (under := f.qualified_name(owner.key)):
        name_inner_type(b, typed, f"{under}.{name}")
    declared, function = b.visit(typed), unwrapped(value)
    if name and function is not None and function.type in FUNCTIONS:
        method = named_function(b, name, SymbolKind.METHOD, node, function, declared, owner, b.frame.receiver)
        b.add_member(owner, name, method, declared=True)
        return b.definition_at(method)
    # An effect of NgRx is code that runs, and goes by the name of its field.
    is_effect = value is not None and b.source.startswith(b"createEffect(", value.start_byte)
    with b.within(b.under(name, holds=is_effect) if name else b.frame):
        given = visit_expecting(b, value, declared, named=bool(name)) if value is not None else f.NOTHING
    if typed is None:
        declared = type_before(b, node)
        given = growing(b, given) if value is not None and value.type == "array" else given
    is_declared = typed is not None or declared != UNKNOWN
    b.add_member(
        owner, name or f.ANY_MEMBER, b.fallback(declared, given) if is_declared else given, declared=is_declared
    )
    if name:
        declare_field(b, owner, name, node, value, start=after_decorators(node))
    return None


@HANDLERS.on("decorator")
def _decorator(b: Builder, node: Node) -> int:
    inner = first_part(node)
    b.visit(inner)
    if inner is not None and inner.type == "call_expression":
        b.visit_field(inner, "function")
    return UNKNOWN

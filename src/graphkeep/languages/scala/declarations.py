"""Scala's classes, objects, methods and values."""

from typing import Literal

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.scala.expressions import BLOCKS, arguments_in
from graphkeep.languages.scala.patterns import match
from graphkeep.languages.scala.types import SEQUENCE, bind_type_parameters, is_implicit, named_type, parameters
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed import declarations as typed
from graphkeep.languages.typed.declarations import Parameter
from graphkeep.languages.typed.expressions import construct, scope

HANDLERS = Handlers()

TYPE_KINDS = {
    "class_definition": SymbolKind.CLASS,
    "trait_definition": SymbolKind.INTERFACE,
    "enum_definition": SymbolKind.ENUM,
    "full_enum_case": SymbolKind.CLASS,
}
FUNCTIONS = ("function_definition", "function_declaration")


class _Companions(dict[tuple[int, str], dict[str, Definition]]):
    """The "type" and the "object" of each name, by the id of the node around them."""


def _name(b: Builder, node: Node) -> str:
    return b.text(node.child_by_field_name("name")).strip("`")


def _modifiers(b: Builder, node: Node) -> list[str]:
    return b.text(child_of_type(node, "modifiers")).split()


def _annotations(b: Builder, node: Node) -> None:
    for part in parts(node):
        b.visit(part if part.type == "annotation" else None)


def _pair(b: Builder, node: Node, role: Literal["type", "object"], definition: Definition) -> None:
    """A type's name also stands for its companion, whichever of them comes first."""
    pair = b.state(_Companions).setdefault((node.parent.id if node.parent else 0, _name(b, node)), {})
    pair[role] = definition
    if len(pair) == 2:
        pair["type"].members[f.COMPANION] = b.defined(pair["object"])
        b.at_end.append(lambda: _add_default_factory(b, pair["type"], pair["object"]))


def _add_default_factory(b: Builder, made: Definition, companion: Definition) -> None:
    """A case class's own `apply` competes with those that its companion declares."""
    constructor = next(iter(typed.definitions_behind(b, made.members.get(f.CONSTRUCT, UNKNOWN))), None)
    if constructor is not None and f.FIELDS in made.members and f.CALL in companion.members:
        factory = b.twin(f.qualified_name(made.key), SymbolKind.FUNCTION)
        factory.signatures, factory.optional = constructor.signatures, constructor.optional
        factory.type_parameters, factory.labels = made.type_parameters, constructor.labels
        factory.members = constructor.members
        b.add_member(companion, f.CALL, b.defined(factory))


@HANDLERS.on(*TYPE_KINDS)
def _type(b: Builder, node: Node) -> int:
    definition = typed.define(b, _name(b, node), TYPE_KINDS[node.type], node, node.child_by_field_name("body"))
    typed.declare(b, _name(b, node), definition)
    _pair(b, node, "type", definition)
    taken = _template(b, node, definition)
    if taken and "implicit" in _modifiers(b, node):
        for name, member in list(definition.members.items()):
            for method in [] if name in f.RESERVED_MEMBERS else typed.definitions_behind(b, member):
                _as_extension(b, name, method, taken[0].type, definition.type_parameters)
    return UNKNOWN


def _as_extension(b: Builder, name: str, method: Definition, receiver: int, variables: tuple[str, ...]) -> None:
    twin = b.twin(f.qualified_name(method.key), method.kind)
    twin.signatures, twin.value, twin.optional, twin.labels = (
        method.signatures,
        method.value,
        method.optional,
        method.labels,
    )
    twin.extends, twin.type_parameters = receiver, method.type_parameters + variables
    typed.declare(b, f.EXTENSION + name, twin)


@HANDLERS.on("object_definition")
def _object(b: Builder, node: Node) -> int:
    name = _name(b, node)
    definition = typed.define(b, name, SymbolKind.CLASS, node, node.child_by_field_name("body"))
    definition.members[f.COMPANION] = b.defined(definition)
    if not any(sibling.type in TYPE_KINDS and _name(b, sibling) == name for sibling in parts(node.parent)):
        typed.declare(b, name, definition)
    _pair(b, node, "object", definition)
    _template(b, node, definition)
    return UNKNOWN


def _template(b: Builder, node: Node, definition: Definition) -> list[Parameter]:
    """Gives the first list of the class's parameters."""
    around, extended = b.frame.owner, parts(node.child_by_field_name("extend"))
    with typed.type_header(b, definition):
        _annotations(b, node)
        definition.type_parameters = bind_type_parameters(b, node)
        bases = _add_bases(b, definition, extended)
        if node.type == "full_enum_case" and around is not None and not bases:
            definition.bases.append(typed.own_type(b, around))
        if definition.kind == SymbolKind.ENUM:
            typed.complete_enum(b, definition, SEQUENCE)
        lists = [parameters(b, part) for part in parts(node) if part.type == "class_parameters"]
        with typed.type_body(b, definition):
            if lists:
                _primary_constructor(b, node, definition, lists)
            first = b.nodes[bases[0]] if bases else None
            for listed in [part for part in extended if part.type == "arguments"]:
                construct(b, first.named if isinstance(first, f.InstanceOf) else UNKNOWN, arguments_in(b, listed))
            b.visit_field(node, "body")
    return lists[0] if lists else []


def _add_bases(b: Builder, definition: Definition, extended: list[Node]) -> list[int]:
    """Gives them in the order of the source."""
    action = f.EXTENDS if definition.kind == SymbolKind.INTERFACE else f.INHERITS
    bases = [named_type(b, base, action) for base in extended if base.type != "arguments"]
    # The last trait that is mixed in has the first word.
    definition.bases += reversed(bases)
    return bases


def _primary_constructor(b: Builder, node: Node, definition: Definition, lists: list[list[Parameter]]) -> None:
    """Each of its parameters is a field too."""
    is_case = child_of_type(node, "case") is not None or node.type == "full_enum_case"
    listed = [one for part in parts(node) if part.type == "class_parameters" for one in parts(part)]
    declared = {_name(b, part): part for part in listed if part.type == "class_parameter"}
    body, fields = node.child_by_field_name("body"), {}
    for name, held, _, is_variadic in [parameter for taken in lists for parameter in taken]:
        if (part := declared.get(name)) is not None:
            is_public = is_case or bool(child_of_type(part, "val") or child_of_type(part, "var"))
            held = typed.container(b, SEQUENCE, held) if is_variadic else held
            fields[name] = b.defined(typed.field(b, name, held, part, body=body, overrides=is_public))
    typed.primary_constructor(b, definition, lists[0], fields, typed.own_type(b, definition))
    if is_case:
        typed.make_record(b, definition, lists[0], fields)
        b.add_member(definition, "apply", b.defined(definition))


@HANDLERS.on("self_type")
def _self_type(b: Builder, node: Node) -> int:
    alias, *required = parts(node)
    types = [b.visit(part) for part in required]
    b.levels[-1].places += types
    own = [typed.own_type(b, b.frame.owner)] if b.frame.owner else []
    b.bind(b.text(alias), typed.intersection(b, own + types), variable=True)
    return UNKNOWN


@HANDLERS.on("simple_enum_case")
def _enum_case(b: Builder, node: Node) -> int:
    extended = node.child_by_field_name("extend")
    return typed.enum_constant(b, _name(b, node), node, extended and child_of_type(extended, "arguments"), None)


@HANDLERS.on("type_definition")
def _alias(b: Builder, node: Node) -> int:
    name = _name(b, node)
    definition = typed.define(b, name, SymbolKind.TYPE, node, None)
    # An opaque type shares its name with the object that makes its values.
    if not any(sibling.type == "object_definition" and _name(b, sibling) == name for sibling in parts(node.parent)):
        typed.declare(b, name, definition)
    with typed.type_header(b, definition):
        definition.type_parameters = bind_type_parameters(b, node)
        named = node.child_by_field_name("type") or child_of_type(node, "upper_bound")
        definition.is_alias, definition.value = True, b.visit(named)
    return UNKNOWN


@HANDLERS.on(*BLOCKS)
def _block(b: Builder, node: Node) -> int:
    """A local method may be called before its definition."""
    with scope(b):
        for statement in parts(node):
            if statement.type in FUNCTIONS:
                typed.hoisted(b, statement, _declare_function)
        return [NOTHING, *[b.visit_expecting(part, b.expected(node)) for part in parts(node)]][-1]


def _define_function(b: Builder, node: Node) -> Definition:
    kind = SymbolKind.CONSTRUCTOR if _name(b, node) == "this" else typed.function_kind(b)
    definition = typed.define(b, _name(b, node), kind, node, node.child_by_field_name("body"))
    definition.is_private = "private" in _modifiers(b, node)
    return definition


def _declare_function(b: Builder, node: Node) -> Definition:
    definition, name = _define_function(b, node), _name(b, node)
    typed.declare(b, f.CONSTRUCT if name == "this" else name, definition)
    if name == "apply" and typed.in_type(b):
        typed.declare(b, f.CALL, definition)
    return definition


@HANDLERS.on(*FUNCTIONS)
def _function(b: Builder, node: Node) -> int:
    definition = typed.hoisted(b, node, _declare_function)
    _function_body(b, node, definition)
    is_alone = f"def {_name(b, node)}(".encode() not in b.source
    if definition.kind == SymbolKind.METHOD and child_of_type(node, "parameters") is None and is_alone:
        _apply_result(b, _name(b, node), definition)
    return NOTHING


def _apply_result(b: Builder, name: str, method: Definition) -> None:
    """An argument to a method without parameters is for its result, as in `rows(0)`."""
    applied = b.add(f.Call(b.add(f.Call(b.defined(method))), (UNKNOWN,)))
    twin = typed.sign(b, b.twin(f.qualified_name(method.key), SymbolKind.METHOD), [Parameter("", UNKNOWN)], applied)
    twin.is_private, twin.hides = method.is_private, True
    typed.declare(b, name, twin)


def _function_body(b: Builder, node: Node, definition: Definition) -> None:
    """Each further list of parameters is a function that the one before returns. An implicit one is left out."""
    with typed.function(b, definition):
        _annotations(b, node)
        definition.type_parameters += bind_type_parameters(b, node)
        lists: list[list[Parameter]] = []
        for listed in [part for part in parts(node) if part.type == "parameters"]:
            typed.bind_parameters(b, taken := parameters(b, listed), SEQUENCE)
            lists += [] if lists and is_implicit(listed) else [taken]
        declared = node.child_by_field_name("return_type")
        returns = b.visit(declared)
        value = b.visit_expecting(node.child_by_field_name("body"), returns)
        returns = value if declared is None else returns
        for later in reversed(lists[1:]):
            returns = b.add(f.Signature(tuple([parameter.type for parameter in later]), returns))
        typed.sign(b, definition, lists[0] if lists else [], returns)


@HANDLERS.on("extension_definition")
def _extension(b: Builder, node: Node) -> int:
    body = [
        one for part in node.children_by_field_name("body") for one in (parts(part) if part.type in BLOCKS else [part])
    ]
    methods = [(method, _define_function(b, method)) for method in body if method.type in FUNCTIONS]
    for method, definition in methods:
        typed.declare(b, f.EXTENSION + _name(b, method), definition)
    with b.within(b.frame, BLOCK):
        variables = bind_type_parameters(b, node)
        taken = [one for part in parts(node) if part.type == "parameters" for one in parameters(b, part)]
        typed.bind_parameters(b, taken, SEQUENCE)
        for method, definition in methods:
            definition.extends, definition.type_parameters = taken[0].type if taken else UNKNOWN, variables
            _function_body(b, method, definition)
    return UNKNOWN


@HANDLERS.on("given_definition")
def _given(b: Builder, node: Node) -> int:
    name, body = _name(b, node), node.child_by_field_name("body")
    with b.within(b.under(name) if name else b.frame, BLOCK):
        bind_type_parameters(b, node)
        for listed in [part for part in parts(node) if part.type == "parameters"]:
            typed.bind_parameters(b, parameters(b, listed), SEQUENCE)
        held = b.visit_field(node, "return_type")
        if body is not None and body.type.endswith("template_body"):
            typed.anonymous_class(b, [held], body)
        else:
            b.visit_expecting(body, held)
    if name and (typed.in_type(b) or b.scope is b.module):
        typed.variable(b, name, held, node, body)
    return NOTHING


@HANDLERS.on("val_definition", "var_definition", "val_declaration", "var_declaration")
def _value(b: Builder, node: Node) -> int:
    pattern, value = (
        node.child_by_field_name("pattern") or node.child_by_field_name("name"),
        node.child_by_field_name("value"),
    )
    annotated = node.child_by_field_name("type")
    declared, name = None if annotated is None else b.visit(annotated), b.text(pattern).strip("`")
    _annotations(b, node)
    if pattern is None or pattern.type != "identifier":
        given = b.visit(value)
        match(b, pattern, given if declared is None else declared)
    elif not typed.in_type(b) and b.scope is not b.module:
        typed.local_variable(b, name, declared, value)
    elif "private" in _modifiers(b, node) and typed.in_type(b):
        held = typed.initial_value(b, name, declared, value, is_symbol=False)
        typed.field(b, name, held, node, value, body=node.parent)
    else:
        held = typed.initial_value(b, name, declared, value, is_symbol=True)
        typed.variable(b, name, held, node, value, SymbolKind.PROPERTY if typed.in_type(b) else SymbolKind.VARIABLE)
    return NOTHING

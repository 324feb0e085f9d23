"""TypeScript types as the values that they describe, and the declarations that name them."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.fields import declare_field, use_label
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import (
    Handlers,
    child_of_type,
    first_part,
    inner_value,
    note_strings,
    parts,
    type_arguments,
)
from graphkeep.languages.typescript.names import declare, imported_from, property_name
from graphkeep.languages.typescript.namesakes import distinct_name
from graphkeep.languages.typescript.signs import Signs

HANDLERS = Handlers()
HANDLERS.on("type_annotation", "parenthesized_type", "readonly_type", "optional_type", "constraint", "type_query")(
    inner_value
)

PREDEFINED = {"any": UNKNOWN, "unknown": UNKNOWN, "object": UNKNOWN, "void": NOTHING, "never": NOTHING}
HOLDING_TYPES = frozenset(
    """
    type_annotation parenthesized_type readonly_type union_type intersection_type array_type generic_type type_arguments
    """.split()
)


class _InnerTypes(dict[int, str]):
    """By the id of its node, the qualified name that an object type's fields hang under."""


@HANDLERS.on("predefined_type", "literal_type")
def _predefined(b: Builder, node: Node) -> int:
    note_strings(b, node)
    text = b.text(node)
    return NOTHING if text in ("null", "undefined") else PREDEFINED.get(text, PRIMITIVE)


@HANDLERS.on("type_identifier", "nested_type_identifier", "generic_type")
def named_type(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    arguments = type_arguments(b, node)
    name = node.child_by_field_name("name") or node if node.type == "generic_type" else node
    if len(arguments) == 1:
        match b.text(name):
            case "ReturnType" | "InstanceType":
                return b.add(f.Call(arguments[0]))
            case "Awaited":
                return b.member(arguments[0], f.AWAITED)
            case "FC" | "React.FC" | "FunctionComponent" | "React.FunctionComponent" if _is_imported(b, name):
                b.visit(name)
                return b.add(f.Signature(arguments, UNKNOWN))
    elif len(arguments) == 2 and b.text(name) in ("Pick", "Omit"):
        _use_keys(b, arguments[0], parts(node.child_by_field_name("type_arguments"))[1])
    if name.type == "nested_type_identifier" and (last := name.child_by_field_name("name")) is not None:
        found = b.use_member(b.visit_field(name, "module"), last, action)
    else:
        found = b.use_name(name, action)
        b.state(Signs).type_reads.append(b.reads.pop())
    return b.add(f.InstanceOf(found, arguments))


def _is_imported(b: Builder, name: Node) -> bool:
    """From React or its like, whose namespace may also be a global."""
    return imported_from(b, b.text(name)) in ("", "react", "preact")


def _use_keys(b: Builder, owner: int, keys: Node) -> None:
    """The fields that a type such as `"id" | "name"` spells."""
    if keys.type == "string_fragment":
        use_label(b, owner, b.text(keys), keys, f.REFERENCES)
    elif keys.type in ("union_type", "literal_type", "string"):
        for key in parts(keys):
            _use_keys(b, owner, key)


def bind_type_parameters(b: Builder, node: Node) -> tuple[str, ...]:
    names = []
    for parameter in parts(node.child_by_field_name("type_parameters")):
        name = b.text(parameter.child_by_field_name("name"))
        # The bound may mention the parameter itself.
        b.bind(name, UNKNOWN, variable=True)
        bound = b.fallback(
            b.visit_field(parameter, "constraint"), b.visit(first_part(parameter.child_by_field_name("value")))
        )
        b.bind(name, b.add(f.TypeParameter(name, bound)), variable=True)
        names.append(name)
    return tuple(names)


@HANDLERS.on("this_type")
def _this(b: Builder, node: Node) -> int:
    return b.add(f.Receiver(b.frame.owner.key)) if b.frame.owner else UNKNOWN


@HANDLERS.on("union_type", "intersection_type")
def _union(b: Builder, node: Node) -> int:
    return b.either([b.visit(part) for part in parts(node)])


@HANDLERS.on("array_type")
def _array(b: Builder, node: Node) -> int:
    return b.builtin("Array", inner_value(b, node))


@HANDLERS.on("tuple_type")
def _tuple(b: Builder, node: Node) -> int:
    return b.add(f.TupleOf(tuple([b.visit(part.child_by_field_name("type") or part) for part in parts(node)])))


@HANDLERS.on("lookup_type")
def _lookup(b: Builder, node: Node) -> int:
    owner, key = b.visit(first_part(node)), parts(node)[-1]
    b.visit(key)
    _use_keys(b, owner, key)
    text = b.text(key)
    return b.member(owner, text[1:-1] if text.startswith(("'", '"')) else f.ITEM)


@HANDLERS.on("function_type", "constructor_type", "call_signature", "construct_signature")
def signature(b: Builder, node: Node) -> int:
    """A function's type alone, with no body."""
    b.push_scope(BLOCK)
    bind_type_parameters(b, node)
    listed = parts(node.child_by_field_name("parameters"))
    receiver = b.visit_field(listed.pop(0), "type") if listed and is_this_parameter(listed[0]) else NOTHING
    parameters = [b.visit_field(part, "type") for part in listed]
    variadic = bool(listed) and child_of_type(listed[-1], "rest_pattern") is not None
    if variadic:
        parameters[-1] = b.member(parameters[-1], f.ELEMENT)
    returns = b.visit(node.child_by_field_name("return_type") or node.child_by_field_name("type"))
    b.pop_scope()
    return b.add(f.Signature(tuple(parameters), returns, variadic, receiver))


def is_this_parameter(parameter: Node) -> bool:
    pattern = parameter.child_by_field_name("pattern")
    return pattern is not None and pattern.type == "this"


@HANDLERS.on("object_type")
def _object_type(b: Builder, node: Node) -> int:
    """The members of a type that has no name of its own take on the type parameters around it."""
    definition = b.anonymous(SymbolKind.OBJECT)
    names: dict[str, int] = {}
    scope = b.scope
    while scope.parent is not None:
        for name, bindings in scope.bindings.items():
            if isinstance(b.nodes[bindings[-1].node], f.TypeParameter):
                names.setdefault(name, bindings[-1].node)
        scope = scope.parent
    definition.type_parameters = tuple(names)
    alias = node.parent
    while alias is not None and alias.type in ("intersection_type", "union_type", "parenthesized_type"):
        alias = alias.parent
    add_signatures(b, definition, node, named=alias is not None and alias.type == "type_alias_declaration")
    return _as_mapped(b, node, b.add(f.InstanceOf(b.defined(definition), tuple(names.values()))))


def _as_mapped(b: Builder, node: Node, own: int) -> int:
    """`{ [K in keyof T]: F<T[K]> }` has the fields of T. It is just T if F is nothing, or the alias itself."""
    member = first_part(node)
    clause = child_of_type(member, "mapped_type_clause") if member is not None else None
    keys = clause.child_by_field_name("type") if clause is not None else None
    if member is None or clause is None or keys is None or keys.type != "index_type_query":
        return own
    value = b.text(member.child_by_field_name("type"))
    if f"[{b.text(clause.child_by_field_name('name'))}]" not in value:
        return own
    is_wrapped = "<" in value and f"{b.frame.prefix}<" not in value
    return b.either([inner_value(b, keys), own if is_wrapped else NOTHING])


def name_inner_type(b: Builder, typed: Node | None, name: str) -> None:
    """The fields of an object type without a name go by that of the alias or field which has it for its type."""
    if typed is None:
        return
    if typed.type == "object_type":
        b.state(_InnerTypes)[typed.id] = name
    elif typed.type in HOLDING_TYPES:
        for part in parts(typed):
            name_inner_type(b, part, name)


def add_signatures(b: Builder, owner: Definition, body: Node | None, *, named: bool) -> None:
    under = f.qualified_name(owner.key) or b.state(_InnerTypes).get(body.id if body else 0, "")
    for member in parts(body):
        name = property_name(b, member.child_by_field_name("name"))
        typed = first_part(member.child_by_field_name("type"))
        if member.type in ("call_signature", "construct_signature"):
            _add_call_signature(b, owner, member)
        elif member.type == "index_signature":
            add_index_signature(b, owner, member)
        elif member.type == "method_signature" and child_of_type(member, "get") is not None:
            b.add_member(owner, name, b.visit_field(member, "return_type"))
            if name:
                declare_field(b, owner, name, member, under=under)
        elif name and (member.type == "method_signature" or (typed is not None and typed.type == "function_type")):
            _add_method(b, owner, name, member, member if member.type == "method_signature" else typed or member, named)
        elif name:
            if under:
                name_inner_type(b, typed, f"{under}.{name}")
            b.add_member(owner, name, b.visit(typed))
            declare_field(b, owner, name, member, typed if typed and typed.type == "object_type" else None, under=under)
        else:
            b.visit_children(member)


def _add_call_signature(b: Builder, owner: Definition, node: Node) -> None:
    """They are the overloads of one function, so that the arguments of a call choose among them."""
    function = b.definition_at(owner.members.get(f.CALL, UNKNOWN))
    if function is None:
        function = b.anonymous(SymbolKind.METHOD)
        owner.members[f.CALL] = b.defined(function)
    function.signatures.append(signature(b, node))


def add_index_signature(b: Builder, owner: Definition, node: Node) -> None:
    b.visit(child_of_type(node, "mapped_type_clause"))
    owner.members[f.ITEM] = owner.members[f.ANY_MEMBER] = b.visit_field(node, "type")


def _add_method(b: Builder, owner: Definition, name: str, node: Node, typed: Node, named: bool) -> None:
    if not named:
        b.add_member(owner, name, signature(b, typed))
        return
    previous = b.overloads_of(distinct_name(b, name, node))
    definition = declare(b, name, SymbolKind.METHOD, node, None)
    if previous:
        definition = b.join_overload(previous, definition)
    else:
        b.add_member(owner, name, b.defined(definition))
    with b.within(b.frame_of(definition, local=False)):
        definition.signatures.append(signature(b, typed))
    listed = parts(typed.child_by_field_name("type_parameters"))
    definition.type_parameters = tuple(b.text(parameter.child_by_field_name("name")) for parameter in listed)
    b.open_overloads = definition


@HANDLERS.on("interface_declaration")
def _interface(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    definition = declare(b, name, SymbolKind.INTERFACE, node, body)
    b.bind(name, b.defined(definition), variable=False, merges=True)
    with b.within(b.frame_of(definition, local=False), BLOCK) as frame:
        frame.owner = definition
        definition.type_parameters = bind_type_parameters(b, node)
        definition.bases = [
            named_type(b, base, f.EXTENDS) for base in parts(child_of_type(node, "extends_type_clause"))
        ]
        add_signatures(b, definition, body, named=True)
    return UNKNOWN


@HANDLERS.on("type_alias_declaration")
def _alias(b: Builder, node: Node) -> int:
    name, value = b.text(node.child_by_field_name("name")), node.child_by_field_name("value")
    definition = declare(b, name, SymbolKind.TYPE, node, value if node.end_point[0] > node.start_point[0] else None)
    b.bind(name, b.defined(definition), variable=False, merges=True)
    with b.within(b.frame_of(definition, local=False), BLOCK):
        definition.type_parameters = bind_type_parameters(b, node)
        name_inner_type(b, value, f.qualified_name(definition.key))
        definition.is_alias, definition.value = True, b.visit(value)
    return UNKNOWN


@HANDLERS.on("enum_declaration")
def _enum(b: Builder, node: Node) -> int:
    name, body = b.text(node.child_by_field_name("name")), node.child_by_field_name("body")
    definition = declare(b, name, SymbolKind.ENUM, node, body)
    definition.bases = [PRIMITIVE]
    b.bind(name, b.defined(definition), variable=False, merges=True)
    with b.within(b.frame_of(definition, local=False), BLOCK):
        for member in parts(body):
            value = member.child_by_field_name("value")
            b.visit(value)
            if key := property_name(b, member.child_by_field_name("name") or member):
                b.add_member(definition, key, PRIMITIVE)
                declare_field(b, definition, key, member, value)
                # Later members may name it bare.
                b.bind(key, b.member(b.defined(definition), key), variable=False)
    return UNKNOWN

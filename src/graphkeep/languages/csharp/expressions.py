"""C# expressions: the sites in them and the values that they have."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.statements import unpack
from graphkeep.languages.csharp.types import ARRAY, declared_type, names_in, type_arguments, type_of
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, base_receiver, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed.declarations import container, named_tuple
from graphkeep.languages.typed.expressions import Argument
from graphkeep.languages.typed.fields import assigned, stepped

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "null_literal")
HANDLERS.on("parenthesized_expression", "arrow_expression_clause")(typed.only_part)
HANDLERS.on("checked_expression", "ref_expression")(inner_value)
HANDLERS.on("conditional_expression")(typed.conditional)
HANDLERS.on("throw_expression")(typed.never)
typed.literals(
    HANDLERS,
    {
        "string": "string_literal verbatim_string_literal raw_string_literal interpolated_string_expression",
        "char": "character_literal",
        "bool": "boolean_literal",
        "int": "integer_literal",
        "double": "real_literal",
    },
)

LAMBDAS = frozenset({"lambda_expression", "anonymous_method_expression"})


class _Chains(list[int]):
    """The values before the `?.` of the accesses that the walk is in."""


def value_of(b: Builder, node: Node | None, expected: int = UNKNOWN) -> int:
    """`this` and `base` are mere keywords to the grammar, so they have no handlers."""
    if node is not None and node.type in ("this", "base"):
        return typed.receiver(b, node) if node.type == "this" else base_receiver(b, node)
    return b.visit_expecting(node, expected)


def _owner_and_name(b: Builder, node: Node) -> tuple[int | None, Node]:
    name = node.child_by_field_name("name") or node
    if node.type == "member_binding_expression":
        return (b.state(_Chains) or [UNKNOWN])[-1], name
    if node.type == "member_access_expression":
        return value_of(b, node.child_by_field_name("expression")), name
    return None, node


@HANDLERS.on("identifier", "generic_name", "member_access_expression", "member_binding_expression")
def _name(b: Builder, node: Node) -> int:
    owner, name = _owner_and_name(b, node)
    count = len(type_arguments(b, name)) if name.type == "generic_name" else 0
    at = first_part(name) or name
    return places.use(b, at, f.REFERENCES, f.ANYTHING, owner=owner, type_arguments=count)


@HANDLERS.on("qualified_name", "alias_qualified_name")
def _qualified(b: Builder, node: Node) -> int:
    return typed.dotted(b, names_in(node), f.REFERENCES)


@HANDLERS.on("conditional_access_expression")
def _conditional_access(b: Builder, node: Node) -> int:
    condition, chains = node.child_by_field_name("condition"), b.state(_Chains)
    chains.append(value_of(b, condition))
    values = [b.visit(part) for part in parts(node) if part != condition]
    chains.pop()
    return values[-1] if values else UNKNOWN


def arguments_in(b: Builder, listed: Node | None) -> list[Argument]:
    found = []
    for argument in parts(listed):
        value, label = argument.children[-1] if argument.children else argument, argument.child_by_field_name("name")
        count = len(_lambda_parameters(value)) if value.type in LAMBDAS else None
        is_written = argument.child_count > 1 and argument.children[-2].type in ("out", "ref")
        found.append(Argument(value, count, is_written=is_written).labelled(b, label))
    return found


@HANDLERS.on("invocation_expression")
def _call(b: Builder, node: Node) -> int:
    function, arguments = node.child_by_field_name("function"), arguments_in(b, node.child_by_field_name("arguments"))
    if function is None or not function.type.startswith(("identifier", "generic_name", "member_")):
        callee = b.visit(function)
        return typed.call(b, lambda _: callee, arguments)
    owner, name = _owner_and_name(b, function)
    value = typed.call_name(
        b, first_part(name) or name, owner, arguments, type_arguments(b, name), f.VALUES | f.FUNCTIONS
    )
    # What a dictionary hands back through `out var`.
    for argument in arguments[1:] if owner is not None and b.text(name) == "TryGetValue" else ():
        if argument.node.type == "declaration_expression":
            b.visit_expecting(argument.node, b.member(owner or UNKNOWN, f.ITEM))
    return value


@HANDLERS.on("object_creation_expression", "implicit_object_creation_expression")
def _new(b: Builder, node: Node) -> int:
    named, arguments = node.child_by_field_name("type"), arguments_in(b, child_of_type(node, "argument_list"))
    if named is None:
        instance = b.expected(node)
        made = UNKNOWN if instance == UNKNOWN else b.add(f.ClassOf(instance))
        b.site(f.CALLS_VARIABLE, made, node)
        typed.construct(b, made, arguments)
    else:
        given = type_arguments(b, named)
        made = typed.dotted(b, names_in(named), f.CALLS, count=len(given))
        typed.construct(b, made, arguments, given)
        instance = UNKNOWN if made == UNKNOWN else b.add(f.InstanceOf(made, given))
    b.visit_expecting(child_of_type(node, "initializer_expression"), instance)
    return instance


@HANDLERS.on("initializer_expression", "collection_expression")
def _initializer(b: Builder, node: Node) -> int:
    """Gives the first item. A name that is assigned to is a member of what is being made."""
    instance, items = b.expected(node), []
    for part in parts(node):
        left = part.child_by_field_name("left") if part.type == "assignment_expression" else None
        if left is not None and left.type == "identifier":
            right = part.child_by_field_name("right")
            # `Items = { a }` fills what the member holds already.
            action = f.REFERENCES if right is not None and right.type == "initializer_expression" else f.WRITES
            b.visit_expecting(right, places.use(b, left, action, f.VALUES, owner=instance))
        else:
            adder = places.look_up(b, "Add", f.FUNCTIONS, owner=instance) if part.type in LAMBDAS else UNKNOWN
            expected = b.member(instance, f.ELEMENT) if adder == UNKNOWN else b.parameter_of(adder, 0)
            items.append(b.visit_expecting(part, expected))
    return instance if node.type == "collection_expression" else typed.agreed(b, items[:4])


HANDLERS.on("collection_element", "expression_element")(typed.only_part)


@HANDLERS.on("with_expression")
def _with(b: Builder, node: Node) -> int:
    instance = value_of(b, node.children[0])
    for pieces in [parts(part) for part in parts(node) if part.type == "with_initializer"]:
        b.visit_expecting(pieces[-1], places.use(b, pieces[0], f.WRITES, f.VALUES, owner=instance))
    return instance


@HANDLERS.on("anonymous_object_creation_expression")
def _anonymous(b: Builder, node: Node) -> int:
    members, label = [], ""
    for part in parts(node):
        if part.next_sibling is not None and part.next_sibling.type == "=":
            label = b.text(part)
        else:
            members.append((label or b.text(part).rpartition(".")[2][:80], b.visit(part)))
            label = ""
    return named_tuple(b, members)


@HANDLERS.on("tuple_expression")
def _tuple(b: Builder, node: Node) -> int:
    return named_tuple(b, [(argument.label, value_of(b, argument.node)) for argument in arguments_in(b, node)])


@HANDLERS.on("array_creation_expression", "implicit_array_creation_expression")
def _new_array(b: Builder, node: Node) -> int:
    declared = type_of(b, node.child_by_field_name("type"))
    item = b.visit_expecting(child_of_type(node, "initializer_expression"), declared)
    return container(b, ARRAY, item) if declared == UNKNOWN else declared


def _lambda_parameters(node: Node) -> list[Node]:
    listed = node.child_by_field_name("parameters")
    return [listed] if listed is not None and listed.type == "implicit_parameter" else parts(listed)


@HANDLERS.on(*LAMBDAS)
def _lambda(b: Builder, node: Node) -> int:
    declared = [
        (b.text(part.child_by_field_name("name") or part), declared_type(b, part.child_by_field_name("type")))
        for part in _lambda_parameters(node)
    ]
    return typed.lambda_value(b, node, declared, node.child_by_field_name("body") or child_of_type(node, "block"))


@HANDLERS.on("assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if left is None or left.type not in ("declaration_expression", "tuple_expression"):
        target = assigned(b, left)
        b.visit_expecting(right, target)
        return target
    value = value_of(b, right)
    unpack(b, left, value)
    return b.visit_expecting(left, value) if left.type == "declaration_expression" else value


@HANDLERS.on("prefix_unary_expression", "postfix_unary_expression")
def _unary(b: Builder, node: Node) -> int:
    if b.source.endswith(b"!", 0, node.end_byte):
        return typed.only_part(b, node)
    return stepped(b, node, first_part(node))


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left = b.visit_field(node, "left")
    right = b.visit_expecting(node.child_by_field_name("right"), left)
    operator = b.text(node.child_by_field_name("operator"))
    if operator == "??":
        return typed.agreed(b, [left, right])
    if operator in typed.TESTS:
        return container(b, "bool")
    return text if (text := container(b, "string")) == right else typed.agreed(b, [left, right])


@HANDLERS.on("cast_expression", "as_expression", "is_expression", "typeof_expression")
def _typed(b: Builder, node: Node) -> int:
    b.visit(node.child_by_field_name("value") or node.child_by_field_name("left"))
    named = type_of(b, node.child_by_field_name("type") or node.child_by_field_name("right"))
    gives = {"is_expression": "bool", "typeof_expression": "Type"}.get(node.type)
    return container(b, gives) if gives else named


@HANDLERS.on("await_expression")
def _await(b: Builder, node: Node) -> int:
    return b.member(inner_value(b, node), f.AWAITED)


@HANDLERS.on("element_access_expression", "element_binding_expression")
def _item(b: Builder, node: Node) -> int:
    holder = node.child_by_field_name("expression")
    owner = (b.state(_Chains) or [UNKNOWN])[-1] if holder is None else value_of(b, holder)
    indexes = arguments_in(b, node.child_by_field_name("subscript") or node)
    for index in indexes:
        b.visit(index.node)
    return owner if any(index.node.type == "range_expression" for index in indexes) else b.member(owner, f.ITEM)

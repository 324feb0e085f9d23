"""Java expressions and patterns: the sites in them and the values that they have."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.java import lombok
from graphkeep.languages.java.types import declared_type, names_in, type_arguments, with_dimensions
from graphkeep.languages.syntax import Handlers, base_receiver, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed.declarations import anonymous_class, container
from graphkeep.languages.typed.expressions import Argument
from graphkeep.languages.typed.fields import assigned

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "null_literal", "break_statement", "continue_statement")
HANDLERS.on("parenthesized_expression")(typed.only_part)
HANDLERS.on("unary_expression", "labeled_statement")(inner_value)
HANDLERS.on("ternary_expression")(typed.conditional)
HANDLERS.on("this")(typed.receiver)
HANDLERS.on("super")(base_receiver)
HANDLERS.on("return_statement")(typed.returned)
typed.literals(
    HANDLERS,
    {
        "String": "string_literal",
        "char": "character_literal",
        "boolean": "true false",
        "int": "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal",
        "double": "decimal_floating_point_literal hex_floating_point_literal",
    },
)


class _Subjects(list[int]):
    """Of the switches that the walk is in."""


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node) -> int:
    return places.use(b, node, f.REFERENCES, f.VALUES | f.TYPES)


@HANDLERS.on("field_access")
def _field(b: Builder, node: Node) -> int:
    holder, name = node.child_by_field_name("object"), node.child_by_field_name("field")
    if name is None or name.type == "this":
        return typed.receiver_named(b, b.text(holder).rpartition(".")[2])
    return places.use(b, name, f.REFERENCES, f.VALUES | f.TYPES, owner=b.visit(holder))


def _arguments(node: Node) -> list[Argument]:
    def count(argument: Node) -> int | None:
        listed = argument.child_by_field_name("parameters") if argument.type == "lambda_expression" else None
        if listed is None:
            return None
        return 1 if listed.type == "identifier" else len(parts(listed))

    return [Argument(argument, count(argument)) for argument in parts(node.child_by_field_name("arguments"))]


@HANDLERS.on("method_invocation")
def _call(b: Builder, node: Node) -> int:
    holder, name = node.child_by_field_name("object"), node.child_by_field_name("name")
    if name is None:
        return b.visit_children(node)
    owner = None if holder is None else b.visit(holder)
    if holder is not None and holder.type != "super" and child_of_type(node, "super") is not None:
        # `Name.super.method()` means an interface's own method, or the base of an enclosing class.
        enclosing = b.nodes[typed.receiver_named(b, b.text(holder))]
        owner = b.add(f.Super(enclosing.key)) if isinstance(enclosing, f.Receiver) else owner
    arguments = _arguments(node)
    value = typed.call_name(b, name, owner, arguments, type_arguments(b, node), f.FUNCTIONS)
    call = b.nodes[value]
    lombok.use_field(b, call.callee if isinstance(call, f.Call) else UNKNOWN, name, len(arguments))
    return value


@HANDLERS.on("explicit_constructor_invocation")
def _other_constructor(b: Builder, node: Node) -> int:
    b.visit_field(node, "object")
    at = node.child_by_field_name("constructor") or node
    return typed.call_other_constructor(b, at, _arguments(node), of_base=at.type == "super")


@HANDLERS.on("object_creation_expression")
def _new(b: Builder, node: Node) -> int:
    named, body = node.child_by_field_name("type"), child_of_type(node, "class_body")
    outer = b.visit(node.children[0]) if node.children[0].is_named else None
    given = type_arguments(b, named)
    made = typed.dotted(b, names_in(named), f.CALLS, owner=outer, count=len(given))
    instance = typed.construct(b, made, _arguments(node), given)
    return instance if body is None else anonymous_class(b, [b.add(f.InstanceOf(made, given))], body)


@HANDLERS.on("method_reference")
def _method_reference(b: Builder, node: Node) -> int:
    head, name = first_part(node), node.children[-1]
    # A field may share the name of the type that is made.
    is_made = head is not None and head.type == "identifier" and name.type == "new"
    owner = places.use(b, head, f.REFERENCES, f.TYPES) if head and is_made else b.visit(head)
    if name.type == "new":
        return b.add(f.Signature((), b.add(f.InstanceOf(owner))))
    method = places.use(b, name, f.REFERENCES, f.FUNCTIONS, owner=owner)
    lombok.use_field_by_reference(b, method, name)
    return method


@HANDLERS.on("lambda_expression")
def _lambda(b: Builder, node: Node) -> int:
    listed, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
    declared = [
        (b.text(part.child_by_field_name("name") or part), declared_type(b, part.child_by_field_name("type")))
        for part in ([listed] if listed is not None and listed.type == "identifier" else parts(listed))
    ]
    return typed.lambda_value(b, node, declared, body)


@HANDLERS.on("cast_expression")
def _cast(b: Builder, node: Node) -> int:
    wanted = b.visit_field(node, "type")
    b.visit_expecting(node.child_by_field_name("value"), wanted)
    return wanted


@HANDLERS.on("assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    target = assigned(b, node.child_by_field_name("left"))
    b.visit_expecting(node.child_by_field_name("right"), target)
    return target


@HANDLERS.on("update_expression")
def _step(b: Builder, node: Node) -> int:
    return assigned(b, first_part(node))


@HANDLERS.on("switch_expression")
def _switch(b: Builder, node: Node) -> int:
    subjects = b.state(_Subjects)
    subjects.append(b.visit_field(node, "condition"))
    b.visit_field(node, "body")
    subjects.pop()
    return UNKNOWN


@HANDLERS.on("switch_label")
def _label(b: Builder, node: Node) -> int:
    for part in parts(node):
        if part.type == "identifier":
            places.use_label(b, part, (b.state(_Subjects) or [UNKNOWN])[-1])
        else:
            b.visit(part)
    return UNKNOWN


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    sides = b.visit_field(node, "left"), b.visit_field(node, "right")
    if b.text(node.child_by_field_name("operator")) in typed.TESTS:
        return container(b, "boolean")
    return text if (text := container(b, "String")) in sides else f.PRIMITIVE


@HANDLERS.on("array_access")
def _item(b: Builder, node: Node) -> int:
    array = b.visit_field(node, "array")
    b.visit_field(node, "index")
    return b.member(array, f.ELEMENT)


@HANDLERS.on("array_creation_expression")
def _new_array(b: Builder, node: Node) -> int:
    element = node.child_by_field_name("type")
    for part in parts(node):
        b.visit(None if part == element else part)
    return with_dimensions(b, b.visit(element), node)


@HANDLERS.on("class_literal")
def _class(b: Builder, node: Node) -> int:
    return container(b, "Class", b.visit(first_part(node)))


@HANDLERS.on("enhanced_for_statement")
def _for_each(b: Builder, node: Node) -> int:
    declared, items = declared_type(b, node.child_by_field_name("type")), b.visit_field(node, "value")
    element = b.member(items, f.ELEMENT) if declared is None else declared
    with typed.scope(b, [(b.text(node.child_by_field_name("name")), element)]):
        b.visit_field(node, "body")
    return UNKNOWN


@HANDLERS.on("instanceof_expression")
def _instanceof(b: Builder, node: Node) -> int:
    b.visit_field(node, "left")
    tested = b.visit(node.child_by_field_name("right") or node.child_by_field_name("pattern"))
    if (name := node.child_by_field_name("name")) is not None:
        b.bind(b.text(name), tested, variable=True)
    return container(b, "boolean")


@HANDLERS.on("type_pattern", "record_pattern_component")
def _type_pattern(b: Builder, node: Node) -> int:
    if len(pieces := parts(node)) >= 2:
        b.bind(b.text(pieces[-1]), declared_type(b, pieces[-2]) or UNKNOWN, variable=True)
    return UNKNOWN

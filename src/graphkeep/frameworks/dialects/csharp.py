"""C# as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.declared import TYPE_ARGUMENT
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _member(d: Dialect, node: Node) -> Term:
    name = d.field(node, "name")
    owner = first_part(node) if node.type == "qualified_name" else node.child_by_field_name("expression")
    if node.type == "member_binding_expression":
        owner = _before_question_mark(node)
    return Term(t.MEMBER, node, name=name.name, head=d.term(owner), at=name.at)


def _before_question_mark(binding: Node) -> Node | None:
    """What `?.name` is read on. The grammar keeps the two apart."""
    access = binding.parent
    while access is not None and access.start_byte == binding.start_byte:
        access = access.parent
    return access.child_by_field_name("condition") if access else None


def _call(d: Dialect, node: Node) -> Term:
    call = shapes.call("function")(d, node)
    generic = call.at.parent if call.at else None
    if generic is not None and generic.type == "generic_name":
        call.named = {**call.named, TYPE_ARGUMENT: d.term(first_part(child_of_type(generic, "type_argument_list")))}
    return call


def _new(d: Dialect, node: Node) -> Term:
    """What an initializer assigns counts as named arguments. `new()` has the name of its variable's type."""
    given = [
        shapes.pair("left", "right")(d, part)
        if part.type == "assignment_expression"
        else Term(t.OTHER, part, [d.term(part)])
        for part in parts(child_of_type(node, "initializer_expression"))
    ]
    call = shapes.call_of(d.field(node, "type"), node, [*d.inside(child_of_type(node, "argument_list")), *given])
    call.name = call.name or _declared_type(node.parent or node)
    return call


def _declared_type(declarator: Node) -> str:
    declaration = declarator.parent if declarator.type == "variable_declarator" else declarator
    written = spelled(declaration.child_by_field_name("type") if declaration else None)
    return "" if written == "var" else written


def _suffixed(d: Dialect, node: Node) -> Term:
    return shapes.through(d, node) if node.children[-1].type == "!" else shapes.other(d, node)


def _argument(d: Dialect, node: Node) -> Term:
    label, value = node.child_by_field_name("name"), shapes.last_part(d, node)
    return Term(t.PAIR, node, [value], name=spelled(label)) if label else value


def _marks(d: Dialect, node: Node) -> list[Term]:
    """The attributes, and the modifiers too."""
    marks = [shapes.name(d, part) for part in parts(node) if part.type == "modifier"]
    for attribute in [each for part in parts(node) if part.type == "attribute_list" for each in parts(part)]:
        arguments = d.inside(child_of_type(attribute, "attribute_argument_list"))
        marks.append(mark := shapes.call_of(d.field(attribute, "name"), attribute, arguments))
        mark.name = mark.name.removesuffix("Attribute")
    return marks


def _parameters(d: Dialect, listed: Node | None) -> list[Term]:
    each = [listed] if listed is not None and listed.type == "implicit_parameter" else parts(listed)
    return [shapes.marked(shapes.parameter(p, p.child_by_field_name("name") or p), _marks(d, p)) for p in each]


def _function(d: Dialect, node: Node) -> Term:
    parameters, body = _parameters(d, node.child_by_field_name("parameters")), node.child_by_field_name("body")
    value = first_part(body) if body is not None and body.type == "arrow_expression_clause" else body
    statements = d.inside(body) if body is None or body.type == "block" else [shapes.returning(d.term(value))]
    return shapes.function(node, parameters, statements, _marks(d, node))


def _class(d: Dialect, node: Node) -> Term:
    bases, members = d.inside(child_of_type(node, "base_list")), d.inside(node.child_by_field_name("body"))
    defined = shapes.class_of(node, bases, members, _marks(d, node))
    defined.parameters = _parameters(d, child_of_type(node, "parameter_list"))
    return defined


def _declarator(d: Dialect, node: Node) -> Term:
    value = shapes.last_part(d, node) if child_of_type(node, "=") else ABSENT
    return Term(t.DECLARE, node, [value], head=d.field(node, "name"), typed=_declared_type(node))


def _property(d: Dialect, node: Node) -> Term:
    return Term(t.OTHER, node, [shapes.binding(t.DECLARE, "name", "value")(d, node), d.field(node, "accessors")])


DIALECT = Dialect(
    {
        "identifier this": shapes.name,
        "member_access_expression member_binding_expression qualified_name": _member,
        "invocation_expression": _call,
        "object_creation_expression implicit_object_creation_expression": _new,
        "postfix_unary_expression": _suffixed,
        "argument attribute_argument": _argument,
        "string_literal verbatim_string_literal": shapes.string(),
        "interpolated_string_expression": shapes.string("interpolation", delimiters=("interpolation_start",)),
        "binary_expression": shapes.binary(plus="+", either="??"),
        "conditional_expression": shapes.choice(1, 2),
        "initializer_expression collection_expression": shapes.holding(t.LIST),
        "implicit_array_creation_expression array_creation_expression conditional_access_expression": shapes.last_part,
        "parenthesized_expression expression_statement await_expression generic_name": shapes.through,
        "collection_element expression_element arrow_expression_clause": shapes.through,
        "variable_declarator": _declarator,
        "property_declaration": _property,
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "return_statement": shapes.holding(t.RETURN),
        "block": shapes.holding(t.BLOCK),
        "method_declaration constructor_declaration local_function_statement lambda_expression": _function,
        "class_declaration record_declaration struct_declaration interface_declaration": _class,
        "using_directive": shapes.skipped,
    },
    sees_fields=True,
    has_extensions=True,
)

"""TypeScript and JavaScript as terms."""

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _call(d: Dialect, node: Node) -> Term:
    call = shapes.call("function")(d, node)
    if call.name == "forEach" and (body := call.item(0)).kind == t.FUNCTION:
        return Term(t.LOOP, node, body.items, head=call.receiver, parameters=body.parameters[:1])
    return call


def _for(d: Dialect, node: Node) -> Term:
    return shapes.loop(node, node.child_by_field_name("left"), d.field(node, "right"), [d.field(node, "body")])


def _decorators(d: Dialect, node: Node) -> list[Term]:
    return [d.term(decorator) for decorator in node.children_by_field_name("decorator")]


def _parameter(d: Dialect, node: Node) -> Term:
    pattern = node.child_by_field_name("pattern") or node.child_by_field_name("left") or node
    parameter = shapes.parameter(node, pattern)
    if pattern.type == "object_pattern":
        parameter.head = _pattern(d, pattern)
    return parameter


def _pattern(d: Dialect, node: Node) -> Term:
    """The names that it takes out of an object, each with its default, or else with itself."""
    entries = []
    for part in parts(node):
        name, default = part.child_by_field_name("left") or part, part.child_by_field_name("right")
        entries.append(Term(t.PAIR, part, [d.term(default or part)], name=spelled(name)))
    return Term(t.OTHER, node, entries)


def _assignment(d: Dialect, node: Node) -> Term:
    is_added = spelled(node.child_by_field_name("operator")) == "+="
    return shapes.binding(t.EXTEND, "left", "right")(d, node) if is_added else shapes.other(d, node)


def _function(d: Dialect, node: Node) -> Term:
    single, body = node.child_by_field_name("parameter"), node.child_by_field_name("body")
    listed = [single] if single else parts(node.child_by_field_name("parameters"))
    parameters = [_parameter(d, part) for part in listed]
    is_block = body is None or body.type == "statement_block"
    statements = d.inside(body) if is_block else [shapes.returning(d.term(body))]
    return shapes.function(node, parameters, statements, _decorators(d, node))


def _method(d: Dialect, node: Node) -> Term:
    method = _function(d, node)
    is_entry = node.parent is not None and node.parent.type == "object"
    return Term(t.PAIR, node, [method], name=method.name) if is_entry else method


def _class(d: Dialect, node: Node) -> Term:
    members: list[Term] = []
    marks: list[Term] = []
    for part in parts(node.child_by_field_name("body")):
        if part.type == "decorator":
            marks.append(d.term(part))
        else:
            members.append(shapes.marked(d.term(part), marks))
            marks = []
    return shapes.class_of(node, d.inside(child_of_type(node, "class_heritage")), members, _decorators(d, node))


def _export(d: Dialect, node: Node) -> Term:
    if (declaration := node.child_by_field_name("declaration")) is not None:
        return shapes.marked(d.term(declaration), _decorators(d, node))
    value = node.child_by_field_name("value") or (first_part(node) if child_of_type(node, "=") else None)
    return Term(t.ASSIGN, node, [d.term(value)])


def _shorthand(d: Dialect, node: Node) -> Term:
    return Term(t.PAIR, node, [shapes.name(d, node)], name=spelled(node))


def _element(d: Dialect, node: Node) -> Term:
    tag = node.child_by_field_name("open_tag") or node
    attributes = [d.term(attribute) for attribute in tag.children_by_field_name("attribute")]
    children = [d.term(part) for part in parts(node)[1:-1]] if tag is not node else []
    component = d.field(tag, "name")
    return Term(t.ELEMENT, node, [*attributes, *children], name=component.name, head=component)


def _attribute(d: Dialect, node: Node) -> Term:
    key, *value = d.inside(node)
    return Term(t.PAIR, node, value or [Term(t.OTHER, node, name="true")], name=key.name)


DIALECT = Dialect(
    {
        "identifier property_identifier private_property_identifier": shapes.name,
        "member_expression": shapes.member("object", "property"),
        "call_expression": _call,
        "new_expression": shapes.call("constructor"),
        "string template_string": shapes.string("template_substitution"),
        "binary_expression": shapes.binary(plus="+", either="|| ??"),
        "ternary_expression": shapes.choice(1, 2),
        "array": shapes.holding(t.LIST),
        "spread_element": shapes.holding(t.SPREAD),
        "object": shapes.holding(t.MAP),
        "pair": shapes.pair("key", "value"),
        "shorthand_property_identifier": _shorthand,
        "parenthesized_expression await_expression as_expression satisfies_expression": shapes.through,
        "non_null_expression expression_statement jsx_expression decorator extends_clause": shapes.through,
        "variable_declarator public_field_definition enum_assignment": shapes.binding(t.DECLARE, "name", "value"),
        "field_definition": shapes.binding(t.DECLARE, "property", "value"),
        "assignment_expression": shapes.binding(t.ASSIGN, "left", "right"),
        "augmented_assignment_expression": _assignment,
        "object_pattern": _pattern,
        "return_statement": shapes.holding(t.RETURN),
        "statement_block": shapes.holding(t.BLOCK),
        "for_in_statement": _for,
        "function_declaration function_expression arrow_function": _function,
        "method_definition": _method,
        "class_declaration abstract_class_declaration class enum_declaration": _class,
        "export_statement": _export,
        "jsx_element jsx_self_closing_element": _element,
        "jsx_attribute": _attribute,
        "import_statement interface_declaration type_alias_declaration jsx_text": shapes.skipped,
    }
)

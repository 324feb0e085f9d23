"""What declares a local variable in C#: statements, patterns and queries."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.types import declared_type, type_of
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, block, child_of_type, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed.declarations import container, local_variable
from graphkeep.languages.typed.fields import mark_written

HANDLERS = Handlers()
HANDLERS.on("for_statement", "using_statement", "catch_clause", "fixed_statement")(block)
HANDLERS.on("return_statement", "yield_statement")(typed.returned)
HANDLERS.constant(NOTHING, "goto_statement")


@HANDLERS.on("variable_declaration")
def _variables(b: Builder, node: Node) -> int:
    declared = declared_type(b, node.child_by_field_name("type"))
    for declarator in [parts(part) for part in parts(node) if part.type == "variable_declarator"]:
        value = declarator[-1] if len(declarator) > 1 else None
        if declarator and declarator[0].type == "identifier":
            local_variable(b, b.text(declarator[0]).lstrip("@"), declared, value)
        elif declarator:
            unpack(b, declarator[0], b.visit(value))
    return UNKNOWN


def unpack(b: Builder, target: Node, value: int) -> None:
    """Bind the new names on the left of an assignment."""
    if target.type == "identifier":
        b.bind(b.text(target).lstrip("@"), value, variable=True)
    elif target.type in ("parenthesized_variable_designation", "tuple_pattern"):
        for index, part in enumerate(parts(target)):
            unpack(b, part, b.position(value, index))
    elif target.type == "tuple_expression":
        for index, argument in enumerate(parts(target)):
            b.visit_expecting(item := parts(argument)[-1], b.position(value, index))
            mark_written(b, item)


@HANDLERS.on("declaration_expression", "declaration_pattern", "catch_declaration", "var_pattern", "type_pattern")
@HANDLERS.on("recursive_pattern")
def _declaration(b: Builder, node: Node) -> int:
    """With `var`, the expected value is what the name gets."""
    declared = declared_type(b, node.child_by_field_name("type"))
    value = b.expected(node) if declared is None else declared
    for pieces in map(parts, parts(child_of_type(node, "property_pattern_clause"))):
        held = _member_path(b, pieces[0], value) if len(pieces) == 2 else UNKNOWN
        b.visit_expecting(pieces[-1] if pieces else None, held)
    b.visit(child_of_type(node, "positional_pattern_clause"))
    if names := node.child_by_field_name("name") or child_of_type(node, "parenthesized_variable_designation"):
        unpack(b, names, value)
    return value


def _member_path(b: Builder, path: Node, value: int) -> int:
    """`Address.City` in a property pattern."""
    if (before := path.child_by_field_name("expression")) is not None:
        value = _member_path(b, before, value)
    return places.use(b, path.child_by_field_name("name") or path, f.REFERENCES, f.VALUES, owner=value)


@HANDLERS.on("is_pattern_expression")
def _is_pattern(b: Builder, node: Node) -> int:
    b.visit_expecting(node.child_by_field_name("pattern"), b.visit_field(node, "expression"))
    return container(b, "bool")


HANDLERS.on("negated_pattern", "parenthesized_pattern")(typed.only_part)


@HANDLERS.on("switch_statement")
def _switch_statement(b: Builder, node: Node) -> int:
    subject = b.visit_field(node, "value")
    with typed.scope(b):
        for section in parts(node.child_by_field_name("body")):
            for part in parts(section):
                b.visit_expecting(part, subject if part.type.endswith("_pattern") else UNKNOWN)
    return UNKNOWN


@HANDLERS.on("and_pattern", "or_pattern")
def _junction(b: Builder, node: Node) -> int:
    for part in parts(node):
        b.visit_expecting(part, b.expected(node))
    return UNKNOWN


@HANDLERS.on("switch_expression")
def _switch(b: Builder, node: Node) -> int:
    subject, *arms = parts(node)
    value, results = b.visit(subject), []
    for pieces in filter(None, map(parts, arms)):
        with typed.scope(b):
            b.visit_expecting(pieces[0], value)
            results += [b.visit_expecting(piece, b.expected(node)) for piece in pieces[1:]][-1:]
    return typed.agreed(b, results)


@HANDLERS.on("foreach_statement")
def _for_each(b: Builder, node: Node) -> int:
    declared, left = declared_type(b, node.child_by_field_name("type")), node.child_by_field_name("left")
    element = b.member(b.visit_field(node, "right"), f.ELEMENT)
    with typed.scope(b):
        if left is not None and left.type == "declaration_expression":
            b.visit_expecting(left, element)
        elif left is not None:
            unpack(b, left, element if declared is None else declared)
        b.visit_field(node, "body")
    return UNKNOWN


@HANDLERS.on("query_expression")
def _query(b: Builder, node: Node) -> int:
    with typed.scope(b):
        values = [_query_clause(b, clause) for clause in parts(node)]
    return container(b, "IEnumerable", values[-1] if values else UNKNOWN)


def _query_clause(b: Builder, clause: Node) -> int:
    name, declared = clause.child_by_field_name("name"), clause.child_by_field_name("type")
    if clause.type == "identifier":
        unpack(b, clause, UNKNOWN)
        return UNKNOWN
    value = UNKNOWN
    for index, piece in enumerate([part for part in parts(clause) if part not in (name, declared)]):
        value = b.visit(piece)
        if index == 0 and name is not None:
            element = value if clause.type == "let_clause" else b.member(value, f.ELEMENT)
            unpack(b, name, element if declared is None else type_of(b, declared))
    return value if clause.type == "select_clause" else UNKNOWN

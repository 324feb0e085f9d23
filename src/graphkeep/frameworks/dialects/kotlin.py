"""Kotlin as terms, as far as annotations and constants need it."""

import re

from tree_sitter import Node

from graphkeep.frameworks.routing import dialect as shapes
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect, spelled
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.syntax import child_of_type, first_part, parts


def _marks(d: Dialect, node: Node) -> list[Term]:
    """The grammar may read the annotations of a class as an expression before it."""
    marks, stray = d.inside(child_of_type(node, "modifiers")), node.prev_named_sibling
    while stray is not None and stray.type == "annotated_expression" and len(parts(stray)) == 2:
        annotation, stray = parts(stray)
        given = [d.term(stray)] if stray.type == "parenthesized_expression" else []
        marks.append(shapes.call_of(mark, annotation, given) if (mark := d.term(annotation)).kind != t.CALL else mark)
    return marks


def _class(d: Dialect, node: Node) -> Term:
    return shapes.class_of(node, [], d.inside(child_of_type(node, "class_body")), _marks(d, node))


def _call(d: Dialect, node: Node) -> Term:
    return shapes.call_of(d.term(first_part(node)), node, d.inside(child_of_type(node, "value_arguments")))


def _argument(d: Dialect, node: Node) -> Term:
    value = shapes.last_part(d, node)
    return Term(t.PAIR, node, [value], name=spelled(first_part(node))) if child_of_type(node, "=") else value


def _member(d: Dialect, node: Node) -> Term:
    name = shapes.last_part(d, node)
    return Term(t.MEMBER, node, name=name.name, head=d.term(first_part(node)), at=name.at)


def _string(d: Dialect, node: Node) -> Term:
    """The grammar leaves `$name` as text."""
    pieces = re.split(r"(?<!\\)\$(\w+|\{[^}]*\})", spelled(node).strip('"'))
    inner = {spelled(part)[1:]: part for part in parts(node) if part.type == "interpolation"}
    items = []
    for index, piece in enumerate(pieces):
        if index % 2 == 0:
            items.append(Term(t.TEXT, node, name=piece))
        elif piece in inner:
            items.append(d.term(first_part(inner[piece])))
        else:
            items.append(Term(t.NAME, node, name=piece))
    return items[0] if len(items) == 1 else Term(t.SUM, node, items)


# graphkeep:ignore duplicate-code each grammar names a variable in its own way
def _property(d: Dialect, node: Node) -> Term:
    value = shapes.last_part(d, node) if child_of_type(node, "=") else ABSENT
    return Term(t.DECLARE, node, [value], head=d.term(first_part(child_of_type(node, "variable_declaration"))))


DIALECT = Dialect(
    {
        "identifier": shapes.name,
        "navigation_expression": _member,
        "constructor_invocation": _call,
        "value_argument": _argument,
        "collection_literal": shapes.holding(t.LIST),
        "string_literal": _string,
        "binary_expression": shapes.binary(plus="+"),
        "annotation user_type parenthesized_expression": shapes.last_part,
        "property_declaration": _property,
        "class_declaration object_declaration": _class,
        "function_declaration": lambda d, node: shapes.function(node, [], [], _marks(d, node)),
        "import annotated_expression": shapes.skipped,
    },
    sees_fields=True,
)

"""Kotlin's branches and loops, which have values and narrow the types of names."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING
from graphkeep.languages.kotlin.types import after, name_of, type_in, unpack, variable_in
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed import expressions as typed
from graphkeep.languages.typed import narrowing
from graphkeep.languages.typed.declarations import container

HANDLERS = Handlers()
HANDLERS.on("block")(typed.last_value)
HANDLERS.on("throw_expression")(typed.never)


@HANDLERS.on("return_expression")
def _return(b: Builder, node: Node) -> int:
    """In a lambda, only one with a label gives the lambda's value."""
    label = node.child_by_field_name("label")
    values = [b.visit_expecting(part, b.frame.expected_return) for part in parts(node) if part != label]
    b.frame.returns += values if label is not None else []
    return NOTHING


def _leaves(b: Builder, node: Node | None) -> bool:
    last = (parts(node) or [node])[-1] if node is not None and node.type == "block" else node
    return last is not None and b.source.startswith((b"return", b"throw", b"continue", b"break"), last.start_byte)


@HANDLERS.on("if_expression")
def _if(b: Builder, node: Node) -> int:
    condition, otherwise = node.child_by_field_name("condition"), after(node, "else")
    then = next((part for part in parts(node) if part not in (condition, otherwise)), None)
    b.visit(condition)
    return narrowing.branches(b, condition, then, otherwise, leaves=_leaves(b, then))


@HANDLERS.on("is_expression")
def _is(b: Builder, node: Node) -> int:
    left = node.child_by_field_name("left")
    tested = narrowing.narrowed(b, b.text(left), b.visit(left), b.visit_field(node, "right"))
    narrowing.note_test(b, node, tested, is_negated=child_of_type(node, "is") is None)
    return container(b, "Boolean")


@HANDLERS.on("when_expression")
def _when(b: Builder, node: Node) -> int:
    subject = child_of_type(node, "when_subject")
    variable, expression = variable_in(subject), next(reversed(parts(subject)), None)
    with typed.scope(b):
        value = b.visit(expression)
        if variable is not None:
            value = unpack(b, variable, value)
        name = name_of(b, variable) or b.text(expression)
        return typed.agreed(b, [_entry(b, entry, name, value) for entry in parts(node) if entry.type == "when_entry"])


def _entry(b: Builder, entry: Node, name: str, subject: int) -> int:
    conditions = [condition for condition in entry.children_by_field_name("condition") if condition.is_named]
    tested: narrowing.Tested = ()
    for condition in conditions:
        if condition.type == "type_test" and child_of_type(condition, "is") is not None:
            tested = narrowing.narrowed(b, name, subject, b.visit(type_in(condition)))
        else:
            b.visit(condition)
            tested = narrowing.shown_by(b, condition).if_true
    with typed.scope(b, tested if len(conditions) == 1 else ()):
        return [NOTHING, *[b.visit(part) for part in parts(entry) if part not in conditions]][-1]


@HANDLERS.on("for_statement")
def _for(b: Builder, node: Node) -> int:
    variable, items = variable_in(node), after(node, "in")
    element = b.member(b.visit(items), f.ELEMENT)
    with typed.scope(b):
        if variable is not None:
            unpack(b, variable, element)
        b.visit(after(node, ")"))
    return NOTHING


@HANDLERS.on("try_expression")
def _try(b: Builder, node: Node) -> int:
    values = [(part.type, b.visit(part)) for part in parts(node)]
    return typed.agreed(b, [value for kind, value in values if kind != "finally_block"])


@HANDLERS.on("catch_block")
def _catch(b: Builder, node: Node) -> int:
    with typed.scope(b, [(name_of(b, node), b.visit(type_in(node)))]):
        return b.visit(child_of_type(node, "block"))

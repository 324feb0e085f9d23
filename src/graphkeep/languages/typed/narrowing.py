"""A test of a name's type, which holds in the code that the test guards."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.typed.declarations import intersection
from graphkeep.languages.typed.expressions import agreed, scope

Tested = tuple[tuple[str, int], ...]


class Shown(NamedTuple):
    if_true: Tested = ()
    if_false: Tested = ()


class _Conditions(dict[int, Shown]):
    """By the id of the syntax node."""


def shown_by(b: Builder, condition: Node | None) -> Shown:
    """For a condition that has been walked."""
    while condition is not None and condition.type == "parenthesized_expression" and condition.named_child_count:
        condition = condition.named_children[-1]
    return b.state(_Conditions).get(condition.id, Shown()) if condition is not None else Shown()


def narrowed(b: Builder, name: str, value: int, tested: int) -> Tested:
    """The name keeps the members that it had."""
    return ((name, tested if value == UNKNOWN else intersection(b, [tested, value])),) if name.isidentifier() else ()


def note_test(b: Builder, node: Node, tested: Tested, *, is_negated: bool) -> None:
    b.state(_Conditions)[node.id] = Shown((), tested) if is_negated else Shown(tested)


def note_negation(b: Builder, node: Node, operand: Node | None) -> None:
    b.state(_Conditions)[node.id] = Shown(*reversed(shown_by(b, operand)))


def junction(b: Builder, node: Node, operands: Sequence[tuple[Node, Callable[[], int]]], *, is_and: bool) -> None:
    """Walk the operands of `&&` or `||`, each with what those before it have shown."""
    known: Tested = ()
    for operand, walk in operands:
        with scope(b, known):
            walk()
        if_true, if_false = shown_by(b, operand)
        known += if_true if is_and else if_false
    note_test(b, node, known, is_negated=not is_and)


def branches(b: Builder, condition: Node | None, then: Node | None, otherwise: Node | None, *, leaves: bool) -> int:
    """`leaves` says that the first branch never ends normally, so what it rules out holds after the `if`."""
    shown = shown_by(b, condition)
    with scope(b, shown.if_true):
        first = b.visit(then)
    with scope(b, shown.if_false):
        second = NOTHING if otherwise is None else b.visit(otherwise)
    for name, typed in shown.if_false if leaves else ():
        b.bind(name, typed, variable=True)
    return agreed(b, [first, second])

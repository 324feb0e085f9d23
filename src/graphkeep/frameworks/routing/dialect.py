"""How one language's syntax becomes terms: a table of node types, and the shapes that most grammars share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tree_sitter import Node

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import ABSENT, Term
from graphkeep.languages.builder import Builder
from graphkeep.languages.syntax import first_part, parts

Shape = Callable[["Dialect", Node], Term]


def spelled(node: Node | None) -> str:
    return (node.text or b"").decode() if node is not None else ""


@dataclass(frozen=True)
class Dialect:
    shapes: dict[str, Shape]  # several node types may share a key, with spaces between them
    assignment_declares: bool = False  # assigning to a new name makes it a variable of the function
    sees_fields: bool = False  # a method names its type's fields without a receiver
    has_extensions: bool = False  # what a method is called on may be its first parameter
    look_up: Callable[[Builder, str], int] | None = None  # for a name in syntax that the language passes over

    def __post_init__(self) -> None:
        self.shapes.update({kind: shape for kinds, shape in self.shapes.items() for kind in kinds.split()})

    def term(self, node: Node | None) -> Term:
        if node is None:
            return ABSENT
        return self.shapes.get(node.type, other)(self, node)

    def field(self, node: Node, name: str) -> Term:
        child = node.child_by_field_name(name)
        return ABSENT if child is None else self.shapes.get(child.type, other)(self, child)

    def inside(self, node: Node | None) -> list[Term]:
        return [self.shapes.get(part.type, other)(self, part) for part in parts(node)]


def other(d: Dialect, node: Node) -> Term:
    return Term(t.OTHER, node, d.inside(node)) if node.named_child_count else Term(t.OTHER, node, name=spelled(node))


def skipped(d: Dialect, node: Node) -> Term:
    return ABSENT


def name(d: Dialect, node: Node) -> Term:
    return Term(t.NAME, node, name=spelled(node), at=node)


def through(d: Dialect, node: Node) -> Term:
    """For a node that only wraps a value, such as parentheses or `await`."""
    return d.term(first_part(node))


def last_part(d: Dialect, node: Node) -> Term:
    return d.term(next(reversed(parts(node)), None))


def holding(kind: int) -> Shape:
    return lambda d, node: Term(kind, node, d.inside(node))


def member(owner_field: str, name_field: str) -> Shape:
    def shape(d: Dialect, node: Node) -> Term:
        at = node.child_by_field_name(name_field)
        return Term(t.MEMBER, node, name=spelled(at), head=d.field(node, owner_field), at=at)

    return shape


def call_of(callee: Term, node: Node, arguments: Sequence[Term] = ()) -> Term:
    return Term(t.CALL, node, arguments, name=callee.name if callee.kind != t.CALL else "", head=callee, at=callee.at)


def call(callee_field: str, arguments_field: str = "arguments") -> Shape:
    return lambda d, node: call_of(
        d.field(node, callee_field), node, d.inside(node.child_by_field_name(arguments_field))
    )


def as_mark(term: Term) -> Term:
    """A decorator without arguments counts as a call without any."""
    return term if term.kind == t.CALL or term.node is None else call_of(term, term.node)


def pair(key_field: str, value_field: str) -> Shape:
    def shape(d: Dialect, node: Node) -> Term:
        key = d.field(node, key_field)
        is_literal = key.kind in (t.NAME, t.TEXT) or not key.children()
        return Term(t.PAIR, node, [d.field(node, value_field)], name=key.name if is_literal else "")

    return shape


def string(*interpolations: str, delimiters: tuple[str, ...] = ()) -> Shape:
    def shape(d: Dialect, node: Node) -> Term:
        pieces = [part for part in node.named_children if part.type not in delimiters]
        if not any(piece.type in interpolations for piece in pieces):
            return Term(t.TEXT, node, name="".join(map(spelled, pieces)))
        items = [
            _interpolated(d, piece) if piece.type in interpolations else Term(t.TEXT, piece, name=spelled(piece))
            for piece in pieces
        ]
        return Term(t.SUM, node, items)

    return shape


def _interpolated(d: Dialect, piece: Node) -> Term:
    """Some grammars wrap the expression, and some give its braces nodes of their own."""
    inner = [part for part in parts(piece) if not part.type.endswith("brace")]
    return d.term(piece if piece.type in d.shapes or not inner else inner[0])


def choice(*positions: int) -> Shape:
    """A conditional expression counts as a list of the values at these positions."""
    return lambda d, node: Term(t.LIST, node, [d.term(p) for i, p in enumerate(parts(node)) if i in positions])


def binary(plus: str, either: str = "") -> Shape:
    """Takes the operators that join, and those that fall back on their right side."""
    kinds = dict.fromkeys(either.split(), t.EITHER) | dict.fromkeys(plus.split(), t.SUM)

    def shape(d: Dialect, node: Node) -> Term:
        operator = next((spelled(child) for child in node.children if not child.is_named), "")
        return Term(kinds.get(operator, t.OTHER), node, d.inside(node))

    return shape


def binding(kind: int, target_field: str, value_field: str) -> Shape:
    def shape(d: Dialect, node: Node) -> Term:
        typed = spelled(node.child_by_field_name("type"))
        return Term(kind, node, [d.field(node, value_field)], head=d.field(node, target_field), typed=typed)

    return shape


def parameter(node: Node, named_by: Node | None, typed: Node | None = None) -> Term:
    return Term(t.PARAMETER, node, name=spelled(named_by), typed=spelled(typed or node.child_by_field_name("type")))


def function(node: Node, parameters: Sequence[Term], body: Sequence[Term], marks: Sequence[Term] = ()) -> Term:
    at = node.child_by_field_name("name")
    return marked(Term(t.FUNCTION, node, body, name=spelled(at), at=at, parameters=parameters), marks)


def class_of(node: Node, bases: Sequence[Term], members: Sequence[Term], marks: Sequence[Term] = ()) -> Term:
    at = node.child_by_field_name("name")
    return marked(Term(t.CLASS, node, members, name=spelled(at), at=at, head=Term(t.LIST, node, bases)), marks)


def marked(term: Term, marks: Sequence[Term]) -> Term:
    if term:
        term.marks = (*term.marks, *map(as_mark, marks))
    return term


def returning(value: Term) -> Term:
    """For a body that is one expression, or ends in one."""
    return Term(t.RETURN, value.node, [value]) if value else ABSENT


def loop(node: Node, variable: Node | None, over: Term, body: Sequence[Term]) -> Term:
    return Term(t.LOOP, node, body, head=over, parameters=[parameter(variable, variable)] if variable else [])

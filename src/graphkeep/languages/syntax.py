"""Small things that every language's handlers need from a syntax tree."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from tree_sitter import Node

from graphkeep.languages.builder import Builder, Handler
from graphkeep.languages.facts import NOTHING, UNKNOWN, Super
from graphkeep.languages.scopes import BLOCK

AnyHandler = TypeVar("AnyHandler", bound=Handler)

SAMPLED_ITEMS = 4
COMMENT_MARKS = re.compile(r"^[ \t]*(?:/\*+|\*+/|\*|//+|#+|--+) ?|\*+/\s*$", re.MULTILINE)
PREAMBLE = ("comment", "decorator", "annotation")  # the ends of the types of nodes that lead up to a declaration


class Handlers(dict[str, Handler]):
    """A language's handlers by node type. A node without one has its children visited."""

    def on(self, *types: str) -> Callable[[AnyHandler], AnyHandler]:
        def register(handler: AnyHandler) -> AnyHandler:
            self.update(dict.fromkeys(types, handler))
            return handler

        return register

    def constant(self, node: int, *types: str) -> None:
        self.on(*types)(lambda _builder, _node: node)


def parts(node: Node | None) -> list[Node]:
    """The named children that are not comments."""
    if node is None or not (count := node.named_child_count):
        return []
    children = node.named_children if count > 1 else [node.named_child(0)]
    for child in children:
        if child.is_extra:
            return [part for part in children if not part.is_extra or part.is_error]
    return children


def first_part(node: Node | None) -> Node | None:
    first = node.named_child(0) if node is not None and node.named_child_count else None
    return first if first is None or not first.is_extra else next(iter(parts(node)), None)


def child_of_type(node: Node, kind: str) -> Node | None:
    for child in node.children:
        if child.type == kind:
            return child
    return None


def nodes_around(node: Node) -> Iterator[Node]:
    """The innermost first."""
    while (parent := node.parent) is not None:
        yield (node := parent)


def enclosing(node: Node, *types: str) -> Node | None:
    return next((outer for outer in nodes_around(node) if outer.type in types), None)


def inner_value(b: Builder, node: Node) -> int:
    """The handler for a node that only wraps another, such as parentheses."""
    value = NOTHING
    for child in parts(node):
        value = b.visit(child)
    return value


def first_value(b: Builder, node: Node) -> int:
    """The handler for a node that has the value of its first part."""
    values = [b.visit(part) for part in parts(node)]
    return values[0] if values else UNKNOWN


def base_receiver(b: Builder, _node: Node) -> int:
    """The handler for `super`."""
    return b.add(Super(b.frame.owner.key)) if b.frame.owner else UNKNOWN


def type_arguments(b: Builder, node: Node) -> tuple[int, ...]:
    """For a grammar that has them in a field of that name."""
    return tuple([b.visit(argument) for argument in parts(node.child_by_field_name("type_arguments"))])


def note_strings(b: Builder, node: Node | None) -> None:
    """For the strings in a part of the code that is not visited."""
    if node is not None and node.type == "string":
        b.strings.append(node)
    else:
        for part in parts(node):
            note_strings(b, part)


def element_of(b: Builder, items: list[int]) -> int:
    """What a literal holds. A long one is judged by its first item, and may hold anything else."""
    return b.either(items if 0 < len(items) <= SAMPLED_ITEMS else [*items[:1], UNKNOWN])


def block(b: Builder, node: Node) -> int:
    """The handler for a node that is a scope of its own."""
    b.push_scope(BLOCK)
    b.visit_children(node)
    b.pop_scope()
    return UNKNOWN


def comment_above(b: Builder, node: Node) -> tuple[Node, str]:
    """Where the comment that touches a declaration starts, and its text."""
    first = node
    comments: list[str] = []
    while (previous := first.prev_named_sibling) is not None and previous.type.endswith(PREAMBLE):
        line_start = previous.start_byte - previous.start_point[1]
        # Some styles leave a blank line after a doc comment, but one that opens the file is about the file.
        is_doc = not comments and previous.start_byte > 0 and b.source.startswith(b"/**", previous.start_byte)
        gap = first.start_point[0] - previous.end_point[0]
        if gap > (2 if is_doc else 1) or b.source[line_start : previous.start_byte].strip():
            break
        first = previous
        if previous.type.endswith("comment"):
            comments.append(b.text(previous))
    return first, COMMENT_MARKS.sub("", "\n".join(reversed(comments))).strip() if comments else ""

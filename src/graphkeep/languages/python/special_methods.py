"""The special methods that Python's operators, statements and built-in functions run."""

from tree_sitter import Node

from graphkeep.core.model import NO_COLUMN
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder

# Each lists the methods that Python tries in turn.
ITERATING, ITERATING_ASYNC = "__iter__ __getitem__", "__aiter__"
FORMATTING, AS_TEXT = "__format__ __str__ __repr__", "__str__ __repr__"
GETTING_ITEM, SETTING_ITEM, DELETING_ITEM = "__getitem__", "__setitem__", "__delitem__"
CONTAINING = "__contains__ __iter__"
CONVERSIONS = {"!s": AS_TEXT, "!r": "__repr__", "!a": "__repr__"}
ARITHMETIC = {
    "+": "add",
    "-": "sub",
    "*": "mul",
    "/": "truediv",
    "//": "floordiv",
    "%": "mod",
    "**": "pow",
    "@": "matmul",
    "&": "and",
    "|": "or",
    "^": "xor",
    "<<": "lshift",
    ">>": "rshift",
}
UNARY = {"-": "__neg__", "+": "__pos__", "~": "__invert__"}
COMPARISONS = {"==": "__eq__", "!=": "__ne__ __eq__", "<": "__lt__", "<=": "__le__", ">": "__gt__", ">=": "__ge__"}
# What these run on their first argument.
BUILT_INS = {
    **{name: f"__{name}__" for name in "len repr hash abs next int float bytes round reversed".split()},
    **dict.fromkeys("iter list tuple set frozenset sorted enumerate zip sum any all".split(), ITERATING),
    **dict.fromkeys(("str", "print"), AS_TEXT),
    "format": FORMATTING,
    "bool": "__bool__ __len__",
}


class Operations(list[f.Site]):
    """They join the other sites after the walk, since handlers take the last of those for the name just read."""

    last_subscript = 0


def operate(b: Builder, operand: int, methods: str, at: Node) -> None:
    if operand > f.PRIMITIVE:
        b.state(Operations).append(
            f.Site(f.OPERATES, operand, b.frame.source, at.start_point[0] + 1, NO_COLUMN, methods)
        )


def iterate(b: Builder, iterable: int, loop: Node) -> int:
    """Gives the element."""
    is_async = b.source.startswith(b"async", loop.start_byte)
    operate(b, iterable, ITERATING_ASYNC if is_async else ITERATING, loop)
    return b.member(iterable, f.ELEMENT)


def change_item(b: Builder, subscript: Node, methods: str) -> None:
    """The subscript that was just visited is set or deleted, and not read."""
    operations = b.state(Operations)
    if operations and operations.last_subscript == subscript.id:
        operations[-1].name = methods


def get_item(b: Builder, owner: int, subscript: Node) -> None:
    if owner > f.PRIMITIVE:
        operate(b, owner, GETTING_ITEM, subscript)
        b.state(Operations).last_subscript = subscript.id

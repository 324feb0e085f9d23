"""Code as a tree of the few shapes that routes are declared with, whatever the language."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec import Struct
from tree_sitter import Node

(
    OTHER,
    NAME,
    MEMBER,  # of `head`
    CALL,  # of `head`; `name` is the name that is called
    TEXT,  # `name` is the string
    SUM,  # of strings or lists
    EITHER,  # the last item is the default
    LIST,
    SPREAD,
    PAIR,  # moves into `named` of the term around it
    MAP,
    ELEMENT,  # markup: `head` is the tag, `named` the attributes
    FUNCTION,
    PARAMETER,
    CLASS,  # `head` is a list of its bases
    DECLARE,  # `head` is the target, and the value is the only item
    ASSIGN,
    EXTEND,  # as with `+=`
    RETURN,
    LOOP,  # its one parameter goes over `head`
    BLOCK,
) = range(21)

BINDINGS = (DECLARE, ASSIGN, EXTEND)


_BECOMES_ABSENT: Any = None


class Term(Struct, eq=False):
    """A file has thousands, most of them leaves, so the empty parts are shared: replace a part, never add to it."""

    kind: int
    node: Node | None
    items: Sequence["Term"] = ()
    name: str = ""
    head: "Term" = _BECOMES_ABSENT
    at: Node | None = None  # where its name is spelled
    typed: str = ""  # the declared type, as written
    parameters: Sequence["Term"] = ()
    marks: Sequence["Term"] = ()  # decorators, annotations or attributes, each a call
    named: Mapping[str, "Term"] = MappingProxyType({})
    parent: "Term" = _BECOMES_ABSENT

    def __post_init__(self) -> None:
        self.parent = self if self.node is None else ABSENT
        if self.head is None:
            self.head = self.parent
        for item in self.items:
            if item.kind == PAIR or item.node is None:
                self._sort_items()
                break

    def _sort_items(self) -> None:
        items, named = [], {}
        for item in self.items:
            if item.kind == PAIR and item.name and item.name not in named:
                named[item.name] = item.item(0)
            elif item.node is not None:
                items.append(item)
        self.items, self.named = items, named

    def __repr__(self) -> str:
        return f"Term({self.kind}, {self.name!r}, line {self.line})"

    def __bool__(self) -> bool:
        return self.node is not None

    @property
    def start(self) -> int:
        return self.node.start_byte if self.node else 0

    @property
    def end(self) -> int:
        return self.node.end_byte if self.node else 0

    @property
    def line(self) -> int:
        node = self.at or self.node
        return node.start_point[0] + 1 if node else 1

    @property
    def end_line(self) -> int:
        return self.node.end_point[0] + 1 if self.node else 1

    @property
    def receiver(self) -> "Term":
        """What a method is called on."""
        return self.head.head if self.kind == CALL and self.head.kind == MEMBER else ABSENT

    @property
    def next_call(self) -> "Term":
        """The call that is made on this term's value, further along a chain."""
        above = self.parent.parent
        return above if above.receiver is self else ABSENT

    @property
    def decorated(self) -> "Term":
        """What a call decorates, as a mark or as in `route("/")(view)`."""
        if self in self.parent.marks:
            return self.parent
        return self.parent.item(0) if self.parent.kind == CALL and self.parent.head is self else ABSENT

    def item(self, index: int, *names: str) -> "Term":
        """An argument or entry, given by one of its names or else by position."""
        if names and self.named and (given := self.get(*names)):
            return given
        return self.items[index] if -len(self.items) <= index < len(self.items) else ABSENT

    def get(self, *names: str) -> "Term":
        return next((self.named[name] for name in names if name in self.named), ABSENT)

    def mark(self, *names: str) -> "Term":
        return next((mark for mark in self.marks if mark.name in names), ABSENT)

    def children(self) -> list["Term"]:
        head = () if self.head.node is None else (self.head,)
        return [*self.marks, *head, *self.parameters, *self.items, *self.named.values()]

    def around(self) -> Iterator["Term"]:
        term = self.parent
        while term.node is not None:
            yield term
            term = term.parent

    def enclosing(self, *kinds: int) -> "Term":
        term = self.parent
        while term.node is not None and term.kind not in kinds:
            term = term.parent
        return term

    def chain(self) -> list["Term"]:
        """The calls of `a.b().c()`, first to last, given any one of them."""
        call = self
        while call.receiver.kind == CALL:
            call = call.receiver
        calls = [call]
        while call := call.next_call:
            calls.append(call)
        return calls

    def walk(self) -> list["Term"]:
        """This term and all within it, outer ones first. It also tells each one its parent."""
        found: list[Term] = []
        self._gather(self.parent, found)
        return found

    def _gather(self, parent: "Term", found: list["Term"]) -> None:
        if self.node is None:
            return
        self.parent = parent
        found.append(self)
        if self.marks or self.parameters or self.named:
            children: Sequence[Term] = self.children()
        else:
            children = self.items if self.head is ABSENT else (self.head, *self.items)
        for child in children:
            child._gather(self, found)


ABSENT: Term = Term(OTHER, None)

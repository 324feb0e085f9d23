"""Code as a tree of the few shapes that routes are declared with, whatever the language."""

from collections.abc import Iterable, Iterator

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


class Term:
    __slots__ = ("at", "head", "items", "kind", "marks", "name", "named", "node", "parameters", "parent", "typed")

    def __init__(
        self,
        kind: int,
        node: Node | None,
        items: Iterable["Term"] = (),
        *,
        name: str = "",
        head: "Term | None" = None,
        at: Node | None = None,
        typed: str = "",
        parameters: Iterable["Term"] = (),
    ) -> None:
        self.kind, self.node, self.name = kind, node, name
        self.at = at  # where its name is spelled
        self.typed = typed  # the declared type, as written
        self.parent: Term = self if node is None else ABSENT
        self.head: Term = self.parent if node is None or head is None else head or ABSENT
        self.parameters = list(parameters)
        self.marks: list[Term] = []  # decorators, annotations or attributes, each a call
        self.items: list[Term] = []
        self.named: dict[str, Term] = {}
        for item in items:
            if item.kind == PAIR and item.name and item.name not in self.named:
                self.named[item.name] = item.item(0)
            elif item.node is not None:
                self.items.append(item)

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
        return self.get(*names) or (self.items[index] if -len(self.items) <= index < len(self.items) else ABSENT)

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
        for term in self.around():
            if term.kind in kinds:
                return term
        return ABSENT

    def chain(self) -> list["Term"]:
        """The calls of `a.b().c()`, first to last, given any one of them."""
        call = self
        while call.receiver.kind == CALL:
            call = call.receiver
        calls = [call]
        while call := call.next_call:
            calls.append(call)
        return calls

    def walk(self) -> Iterator["Term"]:
        """This term and all within it, outer ones first. It also tells each one its parent."""
        waiting = [self]
        while waiting:
            yield (term := waiting.pop())
            for child in reversed(term.children()):
                if child.node is not None:
                    child.parent = term
                    waiting.append(child)


ABSENT: Term = Term(OTHER, None)

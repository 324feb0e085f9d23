"""The code that may be a step in a chain, and the calls between such steps."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import NamedTuple

from graphkeep.context.chains.subject import Found
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import ASCII_PART

# The verbs of the functions that send something, and with them those that write or run something.
SENDS = frozenset("send publish deliver notify dispatch emit enqueue".split())
EFFECTS = SENDS.union(
    "save store persist insert create update upsert delete remove destroy write commit execute perform".split()
)
# Those of the functions that only look something up, or make a value.
LOOKUPS = frozenset("get is has can should new find list count to as with format init clone copy".split())


class Call(NamedTuple):
    line: int  # in the caller
    is_sure: bool = True
    carrier: str = ""
    is_passed: bool = False  # the function is handed to something that may call it


class Step:
    """A function, a template, or a handler that is written in place and so is only some lines of a symbol."""

    interest = 0.0  # how much it has of the question by itself, up to 1
    gain = 0.0  # what it adds to a chain
    fame = 0.0  # how widely a relevant function is used, by tests too, up to 1
    title = ""  # of a handler that is written in place
    route = ""  # the method and pattern that it serves
    is_declaration = False  # it only stands for the members that override it
    has_callees = has_callers = False  # all of them have been read

    def __init__(self, symbol: Symbol, found: Found, relevance: float) -> None:
        self.symbol, self.id, self.found = symbol, symbol.id, found
        self.relevance = relevance  # by the search, where the best has 1
        verb = verb_of(symbol.name)
        self.is_effect, self.is_sender, self.is_lookup = verb in EFFECTS, verb in SENDS, verb in LOOKUPS
        self.calls: dict[Step, Call] = {}
        self.callers: dict[Step, Call] = {}

    @property
    def name(self) -> str:
        """A file has none."""
        return self.title or self.symbol.qualified_name

    @property
    def is_handler(self) -> bool:
        return bool(self.route or self.title)

    @property
    def size(self) -> int:
        return self.symbol.end_line - self.symbol.line + 1

    @property
    def may_be_declaration(self) -> bool:
        """As an interface's method is, which has no body."""
        return self.symbol.line == self.symbol.end_line and self.symbol.kind == SymbolKind.METHOD and not self.title

    def add_call(self, callee: "Step", call: Call) -> None:
        """Of several, the one that says most stays."""
        known = self.calls.get(callee)
        if callee is not self and (known is None or _rank(call) > _rank(known)):
            self.calls[callee] = callee.callers[self] = call

    def drop_call(self, callee: "Step") -> None:
        del self.calls[callee], callee.callers[self]


def verb_of(name: str) -> str:
    first = ASCII_PART.search(name)
    return first[0].lower() if first else ""


def found_on(steps: Iterable[Step]) -> Found:
    return reduce(or_, (step.found for step in steps), 0)


def _rank(call: Call) -> tuple[bool, bool, bool]:
    return call.is_sure, not call.is_passed, bool(call.carrier)

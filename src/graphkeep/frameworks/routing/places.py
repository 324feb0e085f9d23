"""The places that a term's value may come from, and the flows that carry routers in and out of the file."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import SymbolKind
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.model import Flow, Ref
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages.facts import UNKNOWN, qualified_name

T = TypeVar("T")

# Marks the parameter of an extension method that takes what the method is called on.
RECEIVER = "this"

# A term, or places that are already worked out.
Where = Term | Ref | list[Ref]


class Numbered(dict[T, int]):
    """A table that gives each new entry the next position."""

    def __missing__(self, entry: T) -> int:
        self[entry] = len(self)
        return self[entry]


def named(place: str) -> Ref:
    return Ref(UNKNOWN, place)


class Places:
    def __init__(self, code: Code) -> None:
        self._code = code
        self.table: Numbered[tuple[Ref, ...]] = Numbered({(named(""),): m.TOP})
        self.flows: dict[Flow, None] = {}
        self._expressions: Numbered[tuple[Term, ...]] = Numbered()
        self._are_passed = False

    def index(self, where: Where) -> int:
        if isinstance(where, Ref):
            return self.table[(where,)]
        refs = self.of(where) if isinstance(where, Term) else where
        return self.table[tuple(dict.fromkeys(refs))]

    def flow(self, source: Where, target: Where, how: int = m.PLAIN, call: str = "", framework: str = "") -> None:
        self.flows[Flow(self.index(source), self.index(target), how, call, framework)] = None

    def own(self, term: Term) -> Ref:
        """The place of an expression itself. It is counted, so that moving code changes no name."""
        assumed = self._code.variables.assumed
        rows = [row for variable, row in assumed.items() if variable.parent in term.around()]
        return named(f"{self._code.file.path}#{self._expressions[term, *rows]}")

    def of(self, term: Term) -> list[Ref]:
        found: list[Ref] = []
        waiting, seen = [term], set()
        while waiting:
            if (current := waiting.pop()) not in seen:
                seen.add(current)
                refs, sources = self._step(current)
                found += refs
                waiting += reversed(sources)
        return found

    def _step(self, term: Term) -> tuple[list[Ref], Sequence[Term]]:
        """The places that a term is, and the terms that it takes its value from."""
        code = self._code
        if term.kind in (t.LIST, t.SUM, t.EITHER, t.SPREAD):
            return [], term.items
        if term.kind in t.BINDINGS:
            return self._target(term) if not term.items or term.typed else [], term.items
        if term.kind == t.PARAMETER:
            if term.parent.kind == t.LOOP:
                return [], [code.variables.assumed.get(term, term.parent.head)]
            return self._parameter(term), []
        if term.kind == t.NAME and (bindings := code.variables.bindings(term)):
            return [], bindings
        if term.kind == t.MEMBER and (entry := code.literal(term)) is not term:
            return [], [entry]
        return self._origin(term), []

    def _origin(self, term: Term) -> list[Ref]:
        """The places of a term that takes its value from no other term of the file."""
        code = self._code
        if term.kind in (t.MAP, t.ELEMENT):
            return [self.own(term)]
        if term.kind == t.CALL:
            own = self.own(term)
            if callee := code.node(term.head):
                self.flow(Ref(callee, m.RETURNED), own, m.RESULT, own.suffix)
                return [own]
            # A call that loads a module stands for what that module exports.
            loaded = code.node(term)
            return [own, Ref(loaded)] if loaded else [own]
        node = code.node(term) if term.kind in (t.NAME, t.MEMBER, t.CLASS, t.FUNCTION) else UNKNOWN
        return [Ref(node)] if node else []

    def _parameter(self, parameter: Term) -> list[Ref]:
        definition = self._code.definition(function := parameter.parent)
        if definition is None:
            return [self.own(parameter)]
        name = qualified_name(definition.key)
        called = name.rpartition(".")[0] if definition.kind == SymbolKind.CONSTRUCTOR else name
        given = [each for each in function.parameters if not each.mark(RECEIVER)]
        keys: Iterable[int | str] = (given.index(parameter) if parameter in given else RECEIVER, parameter.name)
        own = self.own(parameter)
        self.flow([named(symbol_id(self._code.file.path, called) + m.parameter_suffix(key)) for key in keys], own)
        return [own]

    def _target(self, binding: Term) -> list[Ref]:
        """Where other files can read what is assigned."""
        code, target = self._code, binding.head
        if name := self.name_of(binding):
            return [named(symbol_id(code.file.path, name))]
        is_local = target.kind == t.NAME and (binding.kind == t.DECLARE or code.variables.bindings(target))
        if is_local and (first := next(iter(code.variables.bindings(target)), binding)).kind != t.PARAMETER:
            return self._target(first) if binding.kind != t.DECLARE and first.start < binding.start else []
        return [Ref(node)] if not is_local and (node := code.node(target)) else []

    def name_of(self, binding: Term) -> str:
        """The qualified name of a variable at the top of the file or of a class."""
        scope, file = binding.enclosing(t.FUNCTION, t.CLASS), self._code.file
        for node in (binding.node, binding.head.node):
            if node is not None and (definition := file.declared_by(node)) and definition.kind == SymbolKind.VARIABLE:
                return qualified_name(definition.key)
        if scope.kind == t.FUNCTION or binding.head.kind != t.NAME:
            return ""
        return f"{file.symbol_around(scope.node)}.{binding.head.name}" if scope else binding.head.name

    def pass_on(self) -> None:
        """Record each way in which a value leaves the code that made it."""
        if self._are_passed:
            return
        self._are_passed = True
        code = self._code
        for binding in code.all(*t.BINDINGS):
            if _may_be_router(binding.item(0)) and (target := self._target(binding)):
                self.flow(binding.item(0), target)
        for statement in code.all(t.RETURN):
            function = statement.enclosing(t.FUNCTION)
            if _may_be_router(statement.item(0)) and (definition := code.definition(function)):
                self.flow(statement.item(0), Ref(code.file.defined(definition), m.RETURNED))
        for term in code.all(t.CALL, t.MAP):
            if callee := code.node(term.head):
                self._pass_arguments(term, callee)

    def _pass_arguments(self, call: Term, callee: int) -> None:
        arguments: list[tuple[int | str, Term]] = [*enumerate(call.items), *call.named.items()]
        arguments += [(RECEIVER, call.receiver)] if self._code.dialect.has_extensions else []
        for key, argument in arguments:
            if not _may_be_router(argument) or argument.kind == t.MAP:
                continue
            if call.kind == t.MAP:
                self.flow(argument, Ref(callee, f".{key}"))
            else:
                self.flow(argument, Ref(callee, m.parameter_suffix(key)), m.ARGUMENT, self.own(call).suffix)


def _may_be_router(term: Term) -> bool:
    return term.kind in (t.NAME, t.MEMBER, t.CALL, t.LIST, t.SUM, t.EITHER, t.MAP, t.ELEMENT, *t.BINDINGS)

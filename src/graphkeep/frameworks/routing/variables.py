"""Which values a name may hold within its own file. The linker is asked only about the names that are left."""

from collections import defaultdict

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect
from graphkeep.frameworks.routing.terms import Term

MAX_ALIASES = 12


class Variables:
    def __init__(self, terms: list[Term], dialect: Dialect) -> None:
        self._dialect = dialect
        self._top = terms[0]
        self._bindings: dict[tuple[Term, str], list[Term]] = defaultdict(list)  # by scope and name
        self._reaching: dict[Term, list[Term]] = {}
        self.assumed: dict[Term, Term] = {}  # the item that a loop's variable stands for just now
        for term in terms:
            if term.kind == t.PARAMETER:
                self._bindings[term.parent, term.name].append(term)
            elif term.kind in t.BINDINGS and term.head.kind == t.NAME and (scope := self._scope_bound_in(term)):
                self._bindings[scope, term.head.name].append(term)

    def _scope_bound_in(self, binding: Term) -> Term:
        if binding.kind == t.DECLARE:
            return binding.enclosing(t.BLOCK, t.FUNCTION, t.CLASS) or self._top
        if self._dialect.assignment_declares:
            return binding.enclosing(t.FUNCTION, t.CLASS) or self._top
        return next((scope for scope in binding.around() if (scope, binding.head.name) in self._bindings), t.ABSENT)

    def bindings(self, use: Term) -> list[Term]:
        """The parameters and assignments that reach a name."""
        if use not in self._reaching:
            self._reaching[use] = self._find_bindings(use)
        return self._reaching[use]

    def _find_bindings(self, use: Term) -> list[Term]:
        runs_later = False
        inner = use
        for scope in use.around():
            is_hidden = inner in scope.marks or (scope.kind == t.CLASS and runs_later and not self._dialect.sees_fields)
            found = [] if is_hidden else self._bindings.get((scope, use.name), [])
            if found := found if not found or runs_later or scope.kind == t.CLASS else _reaching(found, use):
                return found
            runs_later = runs_later or (scope.kind == t.FUNCTION and not is_hidden)
            inner = scope
        return []

    def literal(self, term: Term) -> Term:
        """The one value behind a name or behind an entry of a literal, or else the term itself."""
        for _ in range(MAX_ALIASES):
            if term.kind in t.BINDINGS:
                value = term.item(0)
            elif term.kind == t.MEMBER:
                owner = self.literal(term.head) if term.head.kind in (t.NAME, t.MEMBER) else term.head
                value = owner.get(term.name) if owner.kind == t.MAP else t.ABSENT
            elif term.kind == t.NAME:
                given = [b for b in self.bindings(term) if b.kind == t.PARAMETER or b.items]
                value = self.assumed.get(given[0], given[0].item(0)) if len(given) == 1 else t.ABSENT
            else:
                break
            if not value or (value.start <= term.start < value.end and term.kind not in t.BINDINGS):
                break
            term = value
        return term

    def elements(self, term: Term, depth: int = 0) -> list[Term]:
        """The items of a list, or else the one value."""
        listed = self.literal(term.item(0) if term.kind == t.SPREAD else term)
        if listed.kind != t.LIST or depth > MAX_ALIASES:
            return [term] if term else []
        return [element for item in listed.items for element in self.elements(item, depth + 1)]


def _reaching(bindings: list[Term], use: Term) -> list[Term]:
    """Going back from the use, up to the first binding that must have run."""
    around = set(use.around())
    found = []
    for binding in reversed(bindings):
        if binding.end <= use.start:
            found.append(binding)
            if binding.kind != t.EXTEND and (binding.enclosing(t.BLOCK, t.FUNCTION) or use.parent) in around:
                break
    return found[::-1]

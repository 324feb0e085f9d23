"""One file as the readers of routes see it: its terms, and what they stand for in the facts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module

from graphkeep import languages
from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.urls import HOLE, choices
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.dialect import Dialect
from graphkeep.frameworks.routing.strings import Strings
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import Parts as Parts
from graphkeep.frameworks.routing.variables import MAX_ALIASES, Variables
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN


class Code:
    def __init__(self, file: TracedFile) -> None:
        self.file = file
        dialect: Dialect = import_module(f"graphkeep.frameworks.dialects.{languages.family_of(file.path)}").DIALECT
        self.dialect = dialect
        self.top = Term(t.BLOCK, file.root, [dialect.term(node) for node in file.top_level])
        self._terms = self.top.walk()
        self.variables = Variables(self._terms, dialect)
        self._by_kind: dict[int, list[Term]] = defaultdict(list)
        for term in self._terms:
            self._by_kind[term.kind].append(term)
        self._returned: dict[Term, list[Term]] | None = None

    def close(self) -> None:
        """Without their parents the terms are in no cycle, and are freed at half the cost."""
        for term in self._terms:
            term.parent = t.ABSENT

    def all(self, *kinds: int) -> list[Term]:
        return [term for kind in kinds for term in self._by_kind[kind]]

    def calls(self, *names: str) -> Iterator[Term]:
        """A call in a loop over a literal table comes once for each row, with the variable standing for that row."""
        for call in self._by_kind[t.CALL]:
            if call.name in names:
                loop = call.enclosing(t.LOOP)
                yield from (call for _ in self.rows(loop if call.start >= loop.head.end else t.ABSENT))

    def rows(self, loop: Term) -> Iterator[None]:
        """Lets a loop's variable stand for each row of its literal table in turn. Any other loop has one turn."""
        rows = self.variables.elements(loop.head) if loop.parameters else []
        if rows in ([], [loop.head]):
            yield
            return
        for row in rows:
            self.variables.assumed[loop.parameters[0]] = row
            yield
        self.variables.assumed.pop(loop.parameters[0], None)

    def library_calls(self, pattern: str) -> list[Term]:
        return [call for call in self._by_kind[t.CALL] if self.is_library(call, pattern)]

    def is_library(self, term: Term, pattern: str) -> bool:
        """Whether the imported name that is read or called, such as `flask.Flask`, matches whatever its alias."""
        callee = term.head if term.kind in (t.CALL, t.ELEMENT) else term
        return re.fullmatch(pattern, self._imported_name(self.node(callee)).removesuffix(".default")) is not None

    def _imported_name(self, index: int, depth: int = 0) -> str:
        match self.file.nodes[index] if depth < MAX_ALIASES else None:
            case f.Imported(specifier=specifier, name=name):
                return f"{specifier}.{name}" if name not in ("", "default") else specifier
            case f.Free(name=name):
                return name
            case f.Member(owner=owner, name=name):
                return (above := self._imported_name(owner, depth + 1)) and f"{above}.{name}"
            case f.Either(options=options):
                return self._imported_name(options[0], depth + 1)
            case f.Defined(key=key) if (definition := self.file.facts.definitions[key]).kind == SymbolKind.VARIABLE:
                return self._imported_name(definition.value, depth + 1)
        return ""

    def node(self, term: Term) -> int:
        """The term's node in the facts."""
        if definition := self.definition(term):
            return self.file.defined(definition)
        found = self.file.value_at(term.node) or (self.file.value_at(term.at) if term.kind != t.CALL else UNKNOWN)
        if not found and term.kind == t.NAME and self.dialect.look_up and not self.variables.bindings(term):
            return self.dialect.look_up(self.file, term.name)
        return found or (self.member(term.head, term.name) if term.kind == t.MEMBER else UNKNOWN)

    def member(self, owner: Term, name: str) -> int:
        return self.file.member(self.node(owner), name)

    def definition(self, term: Term) -> f.Definition | None:
        """Of a function or class, which may take its name from the variable or entry that it is given to."""
        if term.kind not in (t.FUNCTION, t.CLASS):
            return None
        node = term.node
        last = term.parent.node if term.parent.kind in (*t.BINDINGS, t.MAP) else node
        while node is not None:
            if definition := self.file.declared_by(node):
                return definition
            node = node.parent if node != last else None
        return None

    def id_of(self, term: Term) -> SymbolId:
        """The symbol that a term is, or else the nearest one around it."""
        return symbol_id(self.file.path, self.file.symbol_around(term.node))

    def literal(self, term: Term) -> Term:
        return self.variables.literal(term)

    def elements(self, *terms: Term) -> list[Term]:
        return [element for term in terms for element in self.variables.elements(term)]

    def parts(self, term: Term) -> Parts:
        """A string, in pieces that are known here and pieces that the linker may know."""
        return (term.name,) if term.kind == t.TEXT else Strings(self).parts(term)

    def returned(self, function: Term) -> list[Term]:
        if self._returned is None:
            self._returned = defaultdict(list)
            for statement in self._by_kind[t.RETURN]:
                self._returned[statement.enclosing(t.FUNCTION)] += statement.items[:1]
        return self._returned[function]

    def string(self, term: Term) -> str:
        """With a hole for each piece that this file does not settle."""
        return choices("".join(part if isinstance(part, str) else HOLE for part in self.parts(term)))[-1]

    def words(self, *terms: Term) -> list[str]:
        """One or several strings or names of constants, such as the methods of a route."""
        return [self.literal(element).name for element in self.elements(*terms)]


def code_of(file: TracedFile) -> Code:
    """Made once for all readers of a file."""
    if file.code is None:
        file.code = Code(file)
    code: Code = file.code
    return code

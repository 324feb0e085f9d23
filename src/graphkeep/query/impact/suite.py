"""Which of a repository's test code is a test, and which tests a class or a file stands for."""

import re
from functools import cache

from graphkeep import languages
from graphkeep.core.ids import SymbolId, is_within, parent_of, path_of, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.frameworks.wiring.testing import CONVENTIONS, Convention
from graphkeep.query.lookup import enclosing, member_id, reach
from graphkeep.store.graph import Graph
from graphkeep.worktree.sources import is_source, is_test

TEST_HELPERS = tuple(ending for entry in languages.TABLE for ending in entry.test_helpers)
ABSTRACT = re.compile(r"\b(?:abstract|interface|trait)\s|^module\s")


class Suite:
    """It reads each file once."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._symbols = cache(self._symbols_in)
        self.named_tests = cache(self._named_tests)
        self.has_blocks = cache(self._has_blocks)
        self._lineage = cache(lambda owner: reach([owner], graph.above))
        self._heirs = cache(lambda owner: reach([owner], graph.below)[1:])

    def symbol(self, key: SymbolId) -> Symbol | None:
        return self._symbols(path_of(key)).get(key)

    def is_test(self, symbol: Symbol) -> bool:
        """Or a file whose top is test code, and which holds tests."""
        if symbol.kind == SymbolKind.FILE:
            return self.holds_tests(symbol.path)
        if not _convention(symbol.path):
            return bool(symbol.in_test) or self.holds_tests(symbol.path)
        return symbol.id in self.named_tests(symbol.path)

    def holds_tests(self, path: str) -> bool:
        if not is_test(path) or not is_source(path):
            return False
        return not _convention(path) or bool(self.has_blocks(path) or self.named_tests(path) or self.classes_in(path))

    def tests_of_class(self, owner: Symbol) -> list[SymbolId]:
        """The class itself where some of its tests have no symbol in it."""
        if not self._runs_tests(owner.id):
            return []
        if self.has_blocks(owner.path) or self.inherits_tests(owner.id):
            return [owner.id]
        return self.declared_in(owner.id)

    def declared_in(self, scope: SymbolId) -> list[SymbolId]:
        return [test for test in self.named_tests(path_of(scope)) if is_within(test, scope)]

    def runs_of(self, test: Symbol) -> list[SymbolId]:
        """A test where it is declared, unless that is a mixin, and the classes that inherit it."""
        owner = enclosing(test.id)
        heirs = self._heirs(owner) if owner else []
        inheriting = [heir for heir in heirs if not self.symbol(member_id(heir, test.name)) and self._runs_tests(heir)]
        return [test.id, *inheriting] if not heirs or self._runs_tests(owner) else inheriting

    def classes_in(self, path: str) -> list[SymbolId]:
        """Those that declare or inherit tests, and are run."""
        types = [symbol.id for symbol in self._symbols(path).values() if symbol.kind in TYPE_KINDS and not symbol.local]
        return [key for key in types if (self.declared_in(key) or self.inherits_tests(key)) and self._runs_tests(key)]

    def scope_of(self, key: SymbolId) -> Symbol | None:
        """The class around it, or else its file."""
        return self.symbol(parent_of(key)) or self.symbol(symbol_id(path_of(key)))

    def inherits_tests(self, owner: SymbolId) -> bool:
        return any(self.declared_in(base) for base in self._lineage(owner)[1:])

    def _runs_tests(self, owner: SymbolId) -> bool:
        """A class that nothing extends is there to be run, whatever its name."""
        symbol, convention = self.symbol(owner), _convention(path_of(owner))
        if symbol is None or ABSTRACT.search(symbol.signature):
            return False
        if convention is None or not convention.concrete or not self._heirs(owner):
            return True
        heads = (base.signature for base in map(self.symbol, self._lineage(owner)) if base)
        return any(re.search(convention.concrete, head) for head in heads)

    def _symbols_in(self, path: str) -> dict[SymbolId, Symbol]:
        symbols: dict[SymbolId, Symbol] = {}
        for symbol in self._graph.symbols_in(path):
            symbols.setdefault(symbol.id, symbol)
        return symbols

    def _named_tests(self, path: str) -> dict[SymbolId, Symbol]:
        convention = _convention(path)
        if convention is None or path.endswith(TEST_HELPERS):
            return {}
        has_functions = bool(convention.function_files and re.search(convention.function_files, path))
        functions = [
            symbol
            for symbol in self._symbols(path).values()
            if is_test_code(symbol) and symbol.kind in CALLABLE_KINDS and not symbol.local
            if (has_functions or symbol.kind == SymbolKind.METHOD)
            and not self._is_marked(convention.other_mark, symbol)
        ]
        marked = {symbol.id for symbol in functions if self._is_marked(convention.mark, symbol)}
        name = "" if marked and convention.marks_replace_names else convention.name
        return {symbol.id: symbol for symbol in functions if symbol.id in marked or re.fullmatch(name, symbol.name)}

    def _has_blocks(self, path: str) -> bool:
        convention = _convention(path)
        if convention is None:
            return False
        if convention.block_files and re.search(convention.block_files, path):
            return True
        return bool(convention.block and re.search(convention.block, "\n".join(self._graph.lines(path) or ())))

    def _is_marked(self, mark: str, symbol: Symbol) -> bool:
        if not mark:
            return False
        lines = (self._graph.lines(symbol.path) or [])[symbol.first_line - 1 : symbol.line]
        return re.search(mark, "\n".join(lines)) is not None


def is_test_code(symbol: Symbol) -> bool:
    return bool(symbol.in_test) or is_test(symbol.path)


def _convention(path: str) -> Convention | None:
    return CONVENTIONS.get(languages.family_of(path))

"""Life spreads from files to declarations, and on through the words that each of them spells.

A part is a file or a declaration. It is alive once something wants it and the part that holds it is alive.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from graphkeep.core.ids import SymbolId, parent_of, path_of, split_id, symbol_id
from graphkeep.debt.analysis.liveness.files import LiveFiles
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages import family_of
from graphkeep.languages.names import Family
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.scan.words import digest_of, unpacked

# By a word's digest, the declarations that it uses.
Listeners = dict[int, list[SymbolId]]


class Spreading:
    def __init__(self, project: Codebase, files: LiveFiles, declarations: Mapping[SymbolId, Declaration]) -> None:
        self._project, self._files, self._declarations = project, files, declarations
        self.alive: set[SymbolId] = set()
        self._wanted: set[SymbolId] = set()
        self._followers: dict[SymbolId, list[SymbolId]] = defaultdict(list)
        self._waiting: list[SymbolId] = []
        self.holder = self._holders()
        self.held: dict[SymbolId, list[SymbolId]] = defaultdict(list)
        for symbol, holder in self.holder.items():
            self.held[holder].append(symbol)
        self._anywhere: Listeners = defaultdict(list)
        self._in_module: dict[str, Listeners] = defaultdict(lambda: defaultdict(list))  # of a file or a folder
        self._in_family: dict[Family, Listeners] = defaultdict(lambda: defaultdict(list))
        self._listen()

    def want(self, parts: Iterable[SymbolId]) -> None:
        for part in parts:
            if part not in self._wanted:
                self._wanted.add(part)
                if part not in self.holder or self.holder[part] in self.alive:
                    self._waiting.append(part)

    def follow(self, symbol: SymbolId, users: Iterable[SymbolId]) -> None:
        """It is wanted as soon as the code of one of these files or symbols is alive."""
        for part in map(self._part_around, users):
            if part in self.alive:
                self.want([symbol])
            else:
                self._followers[part].append(symbol)

    def hear_tests(self) -> None:
        """Those that stand among other code."""
        for path in self._files.usage:
            if (words := self._project.scans[path].test_words) and path in self.alive:
                self._hear(path, words)

    def spread(self) -> None:
        while self._waiting:
            self.alive.add(part := self._waiting.pop())
            self._waiting += self._wanted.intersection(self.held.get(part, ()))
            self.want(self._followers.pop(part, ()))
            if declaration := self._declarations.get(part):
                self._hear(path_of(part), declaration.words)
            else:
                self._hear_file(part)

    def _hear_file(self, path: str) -> None:
        scan = self._project.scans[path]
        is_judged = path in self._files.judged
        self._hear(path, scan.words if is_judged else scan.all_words)
        if scan.is_opaque or scan.variant:
            # No import shows what these use, or a call has an edge to only one of the builds that declare its target.
            words = scan.all_words
            for family in self._in_family if family_of(path) == Family.NONE else [family_of(path)]:
                self._wake(self._in_family[family], words)

    def _hear(self, path: str, words: bytes) -> None:
        self._wake(self._anywhere, words)
        for module in (path, package_of(path)):
            if module in self._in_module:
                self._wake(self._in_module[module], words)

    def _wake(self, listeners: Listeners, words: bytes) -> None:
        for word in listeners.keys() & unpacked(words) if listeners else ():
            self.want(listeners.pop(word))

    def _listen(self) -> None:
        project, digests = self._project, {}
        for symbol, declaration in self._declarations.items():
            path = path_of(symbol)
            digests[symbol] = digest_of(declaration.name)
            needs_no_import = path in self._files.named and not declaration.is_private
            if declaration.scope == Scope.PROJECT or project.scans[path].variant or needs_no_import:
                audiences = [self._anywhere]
            elif declaration.scope == Scope.MODULE:
                module = package_of(path) if project.is_in_folder_module(path) else path
                audiences = [self._in_module[module], self._in_family[project.family[path]]]
            else:
                audiences = [self._in_module[path]]
            for word in (digests[symbol], *map(digest_of, declaration.aliases)):
                for listeners in audiences:
                    listeners[word].append(symbol)
        for path, usage in self._files.usage.items():
            for symbol in digests.keys() & usage.symbols:
                self._in_module[path][digests[symbol]].append(symbol)

    def _holders(self) -> dict[SymbolId, SymbolId]:
        """A type's methods may be in any file of a folder that is one module."""
        project = self._project
        holders = {symbol: self._part_around(parent_of(symbol)) for symbol in self._declarations}
        shared = [split_id(symbol) for symbol in holders if project.is_in_folder_module(path_of(symbol))]
        types = {(package_of(path), name): symbol_id(path, name) for path, name in shared}
        for path, name in shared:
            if holders[symbol := symbol_id(path, name)] == path:
                holders[symbol] = types.get((package_of(path), name.rpartition(".")[0]), holders[symbol])
        return holders

    def _part_around(self, symbol: SymbolId) -> SymbolId:
        while symbol not in self._declarations and (outer := parent_of(symbol)) != symbol:
            symbol = outer
        return symbol

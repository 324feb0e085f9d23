"""The declarations that are dead, and those that only tests keep alive."""

from collections.abc import Callable, Collection, Iterator

from graphkeep.core.ids import SymbolId, is_file_id, is_within, last_name_of, parent_of, path_of, symbol_id
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.liveness.doubts import Doubts
from graphkeep.debt.analysis.liveness.files import LiveFiles
from graphkeep.debt.analysis.liveness.minor import completing, customary, minor_among, spare_tools
from graphkeep.debt.analysis.liveness.spreading import Spreading
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.naming import is_migration
from graphkeep.languages.scan.record import ENTRY
from graphkeep.languages.scan.words import digest_of, unpacked

RULE = "unused-export"
# Starts the key of a file whose public names cannot be judged, since it is a library's.
OFFERED = "offered"


class Liveness:
    def __init__(self, project: Codebase, users: Callable[[SymbolId], list[SymbolId]], *, sees_all_users: bool) -> None:
        self._project, self._users = project, users
        self.files = files = LiveFiles(project, sees_all_users=sees_all_users)
        self.declarations = {
            symbol_id(path, item.name): item
            for path in sorted(files.judged)
            for item in project.scans[path].declarations
        }
        self._life = life = Spreading(project, files, self.declarations)
        self._doubts = Doubts(project, files, self.declarations, users)
        self._examined: set[SymbolId] = set()
        self.entry_symbols = self._entry_symbols()
        life.want(self.entry_symbols & self.declarations.keys())
        # A migration is a record of the past.
        untouched = files.undecided.union(filter(is_migration, files.judged))
        life.want(s for s, item in self.declarations.items() if item.is_used_here or path_of(s) in untouched)
        # Of a file that was not parsed whole, nothing shows whether it is run.
        self._spread(files.needed.union(path for path in files.judged if project.scans[path].is_opaque))
        needed = set(life.alive)
        life.hear_tests()
        self._spread(files.reached)
        self._dead = self.declarations.keys() - life.alive
        self._for_tests = {
            s for s in self.declarations.keys() & life.alive - needed if files.is_applications(path_of(s))
        }
        # What lies in dead code is no second finding.
        self.unused = {symbol for symbol in self._dead if life.holder[symbol] in life.alive}
        self.for_tests = {symbol for symbol in self._for_tests if life.holder[symbol] in needed}
        unused = {symbol: self.declarations[symbol] for symbol in self.unused}
        self.minor = minor_among(unused, life.holder, project, self._doubts.lineages)
        self.minor |= customary(unused, self.declarations.keys(), life.alive)
        self.minor.update(completing(unused, life.held, life.holder, project))
        self.spare = spare_tools(unused, life.holder) - self.minor

    def has_dead_user(self, symbol: SymbolId) -> bool:
        """It is dead although a search for its name finds a use."""
        if symbol not in self.unused:
            return False
        path, word = path_of(symbol), digest_of(last_name_of(symbol))
        # What the value of a constant uses has its edge from the file.
        beside = (other for other in self._life.held[SymbolId(path)] if other in self._dead)
        users = [*self._users(symbol), *(other for other in beside if word in unpacked(self.declarations[other].words))]
        return any(user != path and not is_within(user, symbol) for user in users)

    def dormant(self) -> Iterator[tuple[str, ...]]:
        """The keys of the debt that a larger finding hides, or that cannot be judged yet."""
        files = self.files
        for symbol in (self._dead - self.unused) | (self._for_tests - self.for_tests):
            yield RULE, symbol
        for symbol, declaration in self.declarations.items():
            if (path := path_of(symbol)) in files.undecided:
                yield RULE, symbol
            if path not in files.reached and declaration.is_export:
                yield "duplicate-symbol", symbol
        yield from ((OFFERED, path) for path in files.offered)
        for path in files.undecided | files.plugins:
            yield from (("unreachable-file", path), ("unreachable-package", package_of(path), path))

    def _entry_symbols(self) -> set[SymbolId]:
        project, held = self._project, self._life.held
        found = {symbol for symbol, declaration in self.declarations.items() if declaration.is_registered}
        for family, language in self.files.languages.items():
            found |= language.symbols({p: project.scans[p] for p, own in project.family.items() if own == family})
        marks = ((path, mark) for path in self.files.judged for mark in project.scans[path].marks if mark.symbol)
        marked = [symbol_id(path, mark.symbol) for path, mark in marks if mark.kind == ENTRY or mark.rule == RULE]
        found |= reached_from(marked, lambda symbol: held.get(symbol, ()))
        outwards = reached_from([*marked, *project.graph.route_handlers()], lambda symbol: [parent_of(symbol)])
        return found.union(symbol for symbol in outwards if not is_file_id(symbol))

    def _spread(self, paths: Collection[str]) -> None:
        """The quick signs go first, so that few are left for the slow ones."""
        life, declarations = self._life, self.declarations
        whole, passed = self.files.imported_whole(paths)
        life.want(passed & declarations.keys())
        life.want(s for path in whole for s in life.held.get(SymbolId(path), ()) if not declarations[s].is_private)
        life.want(SymbolId(path) for path in paths if path in self.files.usage)
        life.spread()
        for symbol, users in self._doubts.possible_users(declarations.keys() - life.alive - self._examined):
            self._examined.add(symbol)
            if self._doubts.is_used_from_outside(symbol, life.holder[symbol]):
                life.want([symbol])
            life.follow(symbol, users)
        life.spread()

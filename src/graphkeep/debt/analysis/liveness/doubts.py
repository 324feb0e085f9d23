"""What may yet use a declaration that no live code plainly spells. When in doubt, it is alive."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache, cached_property

from graphkeep.core.ids import SymbolId, is_file_id, last_name_of, path_of
from graphkeep.debt.analysis.liveness.files import LiveFiles
from graphkeep.debt.analysis.liveness.lineages import Lineages
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.names import Family
from graphkeep.languages.pointers import word_digest
from graphkeep.languages.scan.record import Declaration, Scope
from graphkeep.languages.scan.words import digest_of, unpacked

# One plain word in a string is too often just a word. Several joined are a name.
COMPOUND = re.compile(r".+(?:_.|[A-Z])")


class Doubts:
    def __init__(
        self,
        project: Codebase,
        files: LiveFiles,
        declarations: Mapping[SymbolId, Declaration],
        users: Callable[[SymbolId], list[SymbolId]],
    ) -> None:
        self._project, self._files, self._declarations, self._users = project, files, declarations, users
        self._words = cache(lambda path: set(unpacked(project.scans[path].all_words)))

    def is_used_from_outside(self, symbol: SymbolId, holder: SymbolId) -> bool:
        """Or by a name that is computed."""
        declaration, path = self._declarations[symbol], path_of(symbol)
        family, name = self._project.family[path], last_name_of(symbol)
        near = declaration.scope != Scope.PROJECT
        computed = self._project.scans[path].computed_names if near else self._computed_names[family]
        if any(_fits(spelling, pattern) for pattern in computed for spelling in (name, *declaration.aliases)):
            return True
        may_find = self._files.languages[family].may_find
        if may_find and declaration.bases and ((own := self.lineages.of(symbol)) is None or may_find(own)):
            return True
        if is_file_id(holder):
            return False
        if path in self._files.shared and not declaration.is_private:
            return True
        lineage = self.lineages.of(holder)
        return lineage is None or self._files.languages[family].may_call(lineage, declaration)

    def possible_users(self, symbols: Collection[SymbolId]) -> Iterator[tuple[SymbolId, list[SymbolId]]]:
        """The graph's, the files that import it under another name, and those with its name in a string."""
        in_strings = self._files_quoting({last_name_of(symbol) for symbol in symbols})
        for symbol in symbols:
            path, name = path_of(symbol), last_name_of(symbol)
            files = [other for other in self._importers.get(symbol, ()) if digest_of(name) not in self._words(other)]
            files += (other for other in in_strings[name] if self._string_may_mean(other, path, name))
            # A type must go on providing what its interface declares.
            files += (base for base in self.lineages.overridden(symbol) if base in self._declarations)
            # The top of its own file has an edge where it lists its exports.
            users = [user for user in self._users(symbol) if user != path and not self._is_inline_test(user)]
            yield symbol, [*users, *map(SymbolId, files)]

    def _is_inline_test(self, user: SymbolId) -> bool:
        scan = self._project.scans.get(path_of(user))
        return bool(scan and scan.test_words) and any(s.in_test for s in self._project.graph.symbols_with_id(user))

    @cached_property
    def lineages(self) -> Lineages:
        return Lineages(self._project, self._users)

    @cached_property
    def _computed_names(self) -> dict[Family, set[str]]:
        found = defaultdict(set)
        for path, family in self._project.family.items():
            if path not in self._project.tests:
                found[family].update(self._project.scans[path].computed_names)
        return found

    @cached_property
    def _importers(self) -> dict[SymbolId, list[str]]:
        found = defaultdict(list)
        for path, usage in self._files.usage.items():
            for symbol in usage.symbols:
                found[symbol].append(path)
        return found

    def _files_quoting(self, names: set[str]) -> dict[str, list[str]]:
        spellings = {word_digest(name): name for name in sorted(names)} | {name: name for name in names}
        found = defaultdict(list)
        for path in self._files.usage if names else ():
            for word in spellings.keys() & self._project.scans[path].names.split():
                found[spellings[word]].append(path)
        return found

    def _string_may_mean(self, other: str, path: str, name: str) -> bool:
        if other == path:
            # There the string is among the words of the declaration that has it, unless it stands in a comment.
            return digest_of(name) not in self._words(path)
        module = package_of(path) if self._project.is_in_folder_module(path) else path
        return COMPOUND.match(name) is not None or module in self._files.brings[other]


def _fits(name: str, pattern: str) -> bool:
    start, _, end = pattern.partition("*")
    return name.startswith(start) and name.endswith(end)

"""What a type's relatives tell of who may call its members."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

from graphkeep.core.ids import SymbolId, is_within, last_name_of, parent_of, path_of, split_id
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.entry_points import Lineage
from graphkeep.languages.scan.record import Declaration


class Lineages:
    def __init__(self, project: Codebase, users: Callable[[SymbolId], list[SymbolId]]) -> None:
        self._project, self._users = project, users
        self._bases: dict[SymbolId, list[SymbolId]] = defaultdict(list)
        self._heirs: dict[SymbolId, list[SymbolId]] = defaultdict(list)
        for heir, base in project.graph.inheritance():
            self._bases[heir].append(base)
            if path_of(heir) not in project.tests:
                self._heirs[base].append(heir)
        self._in_file = cache(lambda path: {item.name: item for item in project.scans[path].declarations})
        self.of = cache(self._lineage)

    def overridden(self, member: SymbolId) -> list[SymbolId]:
        """The ids that a member of this name would have in the bases of its type."""
        bases = reached_from(self._bases.get(parent_of(member), ()), self._bases.__getitem__)
        return [SymbolId(f"{base}.{last_name_of(member)}") for base in bases]

    def _lineage(self, owner: SymbolId) -> Lineage | None:
        """None where a relative may call any member."""
        # The member of a mixin overrides that of whatever it is mixed with.
        heirs = reached_from([owner], self._heirs.__getitem__)
        relatives = {symbol: self._declaration(symbol) for symbol in reached_from(heirs, self._bases.__getitem__)}
        if (own := relatives[owner]) is None or any(item and item.looks_up_members for item in relatives.values()):
            return None
        bases = {name for symbol, item in relatives.items() for name in self._outside_bases(symbol, item)}
        decorators = {name for item in relatives.values() if item for name in item.decorators}
        is_only_named = any(map(self._is_only_named, heirs))
        return Lineage(path_of(owner), own, frozenset(bases), frozenset(decorators), is_only_named)

    def _declaration(self, symbol: SymbolId) -> Declaration | None:
        path, name = split_id(symbol)
        return self._in_file(path).get(name) if path in self._project.scans else None

    def _outside_bases(self, symbol: SymbolId, declaration: Declaration | None) -> Iterable[str]:
        """Of a type that is not judged, nothing is known but its name."""
        if declaration is None:
            return [last_name_of(symbol)]
        own = set(map(last_name_of, self._bases[symbol]))
        return {name for name in declaration.bases if name.rpartition(".")[2] not in own}

    def _is_only_named(self, symbol: SymbolId) -> bool:
        production = self._project.production
        return not any(path_of(user) in production and not is_within(user, symbol) for user in self._users(symbol))

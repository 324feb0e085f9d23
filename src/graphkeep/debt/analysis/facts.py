"""What Cypher does badly, worked out first. Each part is made only if a rule reads it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from graphkeep.core.config.model import matcher
from graphkeep.core.ids import SymbolId, path_of
from graphkeep.debt.analysis.imports import (
    EXTERNAL,
    FILE,
    LIBRARY,
    PACKAGE,
    ImportLink,
    dependencies,
    is_part_of,
    links_of,
)
from graphkeep.debt.analysis.liveness.symbols import Liveness
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.policy import Policy
from graphkeep.languages.entry_points import entry_points_of
from graphkeep.languages.scan.record import Declaration

Made = TypeVar("Made")

FAMILY_SIZE = 3
CONVENTIONAL_NAMES = frozenset(
    """
    action adapter add api app application args backend base build builder cli client close command config configure
    connect context create create_app decode decoder default delete downgrade driver encode encoder entry error event
    execute factory get handle handler head header index info init input item layout list load loader logger main
    manager message meta metadata middleware migration model module must new node open option options output page
    params parse parser patch plugin post props provider put read reader register request response result route router
    routes run save schema serve server service set settings setup start state status stop store teardown type update
    upgrade validate value version write writer
    """.replace("_", "").split()
)


class Facts:
    def __init__(self, project: Codebase, policy: Policy, *, sees_all_users: bool) -> None:
        self.project = project
        self._users = cache(project.graph.users_of)
        self.policy = policy
        self.sees_all_users = sees_all_users
        self._made: dict[Callable[[Facts], Any], Any] = {}

    def once(self, make: Callable[["Facts"], Made]) -> Made:
        """What a topic works out, made on first need."""
        if make not in self._made:
            self._made[make] = make(self)
        return cast(Made, self._made[make])

    @cached_property
    def links(self) -> list[ImportLink]:
        return links_of(self.project)

    @cached_property
    def dependencies(self) -> set[tuple[str, str]]:
        return dependencies(self.project, self.links)

    @cached_property
    def liveness(self) -> Liveness:
        return Liveness(self.project, self._users, sees_all_users=self.sees_all_users)

    @cached_property
    def exports(self) -> dict[SymbolId, Declaration]:
        return {symbol: item for symbol, item in self.liveness.declarations.items() if item.is_export}

    @cached_property
    def conventional(self) -> set[SymbolId]:
        """Exports whose name is not their author's choice, or says nothing without its module."""
        named = defaultdict(list)
        for symbol, export in self.exports.items():
            named[export.name].append(symbol)
        found = {symbol for symbols in named.values() for symbol in symbols if self._is_conventional(symbol, symbols)}
        return found.union(*(self._family(symbols) for symbols in named.values() if len(symbols) >= FAMILY_SIZE))

    def _family(self, namesakes: list[SymbolId]) -> set[SymbolId]:
        """Modules that fill one role define one name: they lie side by side, or one file picks among them."""
        groups = defaultdict(set)
        for symbol in namesakes:
            path = path_of(symbol)
            groups[f"{package_of(package_of(path))}/*/{path.rpartition('/')[2]}"].add(symbol)
            for user in self._users(symbol):
                groups[path_of(user)].add(symbol)
        return {symbol for group in groups.values() if len(group) >= FAMILY_SIZE for symbol in group}

    def _is_conventional(self, symbol: SymbolId, namesakes: list[SymbolId]) -> bool:
        export, path = self.exports[symbol], path_of(symbol)
        if export.is_default or path in self.liveness.files.loaded or symbol in self.liveness.entry_symbols:
            return True
        if export.name.replace("_", "").lower() in CONVENTIONAL_NAMES:
            return True
        # One that builds on its namesake, or only passes it on, is no second definition.
        if export.name in export.bases or any(symbol in self._users(other) for other in namesakes if other != symbol):
            return True
        language = entry_points_of(self.project.family[path])
        return language is not None and re.fullmatch(language.conventional_names, export.name) is not None

    @cached_property
    def layers(self) -> list[tuple[str, str, str]]:
        """Each file, package or library that is in a layer: its label, its id and the layer."""
        return sorted(set(self._layers()))

    def _layers(self) -> Iterator[tuple[str, str, str]]:
        config = self.project.config
        for layer, patterns in config.layers:
            for path in filter(matcher(patterns), self.project.files):
                yield FILE, path, layer
                if not self.project.files[path].is_test:
                    yield PACKAGE, package_of(path), layer
        for name in {to for _, to in config.forbidden if to.startswith(EXTERNAL)}:
            for link in self.links:
                if link.kind == LIBRARY and is_part_of(link.target, name, self.project.family[link.path]):
                    yield LIBRARY, link.target, name

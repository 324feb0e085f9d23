"""What a module's name stands for, however many re-exports and wildcards lie between.

A question about one file never waits on another file's, so re-exports that form a ring need no special care.
"""

from collections import defaultdict
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.languages.facts import WHOLE_MODULE
from graphkeep.languages.names import Family
from graphkeep.languages.naming import naming_of
from graphkeep.languages.scan.offers import offered_nodes, origins_of, wildcards_of
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit
from graphkeep.link.modules.imports import inner_module
from graphkeep.link.usage.files import modules_meant

# An alias can lead back to itself with one member more each time.
MAX_MEMBERS = 12

# A module, and the names that are still to be read from it.
Step = tuple[str, tuple[str, ...]]


class Referents(NamedTuple):
    symbols: list[SymbolId]
    modules: list[str]


def referents(u: Unit, family: Family, module: str, name: str) -> Referents:
    """`family` is that of the file which led here, since a folder has none."""
    if languages.entry_for(module):
        return u.ask(module, _referents, name)
    return Referents([], _inner_modules(u, family, module, name))


def _inner_modules(u: Unit, family: Family, package: str, name: str) -> list[str]:
    inner = u.ask(LAYOUT, inner_module, package, family, name)
    return [inner.path] if inner else []


@Question
def _referents(u: Unit, name: str) -> Referents:
    symbols: set[SymbolId] = set()
    modules: set[str] = set()
    waiting: list[Step] = [(u.path, (name,))]
    seen = set(waiting)
    while waiting:
        module, members = waiting.pop()
        if not members:
            modules.add(module)
            continue
        if languages.entry_for(module):
            defined, onward = u.ask(module, _origins, members[0])
        else:
            defined, onward = [], [(inner, ()) for inner in _inner_modules(u, u.family, module, members[0])]
        symbols.update(defined)
        steps = {(other, (*names, *members[1:])) for other, names in onward if len(members) <= MAX_MEMBERS} - seen
        seen |= steps
        waiting += steps
    return Referents(sorted(symbols), sorted(modules))


@Question
def _origins(u: Unit, name: str) -> tuple[list[SymbolId], list[Step]]:
    """One step: the file's own symbols behind a name, and where else it leads."""
    offered, naming = u.ask(u.path, _offered_nodes), naming_of(u.family)
    symbols: list[SymbolId] = []
    onward: list[Step] = []
    node, rest = offered.get(name), tuple[str, ...]()
    if node is None:
        providers = u.ask(u.path, _wildcard_providers)
        onward += [(module, (name,)) for module in (*providers.get(name, ()), *providers.get(None, ()))]
        if name == naming.module_export:
            onward.append((u.path, ()))
        node, rest = offered.get(WHOLE_MODULE), (name,)
    for specifier, origin in origins_of(u.facts, node) if node is not None else ():
        if specifier:
            onward += [
                (module, (origin, *rest) if origin else rest) for module in modules_meant(u, u.family, specifier)
            ]
        else:
            symbols.append(symbol_id(u.path, origin))
    if naming.is_package(u.path):
        onward += [(inner, ()) for inner in _inner_modules(u, u.family, u.path, name)]
    return symbols, onward


@Question
def _offered_nodes(u: Unit) -> dict[str, int]:
    return offered_nodes(u.facts)


def wildcard_modules(u: Unit) -> list[str]:
    return [module for specifier in wildcards_of(u.facts) for module in modules_meant(u, u.family, specifier)]


@Question
def _wildcard_providers(u: Unit) -> dict[str | None, list[str]]:
    """By each name, the modules to ask for it. Under None are those that may have any name."""
    providers: dict[str | None, list[str]] = defaultdict(list)
    for module in wildcard_modules(u):
        names = u.ask(module, _all_names) if languages.entry_for(module) else None
        for name in [None] if names is None else names:
            providers[name].append(module)
    return providers


@Question
def _all_names(u: Unit) -> list[str] | None:
    """None if there may be more than the file shows."""
    naming = naming_of(u.family)
    if naming.is_package(u.path) or u.facts.reexported or WHOLE_MODULE in u.facts.exports:
        return None
    return sorted({*u.facts.exports, naming.module_export})


@Question
def may_offer(u: Unit, name: str) -> bool:
    return name in u.ask(u.path, _offered_nodes) or bool(u.facts.reexported)


def imported_offers(u: Unit) -> list[str]:
    """The public names that a file has from others and offers on purpose."""
    if not naming_of(u.family).passes_on_imports(u.path):
        return []
    offered = u.ask(u.path, _offered_nodes)
    public = ((name, node) for name, node in offered.items() if not name.startswith("_"))
    return [name for name, node in public if any(specifier for specifier, _ in origins_of(u.facts, node))]

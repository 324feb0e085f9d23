"""The fixtures that pytest hands to a test: from its classes, its module, the conftest files above, and plugins."""

from typing import NamedTuple

from graphkeep.core.kinds import CLASS_KINDS, SymbolKind
from graphkeep.frameworks.wiring.suites import CONFTEST, FIXTURES, PLUGINS
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import UNKNOWN, Def, Instance, Module, Union, Value, definitions_in
from graphkeep.link.members import as_def, lineage
from graphkeep.link.published import sharing_files


class Offer(NamedTuple):
    function: Def
    name: str
    needs: tuple[str, ...]
    is_automatic: bool


def requested(u: Unit, node: f.Requested) -> Value:
    asker = u.facts.definitions[node.asker]
    scope = asker.key if asker.kind in CLASS_KINDS else _owner(asker.key)
    if node.hidden is not None:
        return _all_of(_for_test(u, scope, node.names, node.hidden))
    own = as_def(u, asker)
    return _all_of([offer.function for name in node.names if (offer := _chosen(u, scope, name, own))])


def automatic_fixtures(u: Unit, scope: str) -> list[Def]:
    """For a test that asks for nothing. `scope` is the key of its class, or empty."""
    may_use_pytest = FIXTURES in u.facts.shared or sharing_files(u, CONFTEST)
    return _for_test(u, scope, (), ()) if may_use_pytest else []


def declared_fixtures(u: Unit) -> list[f.Fixture]:
    return [node for index in u.facts.shared.get(FIXTURES, ()) if type(node := u.facts.nodes[index]) is f.Fixture]


def _all_of(functions: list[Def]) -> Value:
    return Union(tuple(functions)) if len(functions) > 1 else next(iter(functions), UNKNOWN)


def _owner(key: str) -> str:
    return f.qualified_name(key).rpartition(".")[0]


def _for_test(u: Unit, scope: str, names: tuple[str, ...], hidden: tuple[str, ...]) -> list[Def]:
    """What a fixture needs is looked up from the test, so the test also gets those that the fixture cannot see."""
    asked = [name for name in dict.fromkeys([*names, *u.ask(u.path, _automatic_names, scope)]) if name not in hidden]
    reached = [offer for name in asked for offer in u.ask(u.path, _visible, scope, name)[:1]]
    found = [offer.function for offer in reached]
    for offer in reached:
        for name in offer.needs:
            if name not in hidden and (needed := _chosen(u, scope, name, offer.function)):
                function = offer.function
                if needed.function != u.ask(function.path, _needed_by, function.key, name):
                    found.append(needed.function)
                if needed not in reached:
                    reached.append(needed)
    return list(dict.fromkeys(found))


def _chosen(u: Unit, scope: str, name: str, asker: Def) -> Offer | None:
    """A fixture that asks for its own name gets the one that it overrides."""
    named = u.ask(u.path, _visible, scope, name)
    start = next((index + 1 for index, offer in enumerate(named) if offer.function == asker), 0)
    return next(iter(named[start:]), None)


@Question
def _needed_by(u: Unit, key: str, name: str) -> Def | None:
    definition = u.facts.definitions.get(key)
    offer = _chosen(u, _owner(key), name, as_def(u, definition)) if definition else None
    return offer.function if offer else None


@Question
def _visible(u: Unit, scope: str, name: str) -> list[Offer]:
    """The nearest first. A module is asked for one name, so a new fixture relinks only those that ask for it."""
    offers = [offer for offer in u.ask(u.path, _of_classes, scope) if offer.name == name]
    offers += [offer for path in u.ask(u.path, _offering_modules) for offer in u.ask(path, _offered_as, name)]
    return list(dict.fromkeys(offers))


@Question
def _automatic_names(u: Unit, scope: str) -> list[str]:
    names = [offer.name for offer in u.ask(u.path, _of_classes, scope) if offer.is_automatic]
    return names + [name for path in u.ask(u.path, _offering_modules) for name in u.ask(path, _automatic_here)]


@Question
def _offered_as(u: Unit, name: str) -> list[Offer]:
    return [offer for offer in u.ask(u.path, _in_namespace) if offer.name == name]


@Question
def _automatic_here(u: Unit) -> list[str]:
    return [offer.name for offer in u.ask(u.path, _in_namespace) if offer.is_automatic]


@Question
def _of_classes(u: Unit, scope: str) -> list[Offer]:
    offers = []
    while scope:
        classes = [ancestor.definition for ancestor in lineage(u, scope) if type(ancestor) is Instance]
        offers += [offer for own in classes for offer in u.ask(own.path, _declared_in, own.key)]
        scope = _owner(scope)
    return offers


@Question
def _offering_modules(u: Unit) -> list[str]:
    above = [path for path in sharing_files(u, CONFTEST) if u.path.startswith(path[: path.rfind("/") + 1])]
    paths = list(dict.fromkeys([u.path, *sorted(above, key=len, reverse=True)]))
    for path in paths:
        # A plugin that is registered later overrides an earlier one.
        paths += [plugin for plugin in reversed(u.ask(path, _plugins)) if plugin not in paths]
    return [each for path in paths for each in _with_wildcards(u, path)]


def _with_wildcards(u: Unit, path: str) -> list[str]:
    paths = [path]
    for each in paths:
        paths += [opened for opened in u.ask(each, _opened_modules) if opened not in paths]
    return paths


@Question
def _opened_modules(u: Unit) -> list[str]:
    return _modules(u, u.facts.opened)


@Question
def _plugins(u: Unit) -> list[str]:
    return _modules(u, u.facts.shared.get(PLUGINS, []))


def _modules(u: Unit, nodes: list[int]) -> list[str]:
    return [module.path for node in nodes if type(module := u.denote(node)) is Module]


@Question
def _declared_in(u: Unit, scope: str) -> list[Offer]:
    """The last of a name comes first."""
    return [
        Offer(as_def(u, u.facts.definitions[node.key]), node.name, node.needs, node.is_automatic)
        for node in reversed(declared_fixtures(u))
        if _owner(node.key) == scope
    ]


@Question
def _in_namespace(u: Unit) -> list[Offer]:
    """A module's own fixtures, and those that it imports. One that states no name takes that of the import."""
    values = {name: u.denote(node) for name, node in u.facts.exports.items() if type(u.facts.nodes[node]) is f.Imported}
    imported = [
        offer._replace(name=name) if offer.name == function.key else offer
        for name, value in values.items()
        for function in definitions_in(value)
        if function.kind == SymbolKind.FUNCTION
        for offer in u.ask(function.path, _declared_in, "")
        if offer.function == function
    ]
    return [*u.ask(u.path, _declared_in, ""), *imported]

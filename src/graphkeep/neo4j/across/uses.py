"""What a repository names in packages from outside: each site's way from an import, such as `Cart.().total`."""

import sys
from collections.abc import Iterator
from functools import cache

from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import Confidence
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages import facts as f
from graphkeep.languages.registry import PackageRegistry
from graphkeep.link.members import READ_KINDS
from graphkeep.neo4j.across.namespaces import declarations, has_namespaces, outside_namespaces
from graphkeep.neo4j.across.packages import is_followed, outside_package, package_registry
from graphkeep.neo4j.snapshot import CALL, IMPORT, USE, OutsideUse

CALLED, CONSTRUCTED, INSTANCE = "()", "(new)", "(instance)"
NO_NAMES = (CALLED, CONSTRUCTED, INSTANCE)
HOW = {f.CALLS: CALL, f.CALLS_VARIABLE: CALL, f.CALLS_BASE: CALL, f.IMPORTS: IMPORT, f.BINDS: IMPORT}
MAX_DEPTH, MAX_TRAILS = 24, 8

# An import's specifier, and the steps from it.
Trail = tuple[str, ...]


def outside_uses(project: Codebase) -> list[OutsideUse]:
    own, reader, uses = {package for package, _ in declarations(project)}, project.graph.facts_reader(), []
    for path in filter(is_followed, project.files):
        imports = (outside_package(project, path, item.target) for item in project.usage[path].outside)
        if (has_namespaces(path) or any(imports)) and (encoded := reader.encoded_facts(path)):
            facts = f.decode_facts(encoded)
            packages = outside_namespaces(path, facts, own) if has_namespaces(path) else _imported(project, path, facts)
            uses += _uses_in(project, path, facts, packages)
    return uses


def _imported(project: Codebase, path: str, facts: f.FileFacts) -> dict[str, str]:
    """The facts have more specifiers than the statements: `import a.b` also binds `a`."""
    specifiers = {node.specifier for node in facts.nodes if isinstance(node, f.Imported)}
    return {specifier: name for specifier in specifiers if (name := outside_package(project, path, specifier))}


def _uses_in(project: Codebase, path: str, facts: f.FileFacts, packages: dict[str, str]) -> list[OutsideUse]:
    trails, uses = _Trails(facts, packages, package_registry(project.family[path])), set()
    # An opened namespace could hold any name, but not one that the repository has linked by itself.
    is_open = has_namespaces(path) or bool(facts.opened)
    edges = project.graph.edges_in(path, 1, sys.maxsize) if is_open and packages else []
    linked = {(edge.line, edge.column) for edge in edges if edge.confidence == Confidence.EXACT}
    for site in (site for site in facts.all_sites() if (site.line, site.column) not in linked):
        for specifier, *steps in trails.of(site.node):
            how = HOW.get(site.action, USE)
            # Passing on an object of a class names nothing more than making it did.
            if how == CALL or not steps or steps[-1] not in NO_NAMES:
                user = symbol_id(path) if how == IMPORT else symbol_id(path, site.source)
                uses.add(OutsideUse(path, site.line, user, how, packages[specifier], specifier, ".".join(steps)))
    return sorted(uses)


class _Trails:
    def __init__(self, facts: f.FileFacts, packages: dict[str, str], registry: PackageRegistry | None) -> None:
        self._facts, self._packages, self._registry = facts, packages, registry
        self._known = cache(self._find)

    def of(self, index: int, depth: int = 0) -> list[Trail]:
        return self._known(index, depth) if depth < MAX_DEPTH else []

    def _find(self, index: int, depth: int) -> list[Trail]:
        return list(dict.fromkeys(self._each(self._facts.nodes[index], depth + 1)))[:MAX_TRAILS]

    def _then(self, index: int, depth: int, *steps: str) -> list[Trail]:
        return [(*trail, *steps) for trail in self.of(index, depth)]

    def _each(self, node: f.AnyNode, depth: int) -> Iterator[Trail]:
        match node:
            case f.Imported(specifier, name) if specifier in self._packages:
                yield (specifier, name) if name else (specifier,)
            case f.Free(name):
                yield from self._free(name, depth)
            case f.Namespace(name) if name in self._packages:
                yield (name,)
            case f.Lookup(name, places, owner=None):
                yield from self._looked_up(name, self._facts.nodes[places], depth)
            case f.Member(owner, name) | f.Lookup(name, owner=int(owner)) if not name.startswith(f.EXTENSION):
                yield from self._member_of(owner, name, depth)
            case f.Call(callee):
                yield from self._then(callee, depth, CONSTRUCTED if node.constructs else CALLED)
            case f.InstanceOf(named):
                yield from self._then(named, depth, INSTANCE)
            case f.Defined(key) if self._facts.definitions[key].kind in READ_KINDS:
                yield from self.of(self._facts.definitions[key].value, depth)
            case _:
                yield from (trail for index in _alternatives(node) for trail in self.of(index, depth))

    def _free(self, name: str, depth: int) -> Iterator[Trail]:
        yield from (trail for index in self._facts.opened for trail in self._then(index, depth, name))
        imported = (trail for index in self._facts.self_named for trail in self.of(index, depth))
        yield from (trail for trail in imported if self._registry and name in self._registry.own_names(trail[0]))

    def _member_of(self, owner: int, name: str, depth: int) -> Iterator[Trail]:
        yield from self._then(owner, depth, name)
        for key in self._own_classes(owner, depth):
            yield from self._member(key, name, depth, is_inherited=type(self._facts.nodes[owner]) is f.Super)

    def _looked_up(self, name: str, places: f.AnyNode, depth: int) -> Iterator[Trail]:
        """A member or an import of that very name hides what the places further out have."""
        for index in places.items if isinstance(places, f.TupleOf) else ():
            match self._facts.nodes[index]:
                case f.Alias(owner, original):
                    yield from self._then(owner, depth, original)
                    return
                case f.Receiver(key):
                    yield from self._member(key, name, depth)
                    if name in self._facts.definitions[key].members:
                        return
                case _:
                    yield from self._then(index, depth, name)

    def _own_classes(self, index: int, depth: int) -> set[str]:
        """Those of this file that a node is, or is an object of."""
        match node := self._facts.nodes[index]:
            case f.Receiver(key) | f.Super(key) | f.Defined(key):
                return {key} & self._facts.definitions.keys()
            case f.Call(inner) | f.InstanceOf(inner):
                inner_nodes: tuple[int, ...] = (inner,)
            case _:
                inner_nodes = _alternatives(node) if type(node) is not f.Either or len(node.options) == 1 else ()
        return {key for inner in inner_nodes if depth < MAX_DEPTH for key in self._own_classes(inner, depth + 1)}

    def _member(self, key: str, name: str, depth: int, *, is_inherited: bool = False) -> Iterator[Trail]:
        definition = self._facts.definitions[key]
        if name in definition.members and not is_inherited:
            yield from self.of(definition.members[name], depth)
            return
        for base in definition.bases if depth < MAX_DEPTH else ():
            node = self._facts.nodes[base]
            yield from self._then(node.named if isinstance(node, f.InstanceOf) else base, depth, INSTANCE, name)
            for above in self._own_classes(base, depth) - {key}:
                yield from self._member(above, name, depth + 4)


def _alternatives(node: f.AnyNode) -> tuple[int, ...]:
    match node:
        case f.Either(options):
            return options
        case f.Fallback(first, second):
            return first, second
        case f.Without(inner) | f.Evaluated(inner):
            return (inner,)
    return ()

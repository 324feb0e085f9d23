"""Definitions that files publish by name, so that others find them without an import: in a namespace, as a global,
or as a part or an implementation of a type.

There is one group for each published name, so an edit wakes only the files that use one of its names.
"""

from collections import defaultdict
from itertools import takewhile

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit, files_of
from graphkeep.link.engine.values import MAX_OPTIONS, UNKNOWN, Def, Union, Value, union

# By namespace: each definition, and whether it is one part of a type.
Published = dict[str, list[tuple[Def, bool]]]


def published(u: Unit, name: str) -> Published:
    if u.is_prelude:
        return _in_units([u], name)
    return u.ask(GROUP_MARK + f.name_group(u.platform, name), _published, name)


@Question
def _published(group: Unit, name: str) -> Published:
    return _in_units(files_of(group), name)


@Question
def published_here(u: Unit, name: str) -> list[Def]:
    return [definition for found in _in_units([u], name).values() for definition, _ in found]


def _in_units(units: list[Unit], name: str) -> Published:
    found = defaultdict(list)
    for unit in units:
        for namespace, key in unit.facts.published.get(name, ()):
            definition = unit.facts.definitions[key]
            is_part = (definition.open_as, key) in unit.facts.published.get(f.PART + name, ())
            found[namespace].append((Def(unit.path, key, definition.kind, definition.type_parameters), is_part))
    return dict(found)


def global_name(u: Unit, name: str) -> Value:
    """Interfaces merge. Of several values, the nearest is meant, and if that is not just one there is no telling."""
    everywhere = published(u, name)
    found = [definition for namespace in u.facts.sees_globals for definition, _ in everywhere.get(namespace, ())]
    values = [definition for definition in found if definition.kind != SymbolKind.INTERFACE]
    chosen = nearest(u, values) if values else []
    if not found or len({definition.path for definition in chosen}) > 1:
        return UNKNOWN
    return union([*chosen, *[definition for definition in found if definition.kind == SymbolKind.INTERFACE]])


def shared_value(u: Unit, node: f.Named) -> Value:
    group = f.shared_group(node.space, node.name)
    paths = sharing_files(u, group)
    if paths and not node.takes_all:
        best = max(common_folders(u.path, path) for path in paths)
        paths = [path for path in paths if common_folders(u.path, path) == best]
    found = [u.ask(path, _shared_here, group) for path in paths]
    if node.takes_all and len(found) > MAX_OPTIONS and all(type(value) is Def for value in found):
        # A pattern names every file that it fits, however many.
        return Union(tuple(found))
    return union(found) if found else UNKNOWN


def sharing_files(u: Unit, group: str) -> list[str]:
    return u.ask(GROUP_MARK + group, _sharing_files)


@Question
def _sharing_files(group: Unit) -> list[str]:
    return group.world.project.files_in(group.path.removeprefix(GROUP_MARK))


@Question
def _shared_here(u: Unit, group: str) -> Value:
    return union([u.follow(node) for node in u.facts.shared.get(group, ())])


def closeness(u: Unit, definition: Def) -> int:
    return common_folders(u.path, definition.path)


def common_folders(one: str, other: str) -> int:
    pairs = zip(one.split("/"), other.split("/"), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def nearest(u: Unit, definitions: list[Def]) -> list[Def]:
    best = max(closeness(u, definition) for definition in definitions)
    return [definition for definition in definitions if closeness(u, definition) == best]

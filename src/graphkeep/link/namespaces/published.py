"""Definitions that files publish in the namespaces that they declare.

There is one group for each published name, so an edit wakes only the files that use one of its names.
"""

from collections import defaultdict
from itertools import takewhile
from pathlib import PurePosixPath

from graphkeep import languages
from graphkeep.core.kinds import TYPE_KINDS, SymbolKind
from graphkeep.languages import facts as f
from graphkeep.link.modules.imports import members_of
from graphkeep.link.namespaces.visibility import visible_among
from graphkeep.link.questions import Question
from graphkeep.link.units import GROUP_MARK, Unit
from graphkeep.link.values import UNKNOWN, Def, Value, union

# By namespace: each definition, and whether it is one part of a type.
Published = dict[str, list[tuple[Def, bool]]]


def published(u: Unit, name: str) -> Published:
    found: Published = (
        _in_units([u], name)
        if u.is_prelude
        else u.ask(GROUP_MARK + f.name_group(languages.platform_of(u.path), name), _published, name)
    )
    return found


@Question
def _published(group: Unit, name: str) -> Published:
    return _in_units(members_of(group), name)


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


def in_namespace(u: Unit, namespace: str, everywhere: Published) -> list[Def]:
    """Nearest first. A type that several modules of a repository declare is the one nearest to the asker."""
    found = everywhere.get(namespace, [])
    found = visible_among(u, found) if u.language.limits_visibility else found
    if len(found) < 2:
        return [definition for definition, _ in found]
    types = defaultdict(list)
    for definition, is_part in found:
        if definition.kind in TYPE_KINDS:
            types[len(definition.parameters)].append((definition, is_part))
    chosen = [definition for definition, _ in found if definition.kind not in TYPE_KINDS]
    for namesakes in types.values():
        is_one_type = all(is_part for _, is_part in namesakes)
        definitions = [definition for definition, _ in namesakes]
        named = [part for part in definitions if not _is_named_otherwise(part)] if is_one_type else []
        if named or not (is_one_type and namespace):
            definitions = nearest(u, named or definitions)
        chosen += definitions[:1] if is_one_type else definitions
    return sorted(chosen, key=lambda definition: -closeness(u, definition))


def global_name(u: Unit, name: str) -> Value:
    """Interfaces merge. Of several values, the nearest is meant, and if that is not just one there is no telling."""
    everywhere = published(u, name)
    found = [definition for namespace in u.facts.sees_globals for definition, _ in everywhere.get(namespace, ())]
    values = [definition for definition in found if definition.kind != SymbolKind.INTERFACE]
    chosen = nearest(u, values) if values else []
    if not found or len({definition.path for definition in chosen}) > 1:
        return UNKNOWN
    return union([*chosen, *[definition for definition in found if definition.kind == SymbolKind.INTERFACE]])


def _is_named_otherwise(part: Def) -> bool:
    return PurePosixPath(part.path).stem.replace("_", "").lower() != f.qualified_name(part.key).replace("_", "").lower()


def closeness(u: Unit, definition: Def) -> int:
    pairs = zip(u.path.split("/"), definition.path.split("/"), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))


def nearest(u: Unit, definitions: list[Def]) -> list[Def]:
    best = max(closeness(u, definition) for definition in definitions)
    return [definition for definition in definitions if closeness(u, definition) == best]

"""Which of the definitions that share a name in a namespace a file can see, and which of those it means.

Where files and build targets bound that, a private definition is seen by its own file and by those that include it,
and no other code sees a test's.
"""

from collections import defaultdict
from pathlib import PurePosixPath

from graphkeep import languages
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.languages.language import BY_PLACE, NO_TARGET, Target
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit
from graphkeep.link.engine.values import Def, Module, is_prelude
from graphkeep.link.modules.imports import import_location
from graphkeep.link.published import Published, closeness, nearest
from graphkeep.worktree.sources import is_test

# Of several types of one name, those of the highest rank are meant.
HIDDEN, DEPENDENCY, IMPORTED, SAME_TARGET, INCLUDED, SAME_FILE = range(6)


def in_namespace(u: Unit, namespace: str, everywhere: Published) -> list[Def]:
    """Nearest first. A type that several modules of a repository declare is the one nearest to the asker."""
    found = everywhere.get(namespace, [])
    if u.language.limits_visibility:
        found = _visible_among(u, found)
    if len(found) < 2:
        return [definition for definition, _ in found]
    chosen, types_by_arity = [], defaultdict(list)
    for definition, is_part in found:
        if definition.kind in TYPE_KINDS:
            types_by_arity[len(definition.parameters)].append((definition, is_part))
        else:
            chosen.append(definition)
    for namesakes in types_by_arity.values():
        chosen += _meant_among(u, namespace, namesakes)
    return sorted(chosen, key=lambda definition: -closeness(u, definition))


def with_placed(u: Unit, everywhere: Published) -> Published:
    """A definition whose file declares no namespace may be in the one that the build gives it."""
    if BY_PLACE not in everywhere:
        return everywhere
    found = dict(everywhere)
    for entry in found.pop(BY_PLACE):
        namespace = u.ask(LAYOUT, import_location, entry[0].path, BY_PLACE).namespace
        found[namespace] = [*found.get(namespace, ()), entry]
    return found


def _meant_among(u: Unit, namespace: str, namesakes: list[tuple[Def, bool]]) -> list[Def]:
    """One part stands for a type that has several, by preference in a file that is named after it."""
    definitions = [definition for definition, _ in namesakes]
    if not all(is_part for _, is_part in namesakes):
        return nearest(u, definitions)
    if named := [part for part in definitions if _is_in_own_file(part)]:
        return nearest(u, named)[:1]
    return definitions[:1] if namespace else nearest(u, definitions)[:1]


def _is_in_own_file(part: Def) -> bool:
    return PurePosixPath(part.path).stem.replace("_", "").lower() == f.qualified_name(part.key).replace("_", "").lower()


def rank_of(u: Unit, definition: Def) -> int:
    path = definition.path
    if path == u.path or is_prelude(path):
        return SAME_FILE
    by_place = u.ask(u.path, _rank_of_file, path)
    if by_place in (HIDDEN, INCLUDED) or not u.ask(path, _is_private, definition.key):
        return by_place
    # A header may name a type that only the file which includes it spells out.
    return by_place if definition.kind in TYPE_KINDS and u.ask(path, includes_file, u.path) else HIDDEN


def _visible_among(u: Unit, found: list[tuple[Def, bool]]) -> list[tuple[Def, bool]]:
    """Every function in view may be an overload. Of the types and of the other values, only the best ranked stay."""
    ranks = [rank_of(u, definition) for definition, _ in found]
    best_type = best_value = HIDDEN
    for rank, (definition, _) in zip(ranks, found, strict=True):
        if definition.kind in TYPE_KINDS:
            best_type = max(best_type, rank)
        else:
            best_value = max(best_value, rank)
    visible = []
    for rank, (definition, is_part) in zip(ranks, found, strict=True):
        best = best_type if definition.kind in TYPE_KINDS else best_value
        if rank != HIDDEN and (rank == best or definition.kind in CALLABLE_KINDS):
            visible.append((definition, is_part))
    return visible


@Question
def _is_private(u: Unit, key: str) -> bool:
    return key in u.facts.definitions and u.facts.definitions[key].is_private


@Question
def is_header(u: Unit) -> bool:
    return u.facts.is_header


@Question
def _rank_of_file(u: Unit, path: str) -> int:
    if u.ask(u.path, includes_file, path):
        return INCLUDED
    if is_test(path) and not is_test(u.path):
        return HIDDEN
    own, other = u.ask(LAYOUT, _build_target, u.path), u.ask(LAYOUT, _build_target, path)
    if own.folder == other.folder or languages.family_of(path) != u.family:
        return SAME_TARGET
    if any(module.path == other.folder for module in u.ask(u.path, _imported_modules)):
        return IMPORTED
    return DEPENDENCY if other.name in own.dependencies else HIDDEN


@Question
def _build_target(layout: Unit, path: str) -> Target:
    family = languages.family_of(path)
    target_of = languages.load(family).target_of
    return target_of(layout.world.resolver(family), path) if target_of else NO_TARGET


@Question
def _imported_modules(u: Unit) -> list[Module]:
    modules = [u.denote(site.node) for site in u.facts.all_sites() if site.action == f.IMPORTS]
    return [module for module in modules if isinstance(module, Module)]


@Question
def includes_file(u: Unit, path: str) -> bool:
    return path in u.ask(u.path, _all_included)


@Question
def _all_included(u: Unit) -> dict[str, None]:
    """A dictionary, since an answer's digest needs an order."""
    found: dict[str, None] = {}
    waiting = [u.path]
    while waiting:
        for module in u.ask(waiting.pop(), _imported_modules):
            if not module.namespace and module.path not in found:
                found[module.path] = None
                waiting.append(module.path)
    return found

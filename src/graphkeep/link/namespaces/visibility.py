"""Which of the definitions that share a name a file can see, where files and build targets bound that.

A private definition is seen by its own file and by those that include it. No other code sees a test's.
"""

from graphkeep import languages
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.languages.language import NO_TARGET, Target
from graphkeep.link.questions import Question
from graphkeep.link.units import LAYOUT, Unit
from graphkeep.link.values import Def, Module, is_prelude
from graphkeep.workspace.sources import is_test

# Of several types of one name, those of the highest rank are meant.
HIDDEN, DEPENDENCY, IMPORTED, SAME_TARGET, INCLUDED, SAME_FILE = range(6)


def rank_of(u: Unit, definition: Def) -> int:
    path = definition.path
    if path == u.path or is_prelude(path):
        return SAME_FILE
    by_place: int = u.ask(u.path, _rank_of_file, path)
    if by_place in (HIDDEN, INCLUDED) or not u.ask(path, _is_private, definition.key):
        return by_place
    # A header may name a type that only the file which includes it spells out.
    return by_place if definition.kind in TYPE_KINDS and u.ask(path, includes_file, u.path) else HIDDEN


def visible_among(u: Unit, found: list[tuple[Def, bool]]) -> list[tuple[Def, bool]]:
    ranks = [rank_of(u, definition) for definition, _ in found]
    best: dict[bool, int] = {}
    for points, (definition, _) in zip(ranks, found, strict=True):
        best[definition.kind in TYPE_KINDS] = max(points, best.get(definition.kind in TYPE_KINDS, HIDDEN))
    return [
        (definition, is_part)
        for points, (definition, is_part) in zip(ranks, found, strict=True)
        if points and (definition.kind in CALLABLE_KINDS or points == best[definition.kind in TYPE_KINDS])
    ]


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
    own, other = u.ask(LAYOUT, _target, u.path), u.ask(LAYOUT, _target, path)
    if own.folder == other.folder or languages.family_of(path) != u.family:
        return SAME_TARGET
    if any(module.path == other.folder for module in u.ask(u.path, _imported_modules)):
        return IMPORTED
    return DEPENDENCY if other.name in own.dependencies else HIDDEN


@Question
def _target(layout: Unit, path: str) -> Target:
    family = languages.family_of(path)
    target_of = languages.load(family).target_of
    return target_of(layout.world.resolver(family), path) if target_of else NO_TARGET


@Question
def _imported_modules(u: Unit) -> list[Module]:
    modules = [u.denote(site.node) for site in u.facts.sites if site.action == f.IMPORTS]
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

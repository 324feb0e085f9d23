"""Which of the definitions that share a name a file can see, where files and build targets bound that.

A private definition is seen by its own file and by those that include it. No other code sees a test's.
"""

from graphkeep import languages
from graphkeep.core.model import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.languages.language import NO_TARGET, Target
from graphkeep.link.units import LAYOUT, Table, Unit
from graphkeep.link.values import Def, Module, is_prelude
from graphkeep.workspace.sources import is_test

ANSWERERS = Table()

# Of several types of one name, those of the highest rank are meant.
HIDDEN, DEPENDENCY, IMPORTED, SAME_TARGET, INCLUDED, SAME_FILE = range(6)


def rank_of(u: Unit, definition: Def) -> int:
    path = definition.path
    if path == u.path or is_prelude(path):
        return SAME_FILE
    by_place: int = u.ask(u.path, "rank of file", path)
    if by_place in (HIDDEN, INCLUDED) or not u.ask(path, "is private", definition.key):
        return by_place
    # A header may name a type that only the file which includes it spells out.
    return by_place if definition.kind in TYPE_KINDS and u.ask(path, "includes", u.path) else HIDDEN


def visible(u: Unit, found: list[tuple[Def, bool]]) -> list[tuple[Def, bool]]:
    ranks = [rank_of(u, definition) for definition, _ in found]
    best: dict[bool, int] = {}
    for points, (definition, _) in zip(ranks, found, strict=True):
        best[definition.kind in TYPE_KINDS] = max(points, best.get(definition.kind in TYPE_KINDS, HIDDEN))
    return [
        (definition, is_part)
        for points, (definition, is_part) in zip(ranks, found, strict=True)
        if points and (definition.kind in CALLABLE_KINDS or points == best[definition.kind in TYPE_KINDS])
    ]


@ANSWERERS.on("is private")
def _is_private(u: Unit, key: str, _: str) -> bool:
    return key in u.facts.definitions and u.facts.definitions[key].is_private


@ANSWERERS.on("is header")
def _is_header(u: Unit, _about: str, _detail: str) -> bool:
    return u.facts.is_header


@ANSWERERS.on("rank of file")
def _rank_of_file(u: Unit, path: str, _: str) -> int:
    if u.ask(u.path, "includes", path):
        return INCLUDED
    if is_test(path) and not is_test(u.path):
        return HIDDEN
    own, other = u.ask(LAYOUT, "target", u.path), u.ask(LAYOUT, "target", path)
    if own.folder == other.folder or languages.family_of(path) != u.family:
        return SAME_TARGET
    if any(module.path == other.folder for module in u.ask(u.path, "imported modules")):
        return IMPORTED
    return DEPENDENCY if other.name in own.dependencies else HIDDEN


@ANSWERERS.on("target")
def _target(layout: Unit, path: str, _: str) -> Target:
    family = languages.family_of(path)
    target_of = languages.load(family).target_of
    return target_of(layout.world.resolver(family), path) if target_of else NO_TARGET


@ANSWERERS.on("imported modules")
def _imported_modules(u: Unit, _about: str, _detail: str) -> list[Module]:
    modules = [u.denote(site.node) for site in u.facts.sites if site.action == f.IMPORTS]
    return [module for module in modules if isinstance(module, Module)]


@ANSWERERS.on("includes")
def _includes(u: Unit, path: str, _: str) -> bool:
    return path in u.ask(u.path, "all included")


@ANSWERERS.on("all included")
def _all_included(u: Unit, _about: str, _detail: str) -> dict[str, None]:
    """A dictionary, since an answer's digest needs an order."""
    found: dict[str, None] = {}
    waiting = [u.path]
    while waiting:
        for module in u.ask(waiting.pop(), "imported modules"):
            if not module.namespace and module.path not in found:
                found[module.path] = None
                waiting.append(module.path)
    return found

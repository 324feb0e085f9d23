"""Turn what a file mentions into its usage."""

from graphkeep import languages
from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.kinds import EdgeKind
from graphkeep.core.model import Links
from graphkeep.languages import language as where
from graphkeep.languages.facts import FileFacts, is_among
from graphkeep.languages.names import Family
from graphkeep.languages.naming import family_importing_in, naming_of
from graphkeep.languages.scan.record import ONLY_NAMED, Import, Mentions, decode_mentions
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit, World
from graphkeep.link.modules.imports import import_location
from graphkeep.link.usage.files import files_loaded_with, files_matching, files_named, files_run_with, modules_meant
from graphkeep.link.usage.model import LinkedImport, Usage, encode_usage
from graphkeep.link.usage.names import imported_offers, may_offer, referents, wildcard_modules

OUTSIDE = (where.STANDARD, where.PRELUDE, where.LIBRARY, where.UNRESOLVED)
# A path or an alias for one, which names no library even if it leads nowhere.
LOCAL_STARTS = (".", "/", "@/", "~/", "#")


def file_usage(u: Unit, links: Links) -> bytes:
    """Encoded. It is empty for what is no parsed file."""
    if not u.facts.mentions:
        return b""
    mentions, reader = decode_mentions(u.facts.mentions), _Reader(u)
    imports, outside = _imports(u, mentions.imports, links)
    reader.brings.update(item.target for item in imports)
    if u.language.imports_by_use:
        reader.brings.update(path_of(end[1]) for end in links.edges)
    reader.read(mentions)
    usage = reader.usage()
    usage.imports, usage.outside = imports, outside
    if naming_of(u.family).suffixes:
        passed = [referents(u, u.family, u.path, name) for name in imported_offers(u)]
        usage.passed_symbols = sorted({symbol for found in passed for symbol in found.symbols})
        usage.passed_modules = sorted(
            {module for found in passed for module in found.modules}.union(wildcard_modules(u))
        )
    return encode_usage(usage)


def text_usage(world: World, path: str, mentions: Mentions) -> Usage:
    """Of a file that was not parsed, and need not be in the graph."""
    reader = _Reader(Unit(world, path, FileFacts()))
    reader.read(mentions)
    return reader.usage()


def _imports(u: Unit, written: list[Import], links: Links) -> tuple[list[LinkedImport], list[LinkedImport]]:
    """Those within the project, and the others. What only the file's own tests import is left out."""
    kind, by_place = EdgeKind.IMPORTS, {(item.line, item.column): item for item in written}
    edges = sorted(
        [(line, column, end[1]) for end in links.edges if end[0] is kind for _, line, column in links.edges[end]]
    )
    # An import that no line states. Where names are loaded as they are needed, it has not run when its file has.
    by_use = Import("", 0, 0, u.language.loads_on_use)
    inside = []
    for line, column, target in edges:
        item = by_place.get((line, column), by_use)
        inside.append(LinkedImport(line, target, item.deferred, item.type_only))
    linked = {edge[:2] for edge in edges}
    outside = [
        LinkedImport(item.line, item.specifier, item.deferred, item.type_only, item.names)
        for place, item in by_place.items()
        if place not in linked and _is_outside(u, item.specifier)
    ]
    if spans := u.facts.test_lines:
        inside, outside = ([item for item in items if not is_among(item.line, spans)] for items in (inside, outside))
    return inside, outside


def _is_outside(u: Unit, specifier: str) -> bool:
    if not specifier or specifier.startswith(LOCAL_STARTS):
        return False
    return u.ask(LAYOUT, import_location, u.path, specifier).kind in OUTSIDE


@Question
def _is_run(u: Unit) -> bool:
    return u.facts.is_run


class _Reader:
    def __init__(self, u: Unit) -> None:
        self._unit = u
        self.brings: set[str] = set()
        self._symbols: set[SymbolId] = set()
        self._modules: set[str] = set()
        self._loads: set[str] = set()
        self._handed_on: set[str] = set()
        self._meant: dict[tuple[Family, str], list[str]] = {}

    def read(self, mentions: Mentions) -> None:
        u = self._unit
        if naming_of(u.family).suffixes:
            self.brings.update(u.ask(LAYOUT, files_loaded_with, u.path))
            for item in mentions.imports:
                self._bring(u.family, item.specifier)
        self._use(u.family, mentions.uses)
        if mentions.text_uses:
            self._use(family_importing_in(u.path), mentions.text_uses)
        for target, members in (
            u.ask(LAYOUT, files_named, u.path, "\n".join(mentions.pointers)) if mentions.pointers else ()
        ):
            self._point_at(target, members)
        for glob in mentions.patterns:
            self._loads.update(u.ask(LAYOUT, files_matching, u.path, glob))

    def usage(self) -> Usage:
        folders = {folder for module in self._handed_on | self._modules if (folder := _folder_of(module))}
        return Usage(
            brings=sorted(self.brings | self._loads),
            symbols=sorted(self._symbols),
            modules=sorted(self._modules),
            loads=sorted(self._loads),
            packages=sorted(folders),
        )

    def _bring(self, family: Family, specifier: str) -> list[str]:
        if (modules := self._meant.get((family, specifier))) is None:
            modules = self._meant[family, specifier] = modules_meant(self._unit, family, specifier)
            self.brings.update(modules)
        return modules

    def _use(self, family: Family, uses: list[tuple[str, str]]) -> None:
        for specifier, members in uses:
            if modules := self._bring(family, specifier):
                self._follow(family, modules, members)

    def _follow(self, family: Family, modules: list[str], members: str) -> None:
        for name in filter(None, members.split(".")):
            if name == ONLY_NAMED or not modules:
                return
            if name in naming_of(family).place_attributes:
                self._handed_on.update(modules)
            inner = []
            for module in modules:
                found = referents(self._unit, family, module, name)
                self._symbols.update(found.symbols)
                inner += found.modules
            modules = inner
        self._modules.update(modules)

    def _point_at(self, target: str, members: str) -> None:
        u = self._unit
        if members:
            if u.ask(target, may_offer, members.partition(".")[0]):
                self.brings.add(target)
                self._follow(languages.family_of(target), [target], members)
            return
        self._handed_on.add(target)
        if target != u.path:
            # A program is named to be run, not to be read from.
            (self.brings if u.ask(target, _is_run) else self._loads).add(target)
            self.brings.update(u.ask(LAYOUT, files_run_with, target))


def _folder_of(module: str) -> str:
    """If the module is a package."""
    if not languages.entry_for(module):
        return module
    return module.rpartition("/")[0] if naming_of(languages.family_of(module)).is_package(module) else ""

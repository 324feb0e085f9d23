"""Every import of the project, with where it leads and whether it runs."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkeep import languages
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.debt.analysis.scan.record import Import
from graphkeep.languages import language as where
from graphkeep.languages.facts import is_among
from graphkeep.languages.names import Family

EXTERNAL = "ext:"
FILE, PACKAGE, LIBRARY = "File", "Package", "Library"
OUTSIDE = (where.STANDARD, where.PRELUDE, where.LIBRARY, where.UNRESOLVED)
# There a dot is part of a package's name, as in `lodash.debounce`.
PATH_LIKE_FAMILIES = ("typescript", "go")


class ImportLink(NamedTuple):
    path: str
    line: int
    target: str
    kind: str
    deferred: bool
    type_only: bool

    @property
    def target_package(self) -> str:
        return package_of(self.target) if self.kind == FILE else self.target


def links_of(project: Codebase) -> list[ImportLink]:
    packages = {package_of(path) for path in project.files}
    written = {(path, item.line, item.column): item for path in project.files for item in project.scans[path].imports}
    links, linked = [], set()
    for path, line, column, target in project.graph.imports():
        linked.add((path, line, column))
        if path in project.files and (target in project.files or target in packages):
            item = written.get((path, line, column)) or _by_use(project.family[path])
            kind = FILE if target in project.files else PACKAGE
            links.append(ImportLink(path, line, target, kind, item.deferred, item.type_only))
    named = {to.removeprefix(EXTERNAL) for _, to in project.config.forbidden}
    for place, item in written.items():
        if place not in linked:
            for name in _libraries(project, place[0], item, named):
                links.append(ImportLink(place[0], item.line, EXTERNAL + name, LIBRARY, item.deferred, item.type_only))
    return [link for link in dict.fromkeys(links) if not is_among(link.line, project.scans[link.path].test_lines)]


def _by_use(family: Family) -> Import:
    """An import that no line states. Where names are loaded as they are needed, it has not run when its file has."""
    return Import("", 0, 0, languages.load(family).loads_on_use)


def _libraries(project: Codebase, path: str, item: Import, named: set[str]) -> Iterator[str]:
    if not item.specifier or item.specifier.startswith((".", "/", "@/", "~/", "#")):
        return
    if project.resolve(project.family[path], path, item.specifier).kind in OUTSIDE:
        yield item.specifier.removeprefix("node:")
        # `from sqlalchemy import orm` may import a module that the config names.
        yield from named.intersection(f"{item.specifier}.{name}" for name in item.names)


def is_part_of(library: str, name: str, family: Family) -> bool:
    separators = ("/",) if family in PATH_LIKE_FAMILIES else ("/", ".", "::")
    name = name.replace(EXTERNAL + "node:", EXTERNAL).replace("\\", ".")
    return library == name or (library.startswith(name) and library[len(name) :].startswith(separators))


def dependencies(project: Codebase, links: list[ImportLink]) -> set[tuple[str, str]]:
    """Which package imports which other, or which library. What tests and generated code import is no design."""
    pairs = {(package_of(link.path), link.target_package) for link in links if link.path in project.production}
    return {(source, target) for source, target in pairs if source != target}

"""Every import of the project, with where it leads and whether it runs."""

from typing import NamedTuple

from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.names import Family
from graphkeep.languages.naming import naming_of, plain_library_name

EXTERNAL = "ext:"
FILE, PACKAGE, LIBRARY = "File", "Package", "Library"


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
    kinds = {package_of(path): PACKAGE for path in project.files} | dict.fromkeys(project.files, FILE)
    links = [
        ImportLink(path, item.line, item.target, kinds[item.target], item.deferred, item.type_only)
        for path in project.files
        for item in project.usage[path].imports
        if item.target in kinds
    ]
    named = {to.removeprefix(EXTERNAL) for _, to in project.config.forbidden}
    for path, family in project.family.items():
        for item in project.usage[path].outside:
            # `from sqlalchemy import orm` may import a module that the config names.
            parts = sorted(named.intersection([f"{item.target}.{name}" for name in item.names])) if named else []
            for name in (item.target.removeprefix(naming_of(family).standard_prefix), *parts):
                links.append(ImportLink(path, item.line, EXTERNAL + name, LIBRARY, item.deferred, item.type_only))
    return list(dict.fromkeys(links))


def is_part_of(library: str, name: str, family: Family) -> bool:
    name, separators = EXTERNAL + plain_library_name(name.removeprefix(EXTERNAL)), naming_of(family).library_separators
    return library == name or (library.startswith(name) and library[len(name) :].startswith(separators))


def dependencies(project: Codebase, links: list[ImportLink]) -> set[tuple[str, str]]:
    """Which package imports which other, or which library. What tests and generated code import is no design."""
    pairs = {(package_of(link.path), link.target_package) for link in links if link.path in project.production}
    return {(source, target) for source, target in pairs if source != target}

"""The questions to the layout: which files a specifier, a pointer or a glob may mean."""

from graphkeep import languages
from graphkeep.languages import language as where
from graphkeep.languages.language import Location
from graphkeep.languages.names import Family
from graphkeep.languages.naming import naming_of
from graphkeep.languages.pointers import Pointers
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import LAYOUT, Unit
from graphkeep.link.modules.imports import import_location


def modules_meant(u: Unit, family: Family, specifier: str) -> list[str]:
    """By the rules of a family, which in a text need not be the file's own."""
    if family == u.family:
        location = u.ask(LAYOUT, import_location, u.path, specifier)
    else:
        location = u.ask(LAYOUT, _location_for, family, u.path, specifier)
    if location.kind in (where.FILE, where.FOLDER):
        return [location.path]
    if location.kind != where.UNRESOLVED or specifier.startswith("."):
        return []
    return u.ask(LAYOUT, _guessed_files, family, specifier)


@Question
def _location_for(layout: Unit, family: str, importer: str, specifier: str) -> Location:
    return layout.world.resolver(Family(family)).resolve(importer, specifier)


@Question
def _pointers(layout: Unit) -> Pointers:
    """Only the layout asks itself this, so it needs no digest."""
    return Pointers(layout.world.project.layout(), layout.world.resolver)


@Question
def _guessed_files(layout: Unit, family: str, specifier: str) -> list[str]:
    return layout.ask(LAYOUT, _pointers).guessed(Family(family), specifier)


@Question
def files_named(layout: Unit, origin: str, pointers: str) -> list[tuple[str, str]]:
    """One question for all of a file's pointers, a line each, since most of them name nothing."""
    named_by = layout.ask(LAYOUT, _pointers).named_by
    return sorted({found for pointer in pointers.split("\n") for found in named_by(origin, pointer)})


@Question
def files_matching(layout: Unit, origin: str, glob: str) -> list[str]:
    return layout.ask(LAYOUT, _pointers).matching(origin, glob)


@Question
def files_loaded_with(layout: Unit, path: str) -> list[str]:
    sources = layout.world.project.layout().sources
    companions = naming_of(languages.family_of(path)).loaded_with(path) if path in sources else []
    return [file for file in companions if file in sources]


@Question
def files_run_with(layout: Unit, path: str) -> list[str]:
    sources = layout.world.project.layout().sources
    return [file for file in naming_of(languages.family_of(path)).run_with(path) if file in sources]

"""Turn one file's bytes into symbols and facts.

Invariant: reads no other file and no store, so results can be cached by content hash.
This module is the table of languages. Every query imports it, so it reads only the `about.py` of each folder.
"""

import os
import re
from functools import cache
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import find_spec
from types import ModuleType
from typing import TYPE_CHECKING

from graphkeep.languages.entry import Entry
from graphkeep.languages.names import Family, LanguageName

if TYPE_CHECKING:
    from graphkeep.languages.language import Language

MAX_FIRST_LINE_CHARS = 200
FAMILIES = tuple(family for family in Family if family is not Family.NONE)


def _file_of(family: Family, module: str) -> str:
    return os.path.join(__path__[0], family, f"{module}.py")


def _entries_of(family: Family) -> tuple[Entry, ...]:
    """An import would run the folder's `__init__.py` first, and load the whole language."""
    about = ModuleType(f"graphkeep.languages.{family}.about")
    SourceFileLoader(about.__name__, _file_of(family, "about")).exec_module(about)
    entries: tuple[Entry, ...] = about.ENTRIES
    return entries


TABLE = tuple(entry for family in FAMILIES for entry in _entries_of(family))

_BY_SUFFIX = {suffix: entry for entry in TABLE for suffix in entry.suffixes}
_ENDS_OF_LONG_SUFFIXES = {suffix.rpartition(".")[2] for suffix in _BY_SUFFIX if "." in suffix}
_SUFFIX_BY_NAME = {name: entry.suffixes[0] for entry in TABLE for name in entry.names}
_SUFFIX_BY_PROGRAM = {program: suffix for entry in TABLE for program, suffix in entry.lexical.interpreters}
_MANIFESTS = "|".join(dict.fromkeys(entry.manifests for entry in TABLE if entry.manifests))
_FAMILY_BY_SCHEMA = {suffix: entry.family for entry in TABLE for suffix in entry.schema_suffixes}
_EXTENDED = [sign for entry in TABLE for sign in entry.extended_manifests]


def entry_for(path: str) -> Entry | None:
    return _BY_SUFFIX.get(suffix_of(path))


def suffix_of(path: str) -> str:
    """It has two parts where a language lists it so."""
    stem, dot, suffix = path.rpartition(".")
    if suffix in _ENDS_OF_LONG_SUFFIXES and "." in stem and (long := path[stem.rfind(".") + 1 :]) in _BY_SUFFIX:
        return long
    return suffix if dot else ""


def suffix_told_by(path: str, text: str) -> str:
    """The suffix that a file is read by: its own, or the one that its name or its `#!` line stands for. Or none."""
    if (suffix := suffix_of(path)) in _BY_SUFFIX:
        return suffix
    if named := _SUFFIX_BY_NAME.get(path.rpartition("/")[2]):
        return named
    words = text[:MAX_FIRST_LINE_CHARS].partition("\n")[0].replace("/", " ").split() if text.startswith("#!") else []
    programs = (word.removeprefix("#!").rstrip("0123456789.") for word in words)
    return next((_SUFFIX_BY_PROGRAM[program] for program in programs if program in _SUFFIX_BY_PROGRAM), "")


def entry_told_by(path: str, text: str) -> Entry | None:
    return _BY_SUFFIX.get(suffix_told_by(path, text))


def is_indexed(path: str) -> bool:
    return entry_for(path) is not None or is_manifest(path)


def is_manifest(path: str) -> bool:
    """It may be a source file as well."""
    return _manifest_name().fullmatch(path.rpartition("/")[2]) is not None


def schema_reader(path: str) -> ModuleType | None:
    """The module that gives the facts of the code which is generated from a document."""
    family = _FAMILY_BY_SCHEMA.get(suffix_of(path))
    return optional_module(family, "schemas") if family else None


def steers_imports(path: str, text: str | None = None) -> bool:
    """A manifest, or a file that one may extend. Without its text, whether a file of this name can be one."""
    return is_manifest(path) or any(path.endswith(end) and (text is None or sign in text) for end, sign in _EXTENDED)


@cache
def _manifest_name() -> re.Pattern[str]:
    return re.compile(_MANIFESTS)


def patterns() -> str:
    """Changes whenever `is_indexed` does, or what counts as installed."""
    installed = (place for entry in TABLE for place in (*entry.installed.folders, *entry.installed.marks))
    return " ".join([*_BY_SUFFIX, _MANIFESTS, *installed])


def family_of(path: str) -> Family:
    entry = entry_for(path)
    return entry.family if entry else Family.NONE


def module_name(path: str) -> str:
    """The last word of an import of the file: its stem, or its folder's name where it stands for the folder."""
    folder, _, name = path.rpartition("/")
    stem, entry = os.path.splitext(name)[0], entry_for(path)
    return folder.rpartition("/")[2] if folder and entry and stem in entry.folder_stems else stem


def grammar_packages(entry: Entry) -> list[str]:
    return [f"tree-sitter-{name}" for name in (entry.grammars or entry.name.lower()).split()]


@cache
def missing_grammars() -> dict[LanguageName, str]:
    """The packages to install, by the name of each language that cannot be read. No grammar is loaded to tell."""
    needed = {entry.name: grammar_packages(entry) for entry in TABLE}
    lacking = {package for package in set().union(*needed.values()) if not find_spec(package.replace("-", "_"))}
    absent = {name: [package for package in packages if package in lacking] for name, packages in needed.items()}
    return {name: " ".join(packages) for name, packages in absent.items() if packages}


def platform_of(path: str) -> str:
    entry = entry_for(path)
    return (entry.platform or entry.family) if entry else ""


@cache
def load(family: Family) -> "Language":
    if family is Family.NONE:
        from graphkeep.languages.language import NO_LANGUAGE

        return NO_LANGUAGE
    language: Language = import_module(f"graphkeep.languages.{family}").LANGUAGE
    return language


@cache
def optional_module(family: Family, name: str) -> ModuleType | None:
    """The module of that name in the family's folder, if it has one. docs/languages.md lists the names."""
    if family is Family.NONE or not os.path.exists(_file_of(family, name)):
        return None
    return import_module(f"graphkeep.languages.{family}.{name}")


def optional_modules(name: str) -> list[ModuleType]:
    """Of all the families that have one, in the order of `Family`."""
    return [module for family in FAMILIES if (module := optional_module(family, name))]

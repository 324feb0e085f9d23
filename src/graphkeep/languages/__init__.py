"""Turn one file's bytes into symbols and facts.

Invariant: reads no other file and no store, so results can be cached by content hash.
This module is the table of languages. Every query imports it, so it loads none of them.
"""

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, NamedTuple

from graphkeep.languages.names import Family, LanguageName

if TYPE_CHECKING:
    from graphkeep.languages.language import Language


class Entry(NamedTuple):
    name: LanguageName
    family: Family
    suffixes: tuple[str, ...]
    manifests: str  # a pattern for the names of the files that steer its imports
    gets_minified: bool = False
    unstated_interfaces: bool = False  # a value may serve as an interface with no edge to show it
    protocol_head: str = ""  # a pattern for the head of a class that others match by having its methods
    platform: str = ""  # families of one platform call each other as freely
    grammars: str = ""  # the `tree-sitter-*` packages that it needs, if not just the one of its own name
    has_coding_line: bool = False  # a comment at the top may name the file's encoding, as in PEP 263


SCRIPT_MANIFESTS = r"package\.json|[tj]sconfig[^/]*\.json"
CPP_SUFFIXES = ("cpp", "cc", "cxx", "hpp", "hh", "hxx", "inl", "ipp", "tpp")
TABLE = (
    Entry(
        LanguageName.PYTHON,
        Family.PYTHON,
        ("py", "pyi"),
        r"pyproject\.toml",
        protocol_head=r"[(,] ?(?:\w+\.)?Protocol\b",
        has_coding_line=True,
    ),
    Entry(
        LanguageName.TYPESCRIPT,
        Family.TYPESCRIPT,
        ("ts", "tsx", "mts", "cts"),
        SCRIPT_MANIFESTS,
        unstated_interfaces=True,
    ),
    Entry(
        LanguageName.JAVASCRIPT,
        Family.TYPESCRIPT,
        ("js", "jsx", "mjs", "cjs"),
        SCRIPT_MANIFESTS,
        gets_minified=True,
        grammars="javascript typescript",
    ),
    Entry(LanguageName.VUE, Family.TYPESCRIPT, ("vue",), SCRIPT_MANIFESTS, grammars="javascript typescript"),
    Entry(LanguageName.SVELTE, Family.TYPESCRIPT, ("svelte",), SCRIPT_MANIFESTS, grammars="javascript typescript"),
    Entry(LanguageName.GO, Family.GO, ("go",), r"go\.(?:mod|work)"),
    Entry(LanguageName.PHP, Family.PHP, ("php", "phtml", "module", "routing.yml"), ""),
    Entry(LanguageName.RUBY, Family.RUBY, ("rb", "rake", "gemspec", "ru"), ""),
    Entry(LanguageName.ELIXIR, Family.ELIXIR, ("ex", "exs"), ""),
    Entry(LanguageName.LUA, Family.LUA, ("lua",), r".+\.rockspec"),
    Entry(LanguageName.BASH, Family.BASH, ("sh", "bash", "bats"), ""),
    Entry(LanguageName.JAVA, Family.JAVA, ("java",), "", platform="jvm"),
    Entry(LanguageName.C, Family.C, ("c", "h"), "", platform="native", grammars="c cpp objc"),
    Entry(LanguageName.CPP, Family.C, CPP_SUFFIXES, "", platform="native", grammars="cpp"),
    Entry(LanguageName.OBJECTIVE_C, Family.C, ("m", "mm", "pch"), "", platform="native", grammars="c cpp objc"),
    Entry(LanguageName.SWIFT, Family.SWIFT, ("swift",), r"Package\.swift", platform="native"),
    Entry(LanguageName.RUST, Family.RUST, ("rs",), r"Cargo\.toml"),
    Entry(LanguageName.KOTLIN, Family.KOTLIN, ("kt", "kts"), "", platform="jvm"),
    Entry(LanguageName.SCALA, Family.SCALA, ("scala",), "", platform="jvm"),
    Entry(LanguageName.DART, Family.DART, ("dart",), r"pubspec\.yaml"),
    Entry(LanguageName.CSHARP, Family.CSHARP, ("cs",), r".+\.csproj|Directory\.Build\.props", grammars="c-sharp"),
    Entry(LanguageName.ZIG, Family.ZIG, ("zig",), ""),
)

_BY_SUFFIX = {suffix: entry for entry in TABLE for suffix in entry.suffixes}
_MANIFEST = re.compile("|".join(entry.manifests for entry in TABLE if entry.manifests))


def entry_for(path: str) -> Entry | None:
    stem, dot, suffix = path.rpartition(".")
    return _BY_SUFFIX.get(suffix) or _BY_SUFFIX.get(path[stem.rfind(".") + 1 :] if "." in stem else "") if dot else None


def is_indexed(path: str) -> bool:
    return entry_for(path) is not None or is_manifest(path)


def is_manifest(path: str) -> bool:
    """It may be a source file as well."""
    return _MANIFEST.fullmatch(path.rpartition("/")[2]) is not None


def patterns() -> str:
    """Changes whenever `is_indexed` does."""
    return " ".join([*_BY_SUFFIX, _MANIFEST.pattern])


def family_of(path: str) -> Family:
    entry = entry_for(path)
    return entry.family if entry else Family.NONE


def grammar_packages(entry: Entry) -> list[str]:
    return [f"tree-sitter-{name}" for name in (entry.grammars or entry.name.lower()).split()]


@cache
def missing_grammars() -> dict[LanguageName, str]:
    """The packages to install, by the name of each language that cannot be read. No grammar is loaded to tell."""
    absent = {
        entry.name: [package for package in grammar_packages(entry) if not find_spec(package.replace("-", "_"))]
        for entry in TABLE
    }
    return {name: " ".join(packages) for name, packages in absent.items() if packages}


def platform_of(path: str) -> str:
    entry = entry_for(path)
    return (entry.platform or entry.family) if entry else ""


@cache
def load(family: Family) -> "Language":
    language: Language = import_module(f"graphkeep.languages.{family}").LANGUAGE
    return language

"""Gather a feature: the files that bear its name, the lines that spell it elsewhere, and what changes with it."""

import re
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from graphkeep.core.ids import symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS, EdgeKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import file_stem
from graphkeep.query.features.family import (
    MIN_MEMBERS,
    Family,
    births,
    family_of,
    pattern_of,
    registries,
    sample_of,
)
from graphkeep.query.features.spelling import Name, likely_files, name_of
from graphkeep.query.features.together import Together, changed_with
from graphkeep.query.genres import Genre, by_text, genre_of
from graphkeep.store.graph import File, Graph

MAX_FILES_READ = 60
MAX_PATTERNS = 8
MAX_LINE_CHARS = 2000
# A file belongs to features of this kind if so many of their commits changed it, or it spells so many of them.
USUAL = 0.5
PLAUSIBLE = 0.25
# Code that more files import is used by them, and not registered.
MAX_WIRING_FILES = 3
MAX_FILES_OUTLINED = 12
MAIN_SYMBOLS = 2


class Shared(NamedTuple):
    """A file that other features have a part in too."""

    file: File
    lines: list[int]
    support: float  # from 0 to 1: how usual it is for a feature of this kind to be in it


class Feature(NamedTuple):
    name: Name
    own: list[File]
    shared: list[Shared]  # the surest first
    unspelled: list[File]  # they change with such a feature, and lack its name
    unread: int  # further files that have its words


def feature_named(graph: Graph, name: Name, kinds: list[Name], family: Family | None = None) -> Feature:
    """`kinds` are the request's words for what it is, such as "endpoint". Paths that have one come first."""
    order = partial(_order, graph, kinds)
    named = sorted(written(graph, (file for file in graph.files.values() if name.span_in(file.path))), key=order)
    family = family or _largest_family(graph, name, named, kinds)
    born = births(graph, family) if family else {}
    known = registries(graph, family, sample_of(family, born)) if family else {}
    # Where siblings are listed, `sms-gateway` is another one and no part of `sms`.
    rivals = _longer_names(name, family) if family and max(known.values(), default=0) >= USUAL else []
    own = [file for file in named if name.span_in(without(rivals, file.path))]
    likely = written(graph, graph.files_among(likely_files(graph, name, in_halves=True)).values())
    shares, at_birth = _together(graph, name, own, likely, list(born.values()))
    usual = {path for path, share in shares.items() if share >= USUAL}.union(at_birth)
    signs = shares, known, dict.fromkeys(at_birth, USUAL), _importers(graph, own, kinds)
    support = {path: max(sign.get(path, 0) for sign in signs) for path in set().union(*signs)}
    candidates = {*likely, *filter(None, map(graph.file_at, usual))}
    others = written(graph, sorted((file for file in candidates if not name.span_in(file.path)), key=order))
    others.sort(key=lambda file: (-support.get(file.path, 0), *order(file)))
    read = {file: lines for file in others[:MAX_FILES_READ] if (lines := graph.lines(file.path)) is not None}
    found = [Shared(file, _spelling(lines, name, rivals), support.get(file.path, 0)) for file, lines in read.items()]
    unspelled = [each.file for each in found if not each.lines and each.file.path in usual]
    return Feature(name, own, [each for each in found if each.lines], unspelled, len(others) - len(read))


def written(graph: Graph, files: Iterable[File]) -> list[File]:
    """By hand, and in one locale."""
    return [file for file in by_text(files) if genre_of(graph, file) is not Genre.GENERATED]


def _order(graph: Graph, kinds: list[Name], file: File) -> tuple[bool, bool, int, bool, str]:
    return file.key not in graph.code_files, file.is_test, -_fit(kinds, file.path), bool(file.format), file.path


def _fit(kinds: list[Name], path: str) -> int:
    return sum(kind.span_in(path) is not None for kind in kinds)


def _largest_family(graph: Graph, name: Name, named: list[File], kinds: list[Name]) -> Family | None:
    """Among those that fit the kind best."""
    spans = ((file.path, name.span_in(file.path)) for file in named if not file.is_test)
    patterns = list(dict.fromkeys(pattern_of(path, span) for path, span in spans if span))[:MAX_PATTERNS]
    families = [family for pattern in patterns if len((family := family_of(graph, pattern)).members) >= MIN_MEMBERS]
    return max(
        families,
        key=lambda family: (_fit(kinds, str(family.pattern)), len(family.members)),
        default=None,
    )


def _longer_names(name: Name, family: Family) -> list[Name]:
    return [name_of(other) for other in family.members if name.span_in(other) and not name.is_spelled_by(other)]


def _together(graph: Graph, name: Name, own: list[File], likely: list[File], born: list[int]) -> Together:
    if not graph.commits:
        return Together({}, [])
    code = [file.path for file in likely if is_production(graph, file)]
    return changed_with(graph.commits, name, [file.path for file in own if not file.is_test], code, born)


def _importers(graph: Graph, own: list[File], kinds: list[Name]) -> dict[str, float]:
    """Many files spell a word such as "category". Those that import the feature's code mean this one."""
    code = [file.path for file in own if is_production(graph, file)][:MAX_FILES_OUTLINED]
    support: dict[str, float] = {}
    for path in code:
        users = {edge.path for edge in graph.edges_to(symbol_id(path, "")) if edge.kind is EdgeKind.IMPORTS}
        is_wiring = _fit(kinds, path) and len(users) <= MAX_WIRING_FILES
        support = dict.fromkeys(users, USUAL if is_wiring else PLAUSIBLE) | support
    return support


def is_production(graph: Graph, file: File) -> bool:
    return file.key in graph.code_files and not file.is_test


def _spelling(lines: list[str], name: Name, rivals: list[Name]) -> list[int]:
    return [n for n in name.lines_in(lines) if not rivals or name.span_in(without(rivals, lines[n - 1]))]


def without(names: list[Name], line: str) -> str:
    for name in names:
        while len(line) <= MAX_LINE_CHARS and (span := name.span_in(line)):
            line = f"{line[: span[0]]} {line[span[1] :]}"
    return line


def main_code(graph: Graph, feature: Feature, kinds: list[Name]) -> list[Symbol]:
    """The main declaration of each of its first files. Without files, those that bear its name."""

    def weight(symbol: Symbol) -> tuple[int, bool, int]:
        return _fit(kinds, symbol.path), feature.name.is_spelled_by(symbol.name), symbol.end_line - symbol.line

    code = [file for file in feature.own if is_production(graph, file) and not is_numbered(file.path)]
    if own := code[:MAX_FILES_OUTLINED]:
        found = [max(symbols, key=weight) for file in own if (symbols := _declared(graph, file))]
    else:
        files = [each.file for each in feature.shared if is_production(graph, each.file)][:MAX_FILES_OUTLINED]
        found = [symbol for file in files for symbol in _declared(graph, file) if feature.name.span_in(symbol.name)]
    found.sort(key=weight, reverse=True)
    return (found[:1] + [symbol for symbol in found[1:] if feature.name.span_in(symbol.name)])[:MAIN_SYMBOLS]


def is_numbered(path: str) -> bool:
    """As migrations are."""
    return re.match(r"[vV]?\d{4}", file_stem(path)) is not None


def _declared(graph: Graph, file: File) -> list[Symbol]:
    kinds = CALLABLE_KINDS | TYPE_KINDS
    return [symbol for symbol in graph.symbols_in(file.path) if symbol.kind in kinds and not symbol.local]

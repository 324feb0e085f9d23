"""What the dead-code analysis shares among languages that find classes and methods by names made at run time."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from inflection import camelize

from graphkeep.core.ids import SymbolId, last_name_of, symbol_id
from graphkeep.core.model import Symbol
from graphkeep.core.reach import reached_from
from graphkeep.languages.entry_points import Lineage, Starts
from graphkeep.languages.scan.record import Scan

# Starts a sign that names a type any of whose members some code may reach.
ANY_MEMBER = "members:"
# Starts one that names a folder any of whose types some code may reach.
ANY_TYPE = "types:"

SEPARATOR = r"::|[\\/]+"
PLUGIN_HOST = r"(?i)(?:plugin|extension|addon)s?[_/]?(?:manager|loader)\.\w+$|(?:^|/)lib/(?:\w+/)?plugin\.\w+$"
# People run what is in these, and its programs often have no suffix by which to read them.
TOOLS = re.compile(r"(?:^|/)(?<!app/)(?:dev|tools?|cli|cron|scripts?)/")
CALLED_ELSEWHERE = re.compile(
    r"(?i)\b(?:console|tinker|rails runner|manually|over(?:rid|writ)\w+|monkey\w*|copied from|required (?:by|for))\b"
    r"|@api\b(?! private)"
)
# Constants that start with one of these are unrelated settings.
SETTING_WORDS = ("MAX", "MIN", "DEFAULT")


def globs_of(start: str, end: str) -> Iterator[str]:
    """For a name of which only these two ends are spelled. A namespace counts where nothing else is."""
    *outer, stem = re.split(SEPARATOR, start)
    if not re.fullmatch(r"(?:_+[^\W_]|[A-Z])\w*[?!=]?", end):
        end = ""
    if len(stem) > 1 or end:
        yield f"{stem}*{end}"
    elif outer and outer[-1]:
        yield within(camelize(outer[-1]), "*")


def within(namespace: str, name: str) -> str:
    """An alias by which a glob can tell what a namespace holds."""
    return f"{namespace}::{name}"


def lone_constants(constants: list[Symbol]) -> list[Symbol]:
    """Without those of a set such as `STATUS_OPEN` and `STATUS_CLOSED`, which is kept whole to describe stored data."""
    starts = {symbol: symbol.name.partition("_")[0] if "_" in symbol.name else "" for symbol in constants}
    sizes = Counter(starts.values())
    return [symbol for symbol, start in starts.items() if start in SETTING_WORDS or sizes[start] < (2 if start else 3)]


def is_called_elsewhere(symbol: Symbol) -> bool:
    """By what its comment says: people run it, or it stands in for a library's."""
    return CALLED_ELSEWHERE.search(symbol.doc) is not None


def folder_signs(path: str, listings: Iterable[str]) -> Iterator[str]:
    """Given the lines that list folders, in a file that turns strings into classes."""
    for line in listings:
        strings = "/".join(text for _, text in re.findall(r"""(["'])(.*?)\1""", line))
        folders = [step for step in strings.split("/") if step.isidentifier()] or path.split("/")[-2:-1]
        yield from (ANY_TYPE + folder for folder in folders[-1:])


def starts_of(paths: list[str], *, is_application: bool, loaded: Iterable[str] = ()) -> Starts:
    """What is public in an application that loads plugins is their API."""
    if is_application and not any(re.search(PLUGIN_HOST, path) for path in paths):
        return Starts(run=paths, loaded=list(loaded))
    return Starts(public=paths)


def is_listed(name: str, listing: str) -> bool:
    """A listing has patterns with spaces between."""
    return _pattern(listing).fullmatch(name) is not None


@cache
def _pattern(listing: str) -> re.Pattern[str]:
    return re.compile("|".join(listing.split()))


def base_name(full: str, hooks_by_base: Mapping[str, str]) -> str:
    """The last name, by which the project's own bases are told. A known base and its namesakes keep their namespace."""
    last = re.split(r"::|\.", full)[-1]
    return full if any(is_listed(name, bases) for bases in hooks_by_base for name in (full, last)) else last


def bases_may_call(lineage: Lineage, name: str, hooks_by_base: Mapping[str, str]) -> bool:
    """A base that the table lacks may call anything."""
    for base in lineage.bases:
        listings = [hooks for bases, hooks in hooks_by_base.items() if is_listed(base, bases)]
        if not listings or any(is_listed(name, hooks) for hooks in listings):
            return True
    return False


def signs_with(start: str, scans: Mapping[str, Scan]) -> set[str]:
    return {sign.removeprefix(start) for scan in scans.values() for sign in scan.signs if sign.startswith(start)}


def reflected(scans: Mapping[str, Scan]) -> set[SymbolId]:
    """What some code searches: the members and the subclasses of a type, and the types in a folder."""
    opened, folders, found = signs_with(ANY_MEMBER, scans), signs_with(ANY_TYPE, scans), set()
    heirs: dict[str, list[SymbolId]] = defaultdict(list)
    for path, scan in scans.items():
        is_searched = not folders.isdisjoint(path.split("/"))
        for declaration in scan.declarations:
            *holders, _ = declaration.name.split(".")
            for base in declaration.bases:
                heirs[base].append(symbol_id(path, declaration.name))
            if not opened.isdisjoint(holders) or (is_searched and not holders):
                found.add(symbol_id(path, declaration.name))
    registries = (name for scan in scans.values() for name in scan.registries)
    bases = reached_from(registries, lambda base: map(last_name_of, heirs[base]))
    return found.union(*(heirs[base] for base in bases))

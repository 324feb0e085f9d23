"""Tell the modules of a build that only its applications use from those that others may. In doubt it is a library."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from posixpath import dirname
from typing import NamedTuple

from graphkeep.core.reach import reached_from
from graphkeep.languages.entry_points import Starts
from graphkeep.languages.language import upwards
from graphkeep.languages.scan.record import Scan
from graphkeep.languages.scan.words import packed_words, unpacked

# A module of such a name shows, tries, wraps or builds others, which tells nothing of what they are.
COMPANION = re.compile(
    r"(?i)sample|demo|example|test|bench|playground|sandbox|build-logic|buildSrc|(?:^|[-./])(?:cli|tools?)(?:$|[-./])"
)
# A module of such a name is meant for others, unless it is the API of an application's feature.
OFFERED = re.compile(
    r"(?i)(?!features?/)(?:.*[-./])?(?:abstractions|api|client|contracts|lib|library|plugins?|sdk|spi|starter)"
)


class Module(NamedTuple):
    is_program: bool
    is_published: bool
    needs: Collection[str]  # the folders of other modules


class Words:
    """Those of some files."""

    def __init__(self, scans: Iterable[Scan]) -> None:
        self.digests = set(unpacked(b"".join([scan.words for scan in scans])))

    def has(self, *phrases: str) -> bool:
        """All the words of one of the phrases, in any order."""
        return any(self.digests >= digests_of(phrase) for phrase in phrases)


@cache
def digests_of(phrase: str) -> frozenset[int]:
    return frozenset(unpacked(packed_words(phrase.encode())))


def by_module(paths: Iterable[str], modules: Collection[str]) -> dict[str, list[str]]:
    """What lies in no module is given to the root."""
    in_folder = defaultdict(list)
    found: dict[str, list[str]] = defaultdict(list)
    for path in paths:
        in_folder[dirname(path)].append(path)
    for folder, inside in in_folder.items():
        found[next((above for above in upwards(folder) if above in modules), "")] += inside
    return found


def starts_in(paths: list[str], modules: Mapping[str, Module]) -> Starts:
    """No import loads a file here, so every file starts alive and only its declarations are judged."""
    programs = {folder for folder, module in modules.items() if module.is_program}
    products = {folder for folder in programs if not COMPANION.search(folder)}
    closed = programs | {folder for folder in _needed_by(products, modules) if not COMPANION.search(folder)}
    libraries = {
        folder
        for folder, module in modules.items()
        if module.is_published
        or (folder not in closed and not COMPANION.search(folder))
        or (folder not in programs and OFFERED.fullmatch(folder))
    }
    # What a library or a plugin builds on is an API too.
    closed -= _needed_by(libraries, modules)
    run = {path for folder, inside in by_module(paths, modules).items() if folder in closed for path in inside}
    return Starts(run=sorted(run), public=[path for path in paths if path not in run])


def _needed_by(users: set[str], modules: Mapping[str, Module]) -> set[str]:
    """Themselves too."""
    return reached_from(users, lambda folder: modules[folder].needs if folder in modules else ())

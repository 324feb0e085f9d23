"""Siblings: files or folders whose paths differ only in a name, and the other files that know most of them."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from graphkeep.core.name_words import is_common
from graphkeep.query.features.spelling import Name, likely_files, name_of
from graphkeep.store.graph import Graph

MIN_MEMBERS = 3
# So many files that share a word of their names show that the word is their kind.
MIN_ALIKE = 4
SAMPLED_MEMBERS = 10
# A file registers a family if it spells this share of its members.
REGISTERED = 0.7
# A commit that adds more members than this is a move, or the first import.
MAX_ADDED_AT_ONCE = 2


class Pattern(NamedTuple):
    """What stands before and after a member's name. After a folder's comes only the slash."""

    start: str
    end: str

    def __str__(self) -> str:
        return f"{self.start}*{self.end}"

    def member_in(self, path: str) -> str:
        if not path.startswith(self.start):
            return ""
        name, slash, _ = path[len(self.start) :].partition("/")
        name += slash
        return name[: len(name) - len(self.end)] if name.endswith(self.end) else ""


def pattern_of(path: str, span: tuple[int, int]) -> Pattern:
    rest, slash, _ = path[span[1] :].partition("/")
    return Pattern(path[: span[0]], rest + slash)


class Family(NamedTuple):
    pattern: Pattern
    members: dict[str, list[str]]  # each name with its paths


def family_of(graph: Graph, pattern: Pattern) -> Family:
    members: dict[str, list[str]] = {}
    for file in graph.files.values():
        name = pattern.member_in(file.path)
        if name[:1].isalnum() and "." not in name and not file.is_test:
            members.setdefault(name, []).append(file.path)
    return Family(pattern, members)


def births(graph: Graph, family: Family) -> dict[str, int]:
    """The commit that added each member, where the history has one. Newest first."""
    if not graph.commits:
        return {}
    added = graph.commits.additions_of(path for paths in family.members.values() for path in paths)
    first = {family.pattern.member_in(touch.path): touch for touch in added}
    # What was added to a folder that is older than the history did not start it.
    new = {touch.path for touch in added}
    first = {name: touch for name, touch in first.items() if new.issuperset(family.members[name])}
    at_once = Counter(touch.commit for touch in first.values())
    by_age = sorted(first, key=lambda name: first[name].age)
    return {name: first[name].commit for name in by_age if at_once[first[name].commit] <= MAX_ADDED_AT_ONCE}


def sample_of(family: Family, preferred: Iterable[str]) -> list[Name]:
    """The others are taken evenly. A common word is spelled for other reasons."""
    step = max(len(family.members) // SAMPLED_MEMBERS, 1)
    names = dict.fromkeys([*preferred, *list(family.members)[::step]])
    return [name_of(name) for name in names if not is_common(name)][:SAMPLED_MEMBERS]


def registries(graph: Graph, family: Family, sample: list[Name]) -> dict[str, float]:
    """For each file that spells several of the sample, the share that it spells."""
    counts = Counter(key for name in sample for key in likely_files(graph, name))
    files = [graph.files[key] for key, times in counts.items() if times >= MIN_MEMBERS and key in graph.files]
    return {file.path: counts[file.key] / len(sample) for file in files}

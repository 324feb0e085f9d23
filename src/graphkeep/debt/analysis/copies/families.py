"""Which of the functions that are alike is the original of each other one, and which of them make a family."""

import posixpath
from bisect import bisect, insort
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from graphkeep.core.ids import SymbolId, parent_of
from graphkeep.core.reach import reached_from
from graphkeep.debt.analysis.copies.record import Access, Alike, Lookalikes, Member
from graphkeep.debt.analysis.copies.remedies import Copy, remedy_for

# Of a group, so many of the best and of the nearest on each side may be an original. This keeps a large family linear.
CANDIDATES = 3

# By each function that a change has made a copy, a number that is higher the later it was written.
Ages = Mapping[SymbolId, int]

_ID = attrgetter("id")


class _Shelf:
    """Some members of one group."""

    def __init__(self) -> None:
        self._best: list[Member] = []
        self._by_place: list[Member] = []

    def add(self, member: Member) -> None:
        """The best must come first."""
        if len(self._best) < CANDIDATES:
            self._best.append(member)
        insort(self._by_place, member, key=_ID)

    def near(self, member: Member) -> list[Member]:
        at = bisect(self._by_place, member.id, key=_ID)
        return self._best + self._by_place[max(at - CANDIDATES, 0) : at + CANDIDATES]


class Originals:
    """With `newcomers`, each of those gets the closest original that is older. Without, each gets the best one."""

    def __init__(self, known: Lookalikes, newcomers: Ages | None = None) -> None:
        self._known, self._ages = known, newcomers or {}
        self._groups: dict[SymbolId, set[int]] = defaultdict(set)
        self._members: dict[SymbolId, Member] = {}
        for index, group in enumerate(known.groups):
            for member in group:
                self._groups[member.id].add(index)
                self._members.setdefault(member.id, member)
        self._links: dict[int, list[tuple[int, Alike]]] = defaultdict(list)
        for alike in known.likenesses:
            self._links[alike.ones].append((alike.others, alike))
            if alike.ones != alike.others:
                self._links[alike.others].append((alike.ones, alike))
        ranked = sorted(self._members.values(), key=self._standing)
        self._rank = {member.id: rank for rank, member in enumerate(ranked)}
        self._all: dict[tuple[int, str], _Shelf] = defaultdict(_Shelf)
        self._old: dict[tuple[int, str], _Shelf] = defaultdict(_Shelf)
        for member in ranked:
            for index in self._groups[member.id]:
                self._all[index, member.dialect].add(member)
                if newcomers and member.id not in newcomers:
                    self._old[index, member.dialect].add(member)

    def _standing(self, member: Member) -> tuple[Any, ...]:
        """What the others can call comes first. Users come and go, so they decide nothing among new functions."""
        depth = len(self._known.usable[member.module])
        is_hard_to_call = member.is_handler, member.access == Access.LOCAL, member.needs_instance, member.access
        users = 0 if member.id in self._ages else member.users
        imports = len(self._related_imports(member))
        return self._ages.get(member.id, -1), depth, is_hard_to_call, imports, -users, member.path, member.line

    def _related_imports(self, member: Member) -> set[str]:
        groups = {other for index in self._groups[member.id] for other, _ in self._links[index]}
        namespaces = {other.namespace for index in groups for other in self._known.groups[index][: 2 * CANDIDATES]}
        return namespaces.intersection(member.imports)

    def copies(self) -> list[Copy]:
        """Each function that is like another is at one end of some of these."""
        members = self._members.values()
        found = [copy for member in members for copy in self._copies_of(member)]
        linked = {member.id for copy in found for member in copy[:2]}
        # In a chain of likenesses, a member's only partner may rank below it.
        for member in members:
            if member.id not in linked and (copy := _least(self._options(member, is_part=False), self._by_rank)):
                found.append(copy)
                linked.update((member.id, copy.original.id))
        return [copy for copy in found if not {parent_of(member.id) for member in copy[:2]} <= linked]

    def _copies_of(self, member: Member) -> Iterator[Copy]:
        if whole := _least(self._better(member), self._by_rank):
            yield whole
        elif part := _least(self._options(member, is_part=True), self._by_rank):
            yield part

    def of_newcomer(self, name: SymbolId) -> Copy | None:
        """It is the copy's original if it was made of some lines of an old function, which still has them."""
        member = self._members[name]
        options = [*self._better(member), *self._options(member, is_part=True)]
        hosts = (copy for copy in self._hosts(member) if copy.duplicate.id not in self._ages)
        return _least(options, self._by_distance) or _least(hosts, self._by_distance)

    def _better(self, member: Member) -> Iterator[Copy]:
        options = self._options(member, is_part=False)
        return (copy for copy in options if self._rank[copy.original.id] < self._rank[member.id])

    def _options(self, member: Member, *, is_part: bool) -> Iterator[Copy]:
        for other, alike in self._partners(member):
            is_wanted = alike.is_part == is_part and (not is_part or alike.ones in self._groups[member.id])
            if is_wanted and (remedy := remedy_for(member, other, self._known)) is not None:
                yield Copy(member, other, alike, remedy)

    def _hosts(self, member: Member) -> Iterator[Copy]:
        for other, alike in self._partners(member):
            is_host = alike.is_part and alike.others in self._groups[member.id]
            if is_host and (remedy := remedy_for(other, member, self._known)) is not None:
                yield Copy(other, member, alike, remedy)

    def _partners(self, member: Member) -> Iterator[tuple[Member, Alike]]:
        for index in sorted(self._groups[member.id]):
            for group, alike in self._links[index]:
                for shelves in (self._old, self._all):
                    yield from ((other, alike) for other in shelves[group, member.dialect].near(member))

    def _by_rank(self, copy: Copy) -> tuple[Any, ...]:
        return *ease_of(copy), self._rank[copy.original.id]

    def _by_distance(self, copy: Copy) -> tuple[Any, ...]:
        is_new = copy.original.id in self._ages
        return copy.is_slight, is_new, *ease_of(copy), distance_of(copy), self._rank[copy.original.id]


def _least(options: Iterable[Copy], order: Callable[[Copy], tuple[Any, ...]]) -> Copy | None:
    return min(options, key=order, default=None)


def ease_of(copy: Copy) -> tuple[bool, int, float]:
    """The least comes first."""
    return copy.is_slight, copy.remedy, -copy.similarity


def distance_of(copy: Copy) -> int:
    """The steps from one file to the other in the tree of folders."""
    paths = copy.duplicate.path, copy.original.path
    shared = len(posixpath.commonprefix([path.split("/") for path in paths]))
    return sum(path.count("/") + 1 - shared for path in paths)


def family_numbers(copies: list[Copy]) -> dict[SymbolId, int]:
    """One number for all the functions that a chain of these joins."""
    neighbours = defaultdict(list)
    for copy in copies:
        neighbours[copy.duplicate.id].append(copy.original.id)
        neighbours[copy.original.id].append(copy.duplicate.id)
    numbers: dict[SymbolId, int] = {}
    for name in sorted(neighbours):
        if name not in numbers:
            numbers |= dict.fromkeys(reached_from([name], neighbours.__getitem__), len(numbers))
    return numbers

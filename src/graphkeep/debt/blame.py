"""New findings as their author is told of them: each at what the author wrote, and a heap of dead code as one."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.ids import SymbolId, path_of, qualified_name_of
from graphkeep.core.model import Finding
from graphkeep.core.reach import reached_from
from graphkeep.core.text import some_of
from graphkeep.debt.analysis.copies.families import Originals
from graphkeep.debt.analysis.copies.record import Lookalikes
from graphkeep.debt.findings import MAX_NAMED, Found, family_told_from, order_of


class Blamed(NamedTuple):
    finding: Finding
    sources: list[Found]  # those that it stands for


class Newcomers:
    """Tells a finding about a group from those of its members that are new."""

    def __init__(
        self,
        known: Lookalikes,
        new: list[tuple[Found, list[SymbolId]]],
        age_of: Callable[[SymbolId], int] = lambda name: 0,
    ) -> None:
        """`new` has each finding with its new members."""
        self._known, self._age_of = known, age_of
        # An old original may be new to the group of its name, but that does not make it a copy.
        families = (names for found, names in new if found.group and found.group.is_family)
        self._ages = {name: age_of(name) for names in families for name in names}

    @cached_property
    def _originals(self) -> Originals:
        return Originals(self._known, self._ages)

    def told(self, found: Found, names: Iterable[SymbolId]) -> Finding | None:
        """None for a family in which none of them repeats an older member."""
        assert found.group is not None
        latest = sorted(names, key=lambda name: (self._age_of(name), name), reverse=True)
        if not found.group.is_family:
            return found.told_from(latest[0])
        copies = list(filter(None, map(self._originals.of_newcomer, latest)))
        return family_told_from(found, copies, set(latest)) if copies else None


def folded(items: list[Blamed]) -> list[Blamed]:
    """Dead code that only other new dead code uses is named in that one's finding. The result is sorted."""
    dead = {item.finding.subject: item for item in items if item.sources[0].dead_users is not None}
    used = defaultdict(list)
    for subject, item in dead.items():
        for user in item.sources[0].dead_users or ():
            if user in dead and _gravity(dead[user]) >= _gravity(item):
                used[user].append(subject)
    led = {subject for subjects in used.values() for subject in subjects}
    left, heaps = set(dead), {}

    def unclaimed(subject: SymbolId) -> Iterable[SymbolId]:
        return filter(left.__contains__, used[subject])

    # A ring that nothing leads to is told from its first member.
    for subject in sorted(dead, key=led.__contains__):
        if subject in left:
            heap = reached_from([subject], unclaimed)
            left -= heap
            heaps[subject] = _with(dead[subject], [dead[other] for other in sorted(heap - {subject})])
    others = (item for item in items if dead.get(item.finding.subject) is not item)
    return sorted((*others, *heaps.values()), key=lambda item: order_of(item.finding))


def _gravity(item: Blamed) -> int:
    return SEVERITIES.index(item.finding.severity)


def _with(lead: Blamed, others: list[Blamed]) -> Blamed:
    if not others:
        return lead
    finding, names = lead.finding, [other.finding.subject for other in others]
    shown = [qualified_name_of(name) if path_of(name) == finding.path else name for name in names]
    message = f"{finding.message} Unused with it: {some_of(shown, MAX_NAMED)}."
    related = (*finding.related, *names)
    sources = [source for item in (lead, *others) for source in item.sources]
    return Blamed(finding._replace(message=message, related=related), sources)

"""Where a new sibling goes in the lists that are kept by name."""

from graphkeep.query.features.family import REGISTERED, Family
from graphkeep.query.features.parts import Feature, Shared
from graphkeep.query.features.spelling import Name, name_of
from graphkeep.store.graph import Graph

MAX_LISTS = 4
MAX_LINES = 2
# Few lists are in strict order, so this many members on each side of the new name are tried.
NEIGHBOURS = 3


def gaps_for(graph: Graph, feature: Feature, family: Family, new: Name) -> list[Shared]:
    """The lines that have a member just before the new name, right above one that has a member just after it."""
    names = sorted(map(name_of, family.members), key=lambda name: name.stem)
    before = [name for name in names if name.stem < new.stem][-NEIGHBOURS:]
    after = [name for name in names if name.stem > new.stem][:NEIGHBOURS]
    lists = [each for each in feature.shared if each.support >= REGISTERED and not each.file.role]
    gaps = []
    for each in lists[:MAX_LISTS]:
        lines = graph.lines(each.file.path) or []
        later = {number for name in after for number in name.lines_in(lines)}
        found = {number for name in before for number in name.lines_in(lines) if number + 1 in later}
        if numbers := sorted(found.difference(each.lines))[:MAX_LINES]:
            gaps.append(each._replace(lines=numbers))
    return gaps

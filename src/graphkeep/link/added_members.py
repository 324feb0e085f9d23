"""The members that other files add to a class, as a foreign key gives the model at its other end `line_set`."""

from graphkeep.languages import facts as f
from graphkeep.languages.libraries import ADDED
from graphkeep.link.published import sharing_files
from graphkeep.link.questions import Question
from graphkeep.link.units import Unit
from graphkeep.link.values import Def, Instance, Value, options, union_of_found


def added_member(u: Unit, ancestors: tuple[Value, ...], name: str) -> Value | None:
    """Each is shared under its name, as a pair of an instance of the class and the member's value."""
    group = f.shared_group(ADDED, name)
    classes = {ancestor.definition for ancestor in ancestors if type(ancestor) is Instance}
    pairs = [(path, *each) for path in sharing_files(u, group) for each in u.ask(path, _added_to, group)]
    return union_of_found([u.ask(path, _added, group, index) for path, index, owner in pairs if owner in classes])


def _pairs(u: Unit, group: str) -> list[tuple[int, ...]]:
    return [node.items for index in u.facts.shared.get(group, ()) if type(node := u.facts.nodes[index]) is f.TupleOf]


@Question
def _added_to(u: Unit, group: str) -> list[tuple[int, Def]]:
    owners = [(index, owner) for index, pair in enumerate(_pairs(u, group)) for owner in options(u.follow(pair[0]))]
    return [(index, owner.definition) for index, owner in owners if type(owner) is Instance]


@Question
def _added(u: Unit, group: str, index: int) -> Value | None:
    pairs = _pairs(u, group)
    return u.follow(pairs[index][1]) if index < len(pairs) else None

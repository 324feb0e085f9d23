"""The members that other files add to a class, as a foreign key gives the model at its other end `line_set`."""

from graphkeep.languages import facts as f
from graphkeep.languages.libraries import ADDED
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import Def, Instance, Value, options, union_of_found
from graphkeep.link.published import sharing_files


def added_member(u: Unit, ancestors: tuple[Value, ...], name: str) -> Value | None:
    """Each is shared under its name, as a pair of an instance of the class and the member's value."""
    group = f.shared_group(ADDED, name)
    classes = {ancestor.definition for ancestor in ancestors if type(ancestor) is Instance}
    ends = [(path, owner) for path in sharing_files(u, group) for owner in u.ask(path, _added_to, group)]
    return union_of_found([u.ask(path, _added, group, end.path, end.key) for path, end in ends if end in classes])


def _additions(u: Unit, group: str) -> list[tuple[Def, int]]:
    """Each class with the node of the value, which is evaluated only for the class that is asked about."""
    pairs = [node.items for index in u.facts.shared.get(group, ()) if type(node := u.facts.nodes[index]) is f.TupleOf]
    owners = [(owner, value) for instance, value in pairs for owner in options(u.follow(instance))]
    return [(owner.definition, value) for owner, value in owners if type(owner) is Instance]


@Question
def _added_to(u: Unit, group: str) -> list[Def]:
    return [owner for owner, _ in _additions(u, group)]


@Question
def _added(u: Unit, group: str, path: str, key: str) -> Value | None:
    return union_of_found([u.follow(value) for to, value in _additions(u, group) if (to.path, to.key) == (path, key)])

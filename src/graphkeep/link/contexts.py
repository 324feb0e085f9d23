"""A template's variable: what each of the places that render the template gives it under that name.

A renderer shares an OBJECT definition. Its members are the variables that it gives, its `value` is the template if the
shared name may fit several, and its bases have the rest: an object such as a controller, or the `Named` node of the
renderer's own context, which an included template inherits. They are joined variable by variable, so a layout may have
any number of users.
"""

from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import GROUP_MARK, Unit
from graphkeep.link.engine.values import NOTHING, UNDECLARED, UNKNOWN, Def, External, Value, options, union
from graphkeep.link.members import followed_value, member


def context_member(u: Unit, context: f.Named, name: str) -> Value:
    found = _in_context(u, context, name)
    return UNKNOWN if found is NOTHING else found


def _in_context(u: Unit, context: f.Named, name: str) -> Value:
    return u.ask(GROUP_MARK + f.shared_group(context.space, context.name), _given_by_all, u.path, name)


@Question
def _given_by_all(group: Unit, template: str, name: str) -> Value:
    shared = group.path.removeprefix(GROUP_MARK)
    return union(
        [group.ask(path, _given_here, shared, template, name) for path in group.world.project.files_in(shared)]
    )


@Question
def _given_here(u: Unit, group: str, template: str, name: str) -> Value:
    nodes = [u.facts.nodes[index] for index in u.facts.shared.get(group, ())]
    keys = [node.key for node in nodes if type(node) is f.Defined]
    return union([u.guarded(("given", key, template, name), _given_by, u, key, template, name) for key in keys])


def _given_by(u: Unit, key: str, template: str, name: str) -> Value:
    given = u.facts.definitions[key]
    meant = options(u.denote(given.value))
    if given.value != f.UNKNOWN and not any(type(file) is Def and file.path == template for file in meant):
        return NOTHING
    if name in given.members:
        return followed_value(u, given.members[name])
    return union([_in_base(u, base, name) for base in given.bases])


def _in_base(u: Unit, base: int, name: str) -> Value | None:
    node = u.facts.nodes[base]
    if type(node) is f.Named and not node.member:
        return _in_context(u, node, name)
    found = member(u, followed_value(u, base), name)
    # The framework's own base class gives a template nothing of the project's.
    return None if type(found) is External and found.name == UNDECLARED else found

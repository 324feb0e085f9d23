"""File a file's calls under the names that they call, so that a function finds the arguments that it is given."""

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.names import Family


class _Passings(list[f.Passing]):
    pass


def note_passing(b: Builder, callee: int, arguments: tuple[int, ...], keywords: tuple[str, ...] = ()) -> None:
    if callee != f.UNKNOWN and arguments and max(arguments) > f.PRIMITIVE:
        b.state(_Passings).append(f.Passing(callee, arguments, keywords))


def file_passings(b: Builder, family: Family) -> None:
    """Once the file's names are settled."""
    facts = b.facts
    facts.is_untyped = True
    names: dict[int, list[str]] = {}
    for passing in dict.fromkeys(b.state(_Passings)):
        if passing.callee not in names:
            names[passing.callee] = _called_names(facts, passing.callee)
        for name in names[passing.callee]:
            facts.passings.setdefault(name, []).append(passing)
    bases = {name for own in facts.definitions.values() for base in own.bases for name in _called_names(facts, base)}
    facts.groups += [f.callers_group(family, name) for name in facts.passings if name]
    facts.groups += [f.heirs_group(family, name) for name in sorted(bases) if name]


def _called_names(facts: f.FileFacts, callee: int) -> list[str]:
    options = f.alternatives(facts.nodes, callee)
    return list(dict.fromkeys([name for option in options for name in _names_of(facts, facts.nodes[option])]))


def _names_of(facts: f.FileFacts, node: f.AnyNode) -> list[str]:
    if type(node) is f.Member:
        return _member_names(facts, node)
    if type(node) is f.Imported:
        return [node.name if node.name not in ("", "default") else f.file_name(node.specifier)]
    if type(node) is f.Defined:
        return [f.plain_key(node.key)]
    if type(node) is f.Free:
        # Without a wildcard import, it is one of the language's own.
        return [node.name] if facts.opened or facts.sees_globals else []
    if type(node) is f.InstanceOf:
        return _called_names(facts, node.named)
    if type(node) is f.Call:
        # A function that another one returns is found under the outer name.
        return [f.NAMELESS, *[name for name in _called_names(facts, node.callee) if name]]
    return [f.NAMELESS]


def _member_names(facts: f.FileFacts, node: f.Member) -> list[str]:
    """A base class's constructor goes by the name of that class."""
    if node.name != f.CONSTRUCT:
        return [f.NAMELESS if node.name in f.RESERVED_MEMBERS else node.name]
    owner = facts.nodes[node.owner]
    named = facts.definitions[owner.key].bases if type(owner) is f.Super else [node.owner]
    return [name for each in named for name in _called_names(facts, each)]

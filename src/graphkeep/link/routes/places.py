"""The names by which statements about routes mean the same thing in different files."""

from graphkeep.core.ids import symbol_id
from graphkeep.frameworks.routing import model as m
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import ClassValue, Def, Instance, Module, TypeVar, Value, definitions_in, options
from graphkeep.link.members import lineage, value_of
from graphkeep.link.modules.imports import whole_module


@Question
def route_facts(u: Unit) -> m.RouteFacts:
    return m.decode_route_facts(u.facts.routes)


def definitions_at(u: Unit, node: int) -> list[Def]:
    named = [whole_module(u, o) if isinstance(o, Module) else o for o in options(u.denote(node))]
    return [definition for value in named for definition in definitions_in(value)]


def ancestry(u: Unit, definition: Def) -> tuple[Value, ...]:
    return lineage(u, definition.key, definition.path)


def types_of(u: Unit, value: Value, inherits: bool) -> list[Def]:
    """The project's types that a value is, or is an instance of."""
    if isinstance(value, ClassValue | TypeVar):
        return types_of(u, value.instance if isinstance(value, ClassValue) else value.bound, inherits)
    own = definitions_in(value.definition if isinstance(value, Instance) else value)
    above = [a.definition for d in own if inherits for a in ancestry(u, d) if isinstance(a, Instance)]
    return list(dict.fromkeys([*own, *above]))


def names_at(u: Unit, node: int, inherits: bool) -> list[tuple[str, str]]:
    """The path and qualified name of what a node names. A field is named after its type, though it is no symbol."""
    if definitions := definitions_at(u, node):
        return [(d.path, f.qualified_name(d.key)) for own in definitions for d in types_of(u, own, inherits)]
    names = [(module.path, "") for module in options(u.denote(node)) if isinstance(module, Module)]
    for member in [u.facts.nodes[option] for option in u.alternatives(node)]:
        if isinstance(member, f.Member):
            types = [d for option in options(value_of(u, member.owner)) for d in types_of(u, option, inherits)]
            owners = [(d.path, f.qualified_name(d.key)) for d in types] or names_at(u, member.owner, inherits)
            names += [(path, f"{name}.{member.name}") for path, name in owners if name]
    return names


def places_at(u: Unit, ref: m.Ref) -> list[str]:
    if ref.node == f.UNKNOWN:
        return [ref.suffix]
    return [symbol_id(path, name) + ref.suffix for path, name in names_at(u, ref.node, ref.inherits)]

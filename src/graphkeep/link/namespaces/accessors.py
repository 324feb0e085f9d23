"""The field that a call reaches: by the label of an argument, or as a getter or setter that the compiler writes."""

from graphkeep.core.kinds import CALLABLE_KINDS, TYPE_KINDS
from graphkeep.languages import facts as f
from graphkeep.link.calls import instantiate
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import PRIMITIVE, Def, External, Special, Value, definition_of, options
from graphkeep.link.namespaces.candidates import declared_in, instance_behind


def field_through(u: Unit, callee: Value, word: str) -> Value:
    """An unknown callee stays unknown, and a library's stays the library's."""
    if isinstance(callee, Special | External):
        return callee
    for option in options(callee):
        for function in filter(None, map(definition_of, _functions(u, option))):
            if function.kind in CALLABLE_KINDS and (field := u.ask(function.path, _field_for, function.key, word)):
                return field
    return PRIMITIVE


def _functions(u: Unit, callee: Value) -> list[Value]:
    """For a type, its constructors."""
    made = instance_behind(instantiate(u, callee, ()) if type(callee) is Def and callee.kind in TYPE_KINDS else callee)
    return declared_in(u, made, f.CONSTRUCT) if made else [callee]


@Question
def _field_for(u: Unit, key: str, word: str) -> Def | None:
    function = u.facts.definitions.get(key)
    node = function.members.get(word) if function else None
    return None if node is None else definition_of(u.denote(node))

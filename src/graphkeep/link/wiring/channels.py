"""Which listeners a message reaches.

A listener is filed under the name of its first subject, so a sender asks only the files that use that name. Each
subject then stands for some keys, and a sender and a listener agree on it if they have a key in common.
"""

from typing import NamedTuple

from graphkeep.core.ids import plain_name
from graphkeep.languages import facts as f
from graphkeep.link.engine.questions import Question
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import (
    UNKNOWN,
    ClassValue,
    Def,
    Instance,
    TypeVar,
    Union,
    Value,
    definitions_in,
    library_name,
    options,
)
from graphkeep.link.members import lineage, value_of
from graphkeep.link.published import sharing_files


class Key(NamedTuple):
    name: str
    definition: str = ""  # empty for a string, and for what a library declares


# None for a subject that is left out, which agrees with any.
Keys = list[Key] | None


def handlers_of(u: Unit, message: f.Message) -> Value:
    sent = [_keys(u, subject, with_ancestors=True) for subject in message.subjects]
    found = handlers(u, message.channel, sent)
    if found and message.unless:
        spared = definitions_in(u.denote(message.unless))
        found = [handler for handler in found if handler not in spared]
    # A message reaches all its listeners, however many.
    return Union(tuple(found)) if len(found) > 1 else next(iter(found), UNKNOWN)


def handlers(u: Unit, channel: str, sent: list[Keys]) -> list[Def]:
    groups = [f.shared_group(channel, name) for name in dict.fromkeys(key.name for key in sent[0] or ())]
    listening = [each for g in groups for path in sharing_files(u, g) for each in u.ask(path, _listening, g)]
    return list(dict.fromkeys(handler for heard, own in listening if _agree(sent, heard) for handler in own))


def _agree(sent: list[Keys], heard: list[Keys]) -> bool:
    return all(a is None or b is None or not set(a).isdisjoint(b) for a, b in zip(sent, heard, strict=False))


@Question
def _listening(u: Unit, group: str) -> list[tuple[list[Keys], list[Def]]]:
    listeners = [node for index in u.facts.shared.get(group, ()) if type(node := u.facts.nodes[index]) is f.Listener]
    return [
        ([_keys(u, subject, with_ancestors=False) for subject in each.subjects], definitions_in(u.follow(each.handler)))
        for each in listeners
    ]


def _keys(u: Unit, index: int, *, with_ancestors: bool) -> Keys:
    subject = u.facts.nodes[index]
    if type(subject) is not f.Subject:
        return None
    keys = [Key(subject.text)] if subject.text else []
    if subject.how != f.BY_NAME:
        types = type_keys(u, value_of(u, subject.node), with_ancestors=with_ancestors)
        if subject.how == f.BY_TYPE or any(key.definition for key in types):
            return keys + types
    return keys + [key for option in options(u.denote(subject.node)) for key in _own_keys(option)]


def type_keys(u: Unit, value: Value, *, with_ancestors: bool) -> list[Key]:
    """Of a type, or of a value's. What is sent also reaches those that listen for one of its ancestors."""
    keys = []
    for option in options(value):
        named = type_named(option)
        keys += _own_keys(named)
        if with_ancestors and type(named) is Def:
            keys += [key for above in lineage(u, named.key, named.path)[1:] for key in _own_keys(type_named(above))]
    return keys


def type_named(value: Value) -> Value:
    """The class itself, given an instance of it, `self`, or the class as a value."""
    while isinstance(value, ClassValue | TypeVar):
        value = value.instance if isinstance(value, ClassValue) else value.bound
    return value.definition if type(value) is Instance else value


def _own_keys(value: Value) -> list[Key]:
    if own := definitions_in(value):
        return [Key(plain_name(f.plain_key(d.key)), f"{d.path} {d.key}") for d in own]
    name = (value.key if type(value) is Def else library_name(value)).rpartition(".")[2]
    return [Key(name)] if name.isidentifier() else []

"""A Pinia store in the options form has its state, getters and actions as members, and they see it as `this`."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.typescript.library_calls.parts import (
    arguments_of,
    is_of,
    literal_behind,
    mapped_names,
    new_object,
    open_value,
    walk_call,
    widen,
)

# Nuxt imports it unasked.
PINIA = ("pinia", "#imports", "")


def define_store(b: Builder, call: Node) -> int | None:
    given = arguments_of(call)
    if not is_of(b, call, *PINIA) or not given or given[-1].type != "object" or len(given) > 2:
        return None
    state = open_value(b)
    data, seen_by_actions = new_object(b, {}, [state])
    _, seen_by_getters = new_object(b, {f.ANY_MEMBER: b.add(f.Signature((state,), UNKNOWN))}, [state])
    _, expected = new_object(b, {"actions": seen_by_actions, "getters": seen_by_getters})
    _, values = walk_call(b, call, *[expected] * len(given))
    options = literal_behind(b, values[-1])
    stated = options.members if options else {}
    widen(b, state, b.add(f.Call(stated.get("state", UNKNOWN))))
    if getters := literal_behind(b, stated.get("getters", UNKNOWN)):
        data.members = {name: _as_property(b, getter) for name, getter in getters.members.items()}
    # What else a store has, such as `$patch`, is Pinia's.
    _, store = new_object(b, {}, [stated.get("actions", f.NOTHING), seen_by_actions, b.builtin("Function")])
    return b.add(f.Signature((), store))


def _as_property(b: Builder, getter: int) -> int:
    method, value = b.definition_at(getter), b.add(f.Call(getter))
    if method is None:
        return value
    read = b.twin(f.qualified_name(method.key), SymbolKind.PROPERTY)
    read.value = value
    return b.defined(read)


def map_members(b: Builder, call: Node) -> int | None:
    given = arguments_of(call)
    if not is_of(b, call, *PINIA) or len(given) != 2 or given[0].type != "identifier":
        return None
    store, members = b.add(f.Call(walk_call(b, call)[1][0])), {}
    for alias, name, at in mapped_names(b, given[1]):
        members[alias] = b.member(store, name)
        use_label(b, store, name, at, f.REFERENCES)
    return new_object(b, members)[1]

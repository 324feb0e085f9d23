"""In a Zustand store that has no type, `get` and `set` see the state that its own function returns."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.typescript.library_calls.parts import arguments_of, is_of, open_value, walk_call, widen


def create(b: Builder, call: Node) -> int | None:
    if not is_of(b, call, "zustand") or not arguments_of(call) or call.child_by_field_name("type_arguments"):
        return None
    state = open_value(b)
    setter = b.add(f.Signature((b.add(f.Signature((state,), UNKNOWN)),), UNKNOWN))
    store, _ = walk_call(b, call, b.add(f.Signature((setter, b.add(f.Signature((), state))), UNKNOWN)))
    inner = b.nodes[store]
    # Each middleware takes the next one, and the last takes the function.
    while type(inner) is f.Call and inner.arguments:
        inner = b.nodes[inner.arguments[0]]
    widen(b, state, inner.returns if type(inner) is f.Signature else UNKNOWN)
    return store

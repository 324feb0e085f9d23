"""What a component provides to those below it: under a key in Vue and Svelte, and through a context in React."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.typescript.expressions import Contexts
from graphkeep.languages.typescript.library_calls.parts import (
    arguments_of,
    is_of,
    open_value,
    string_in,
    walk_call,
    widen,
)

PROVIDED = "provided"
KEYED = ("vue", "svelte", "#imports", "")


def _key(b: Builder, call: Node) -> str:
    """A string, or the name of a constant."""
    given = arguments_of(call)
    if not given or not (is_of(b, call, *KEYED) or b.text(call.child_by_field_name("function")) == "app.provide"):
        return ""
    is_constant = given[0].type == "identifier" and b.scope.holder(b.text(given[0])) is b.module
    return f"[{b.text(given[0])}]" if is_constant else string_in(b, given[0])


def provide(b: Builder, call: Node) -> int | None:
    if not (key := _key(b, call)) or len(arguments_of(call)) != 2:
        return None
    value, (_, provided) = walk_call(b, call)
    b.share(PROVIDED, key, provided)
    return value


def inject(b: Builder, call: Node) -> int | None:
    key = _key(b, call)
    return b.fallback(walk_call(b, call)[0], b.add(f.Named(PROVIDED, key))) if key else None


def create_context(b: Builder, call: Node) -> int | None:
    """A context holds its declared type, and what the providers in its own file give it."""
    if not b.frame.holder or not is_of(b, call, "react"):
        return None
    value, given = walk_call(b, call)
    made = b.nodes[value]
    if type(made) is not f.Call:
        return value
    declared, held = (*made.type_arguments, *given, NOTHING)[0], open_value(b)
    widen(b, held, declared)
    b.state(Contexts)[b.frame.holder] = UNKNOWN if declared == NOTHING else declared, lambda v: widen(b, held, v)
    return b.add(f.Call(made.callee, (), (held,)))

"""A slice's action creator stands for the reducer of its name.

A slice's whole reducer stands for its state, so a store's state is its table of reducers.
"""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.typescript.library_calls.parts import (
    arguments_of,
    is_of,
    literal_behind,
    new_object,
    open_value,
    walk_call,
    widen,
)

TOOLKIT = "@reduxjs/toolkit"


def create_slice(b: Builder, call: Node) -> int | None:
    if not is_of(b, call, TOOLKIT) or len(arguments_of(call)) != 1:
        return None
    state = open_value(b)
    _, of_state = new_object(b, {f.ANY_MEMBER: b.add(f.Signature((state,), UNKNOWN))})
    made, (options,) = walk_call(b, call, new_object(b, {"reducers": of_state, "selectors": of_state})[1])
    widen(b, state, b.member(options, "initialState"))
    reducers = b.member(options, "reducers")
    written = literal_behind(b, options)
    if listed := literal_behind(b, written.members.get("reducers", UNKNOWN) if written else UNKNOWN):
        _, reducers = new_object(b, {name: _reducer(b, entry) for name, entry in listed.members.items()}, [reducers])
    members = {"actions": reducers, "caseReducers": reducers, "selectors": b.member(options, "selectors")}
    return new_object(b, members | {"reducer": state}, [made])[1]


def _reducer(b: Builder, entry: int) -> int:
    """It may come with a function that prepares its payload."""
    pair = literal_behind(b, entry)
    return b.either(pair.members.values()) if pair else entry


def configure_store(b: Builder, call: Node) -> int | None:
    if not is_of(b, call, TOOLKIT) or len(arguments_of(call)) != 1:
        return None
    made, (options,) = walk_call(b, call)
    return new_object(b, {"getState": b.add(f.Signature((), b.member(options, "reducer")))}, [made])[1]

"""The calls of libraries that a description in `libraries/` cannot say, as where an argument sees what is made of it.

This module is their table. A handler walks the call and gives its value, or gives None if it is not its library's.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module

from tree_sitter import Node

from graphkeep.languages.builder import Builder

CallHandler = Callable[[Builder, Node], int | None]

# Each handler, with the names that it is tried for. A member's has a dot before it.
TABLE = {
    "contexts.provide": "provide .provide setContext",
    "contexts.inject": "inject getContext",
    "contexts.create_context": "createContext .createContext",
    "pinia.define_store": "defineStore",
    "pinia.map_members": "mapActions mapState mapWritableState mapGetters",
    "prisma.query": """
        .findMany .findFirst .findFirstOrThrow .findUnique .findUniqueOrThrow .count .aggregate .groupBy .create
        .update .updateMany .upsert .delete .deleteMany
        """,
    "redux.create_slice": "createSlice",
    "redux.configure_store": "configureStore",
    "trpc.procedure": ".query .mutation .subscription",
    "trpc.context": ".context",
    "vuex.map_members": "mapActions mapMutations mapGetters",
    "zustand.create": "create createStore createWithEqualityFn",
}
LIBRARY_CALLS = {
    name.encode(): [handler for handler, names in TABLE.items() if name in names.split()]
    for name in " ".join(TABLE.values()).split()
}


@cache
def load_handler(name: str) -> CallHandler:
    module, _, function = name.partition(".")
    handler: CallHandler = getattr(import_module(f"{__name__}.{module}"), function)
    return handler

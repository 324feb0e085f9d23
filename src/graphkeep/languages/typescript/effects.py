"""Whether working out a value can do more than give it. When in doubt, it can."""

import re

from tree_sitter import Node

from graphkeep.languages.scan.parsed import Parsed
from graphkeep.languages.syntax import parts
from graphkeep.languages.typescript.names import FUNCTIONS, imported_from, unwrapped

ACTIONS = frozenset(
    "assignment_expression augmented_assignment_expression update_expression await_expression class".split()
)
CALLS = ("call_expression", "new_expression")
NOT_RUN = FUNCTIONS | {"method_definition", "string", "type_arguments"}
INERT_GLOBALS = frozenset(
    """
    Array BigInt Boolean Date Error Float32Array Intl JSON Map Math Number Object RegExp Set String Symbol TextDecoder
    TextEncoder URL URLSearchParams Uint8Array WeakMap WeakSet encodeURIComponent parseFloat parseInt
    """.split()
)
# Whatever these make is a description: a schema, a style, a component, a store or a path.
INERT_LIBRARIES = re.compile(
    r"(?:zod|yup|joi|@hapi/joi|valibot|arktype|superstruct|@sinclair/typebox|p?react|prop-types|styled-components"
    r"|@emotion/\w+|@(?:mui|material-ui)/\w+|class-variance-authority|clsx|tailwind-variants|jotai|recoil|zustand"
    r"|reselect|graphql-tag|ms|(?:node:)?(?:path|url))(?:/.*)?|next/dynamic"
)
INERT_FUNCTIONS = frozenset(
    """
    InjectionToken BehaviorSubject Subject cn computed createAction createAsyncThunk createFeatureSelector
    createSelector createSlice defineAsyncComponent defineComponent defineStore gql observer props reactive ref signal
    """.split()
)
# Of strings, collections and schemas.
INERT_METHODS = frozenset(
    """
    array concat endsWith entries every extend filter find flat flatMap includes join keys map merge nullable omit
    optional partial pick reduce replace slice some split startsWith toLowerCase toString toUpperCase trim values
    """.split()
)
CHANGING_METHODS = re.compile(r"assign|define[A-Z]\w*|setPrototypeOf|parse(?:Async)?|validate\w*|assert|attempt")


def is_inert(file: Parsed, value: Node | None) -> bool:
    waiting = [value] if value is not None else []
    while waiting:
        node = waiting.pop()
        if node.type in ACTIONS or (node.type in CALLS and not _is_inert_call(file, node, waiting)):
            return False
        if node.type not in NOT_RUN:
            waiting += node.named_children
    return True


def _is_inert_call(file: Parsed, call: Node, waiting: list[Node]) -> bool:
    """The callbacks that it runs at once are added to `waiting`."""
    callee = call.child_by_field_name("function") or call.child_by_field_name("constructor") or call
    root, method = file.text(_root_of(callee)), file.field(callee, "property")
    library = imported_from(file.walk, root)
    if CHANGING_METHODS.fullmatch(method) and root != "JSON":
        return False
    if library and (INERT_LIBRARIES.fullmatch(library) or root in INERT_FUNCTIONS):
        return True
    arguments = parts(call.child_by_field_name("arguments"))
    waiting += (body for argument in arguments if (body := argument.child_by_field_name("body")) is not None)
    if method in ("map", "flatMap") and any(argument.type not in FUNCTIONS for argument in arguments):
        return False
    return method in INERT_METHODS or (library == "" and root in INERT_GLOBALS)


def _root_of(callee: Node) -> Node:
    """`z` in `z.string().min(1)`."""
    while inner := unwrapped(callee.child_by_field_name("object") or callee.child_by_field_name("function")):
        callee = inner
    return callee

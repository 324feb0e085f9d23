"""Ids for functions of one name that anonymous functions or object literals keep apart, as tests often do."""

import re

from tree_sitter import Node

from graphkeep.core.ids import NAMESAKE_MARK
from graphkeep.languages.builder import Builder

TOP_LEVEL_NAME = re.compile(
    rb"^(?:export )?(?:default )?(?:async )?(?:function\*?|class|const|let|var|interface|type) +([\w$]+)", re.MULTILINE
)


class _Places:
    def __init__(self) -> None:
        self.by_name: dict[str, list[object]] = {}
        self.top_level: set[bytes] | None = None


def distinct_name(b: Builder, name: str, declaration: Node) -> str:
    """The name itself in the first place that declares it, `name~2` in the second. The top of the file is first."""
    state, parent = b.state(_Places), declaration.parent
    place = parent.id if parent is not None and parent.type == "object" else b.scope.function_scope()
    places = state.by_name.setdefault(b.qualify(name), [])
    if not places and place is not b.module and not b.frame.prefix:
        if state.top_level is None:
            state.top_level = set(TOP_LEVEL_NAME.findall(b.source))
        if name.encode() in state.top_level:
            places.append(b.module)
    if place not in places:
        places.append(place)
    index = places.index(place)
    return f"{name}{NAMESAKE_MARK}{index + 1}" if index else name

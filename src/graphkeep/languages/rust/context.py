"""Where the walk of a Rust file is: its scope of items, and what stands above a declaration."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakKeyDictionary

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.fragments import FragmentParser
from graphkeep.languages.rust.conditions import is_built
from graphkeep.languages.rust.crates import PARENT_MODULE, module_name
from graphkeep.languages.syntax import COMMENT_MARKS

ABOVE_AN_ITEM = ("attribute_item", "line_comment", "block_comment")
MARKS_A_TEST = re.compile(r"(?:\w+::)*(?:test|rstest|test_case|bench)\b(?!::)|cfg\((?:all\()?test\b")


@dataclass(slots=True)
class Context:
    scope: Definition  # holds the items that are declared here
    module: Definition
    taken: dict[str, str] = field(default_factory=dict)  # the inline module whose item has each name for its id
    inline: list[str] = field(default_factory=list)  # the inline modules around
    renamed: dict[str, str] = field(default_factory=dict)  # the original name of each renamed import or alias
    fragments: FragmentParser | None = None


_CONTEXTS: WeakKeyDictionary[Builder, Context] = WeakKeyDictionary()


def context(b: Builder) -> Context:
    found = _CONTEXTS.get(b)
    if found is None:
        scope = b.twin(f.FILE_SCOPE, SymbolKind.SCOPE)
        scope.open_as, scope.extends = module_name(b.path), b.add(f.Imported(PARENT_MODULE))
        found = _CONTEXTS[b] = Context(scope, scope)
    return found


@contextmanager
def item_scope(b: Builder, module: str = "") -> Iterator[Definition]:
    """An inline module, or else a block, which also sees the items around it."""
    here = context(b)
    outer = here.scope, here.module, here.inline
    here.scope = b.twin(f"{f.KEY_SEPARATOR}{b.frame.prefix}::{module}", SymbolKind.SCOPE)
    if module:
        here.scope.extends, here.module, here.inline = b.defined(here.module), here.scope, [*here.inline, module]
    else:
        here.scope.value = b.defined(outer[0])
    yield here.scope
    here.scope, here.module, here.inline = outer


def item(b: Builder, space: str, name: str, owner: int | None = None, argument: int = UNKNOWN) -> int:
    caller = b.frame.source if owner is not None and b.frame.source.endswith("." + name) else ""
    return UNKNOWN if owner == UNKNOWN else b.add(f.Item(space, name, context(b).scope.key, owner, argument, caller))


def name_of(b: Builder, node: Node | None) -> str:
    return b.text(node).removeprefix("r#")


def symbol_name(b: Builder, name: str, *, declares: bool) -> str:
    """A module is no part of an id, unless another module of the file has an item of the same name."""
    here = context(b)
    module = ".".join(here.inline)
    if b.frame.prefix or not module:
        return name
    is_own = declares or any(mark + f.IN_TYPES + name in here.module.members for mark in ("", f.PRIVATE))
    return f"{module}.{name}" if is_own and here.taken.setdefault(name, module) != module else name


class Header(NamedTuple):
    first: Node
    doc: str
    attributes: list[str]  # without `#[` and `]`
    is_public: bool

    @property
    def marks(self) -> str:
        build = "" if is_built(self.attributes) else f.UNBUILT
        return build if self.is_public else build + f.PRIVATE


def header_of(b: Builder, node: Node) -> Header:
    """Also notes an item that is a test, or is built only for tests."""
    first, comments, attributes = node, [], []
    while (previous := first.prev_sibling) is not None and previous.type in ABOVE_AN_ITEM:
        text = b.text(previous).rstrip()
        if previous.type == "attribute_item":
            attributes.append(text[2:-1].strip())
        else:
            is_apart = b.source.count(b"\n", previous.start_byte + len(text.encode()), first.start_byte) > 1
            trails_code = b.source[previous.start_byte - previous.start_point[1] : previous.start_byte].strip()
            if is_apart or trails_code or text.startswith(("//!", "/*!")):
                break
            comments.append(text)
        first = previous
    known = b.facts.test_lines
    if any(map(MARKS_A_TEST.match, attributes)) and not f.is_among(node.start_point[0] + 1, known[-1:]):
        known.append((node.start_point[0] + 1, node.end_point[0] + 1))
    doc = COMMENT_MARKS.sub("", "\n".join(reversed(comments))).strip()
    return Header(first, doc, attributes, b.source.startswith(b"pub", node.start_byte))


def declare(b: Builder, header: Header, name: str, node: int, *spaces: str) -> None:
    for space in spaces:
        b.add_member(context(b).scope, header.marks + space + name, node)

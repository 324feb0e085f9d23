"""A language's `unread.py`: a rename's second look at the names that the handlers pass over, as they give no edge."""

import re
from collections.abc import Callable, Mapping

from tree_sitter import Node

from graphkeep import languages
from graphkeep.languages.builder import Builder
from graphkeep.languages.mention import Mention
from graphkeep.languages.names import Family

Reader = Callable[[Builder, Node, Mention], None]
# By a pattern for `Mention.syntax`. The first that fits counts.
Readers = Mapping[str, Reader]


def visit(b: Builder, node: Node, mention: Mention) -> None:
    b.visit(node)


def visit_whole(b: Builder, node: Node, mention: Mention) -> None:
    b.visit(node.parent)


def look_up(b: Builder, node: Node, mention: Mention) -> None:
    b.lookup(b.text(node))


def no_symbol(b: Builder, node: Node, mention: Mention) -> None:
    mention.is_path = True


def label(b: Builder, node: Node, mention: Mention) -> None:
    mention.is_label = True


def reader_for(family: Family, syntax: str) -> Reader | None:
    module = languages.optional_module(family, "unread")
    readers: Readers = module.UNREAD if module else {}
    return next((read for pattern, read in readers.items() if re.fullmatch(pattern, syntax)), None)

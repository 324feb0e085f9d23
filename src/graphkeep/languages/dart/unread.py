"""The names that the handlers of Dart pass over."""

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.mention import Mention
from graphkeep.languages.unread import Readers


def _constructed(b: Builder, node: Node, mention: Mention) -> None:
    """The class in `factory Cart.empty()`."""
    if b.frame.owner and node.next_sibling is not None and node.next_sibling.type == ".":
        mention.nodes.append(b.defined(b.frame.owner))


UNREAD: Readers = {r"\w*constructor_signature\.\w* identifier": _constructed}

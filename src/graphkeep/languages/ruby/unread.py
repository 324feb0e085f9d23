"""The names that the handlers of Ruby pass over."""

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.mention import CODE, STRING, Mention
from graphkeep.languages.unread import Readers


def _between_tags(b: Builder, node: Node, mention: Mention) -> None:
    """What a template prints is text, as a string is."""
    if b.path.endswith(".erb") and mention.place == CODE and (node.child_count or node.parent is None):
        mention.place = STRING


UNREAD: Readers = {".*": _between_tags}

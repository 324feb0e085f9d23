"""The names that the handlers of Elixir pass over."""

import re

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.elixir.environment import arguments_of, function_named, use_module
from graphkeep.languages.mention import Mention
from graphkeep.languages.syntax import enclosing
from graphkeep.languages.unread import Readers


def _specified(b: Builder, node: Node, mention: Mention) -> None:
    if re.search(rb"@spec +$", b.source[node.start_byte - node.start_point[1] : node.start_byte]):
        mention.declares = b.qualify(mention.name)


def _imported_only(b: Builder, node: Node, mention: Mention) -> None:
    call = enclosing(node, "call")
    arity = b.text(node.next_named_sibling)
    if call is not None and b.text(call.child_by_field_name("target")) == "import" and arity.isdecimal():
        mention.nodes.append(function_named(b, mention.name, int(arity), use_module(b, arguments_of(call)[0])))


UNREAD: Readers = {r"call\.target identifier": _specified, r"pair\.key keyword": _imported_only}

"""The names that the handlers of C, C++ and Objective-C pass over."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.names import use_name
from graphkeep.languages.mention import Mention
from graphkeep.languages.syntax import nodes_around, parts
from graphkeep.languages.unread import Readers, no_symbol


def _prototype(b: Builder, node: Node, mention: Mention) -> None:
    owner = f.plain_key(b.frame.owner.key) if b.frame.owner else ""
    if node.parent and node.parent.type == "method_declaration":
        heads = (above for above in nodes_around(node) if above.type == "class_interface")
        owner = next((b.text(part) for head in heads for part in parts(head) if part.type == "identifier"), owner)
        if node != next(part for part in parts(node.parent) if part.type == "identifier"):
            mention.is_path = True
            return
    is_friend = any(above.type == "friend_declaration" for above in nodes_around(node))
    mention.announces = f"{owner}.{mention.name}" if owner and not is_friend else mention.name


def _native_type(b: Builder, node: Node, mention: Mention) -> None:
    while node.parent is not None and node.parent.type in ("qualified_identifier", "template_type"):
        node = node.parent
    use_name(b, node, f.REFERENCES, f.TYPES)


UNREAD: Readers = {
    r"(?:function_declarator\.declarator|destructor_name\.|method_declaration\.) \w*identifier": _prototype,
    r".* (?:type|namespace)_identifier|class_declaration\. identifier": _native_type,
    r"parameter_declaration\.declarator .*|method_parameter\. .*": no_symbol,
}

"""The names that the handlers of PHP pass over."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.mention import CODE, STRING, Mention
from graphkeep.languages.php.fields import PROMOTED
from graphkeep.languages.syntax import enclosing, parts
from graphkeep.languages.unread import Readers


def _variable(b: Builder, node: Node, mention: Mention) -> None:
    """In its constructor, a promoted parameter has the name of its property. Any other variable is no symbol."""
    method = enclosing(node, "method_declaration")
    parameters = parts(method.child_by_field_name("parameters")) if method is not None else []
    promoted = [p.child_by_field_name("name") for p in parameters if p.type == "property_promotion_parameter"]
    if b.frame.owner and f"${mention.name}" in [b.text(name).lstrip("&") for name in promoted]:
        mention.nodes.append(places.look_up(b, PROMOTED + mention.name, f.VALUES, owner=b.frame.receiver))
    else:
        mention.is_local = True


def _printed(b: Builder, node: Node, mention: Mention) -> None:
    """A template's markup is text, as a string is. In Blade it is blanked, and so lies in no token."""
    is_blanked = b.path.endswith(".blade.php") and (node.child_count or node.parent is None)
    if mention.place == CODE and (is_blanked or node.type == "text"):
        mention.place = STRING


UNREAD: Readers = {r"variable_name\. name": _variable, ".*": _printed}

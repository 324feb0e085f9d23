"""The names that the handlers of Go pass over."""

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.fields import read_label
from graphkeep.languages.mention import Mention
from graphkeep.languages.syntax import enclosing
from graphkeep.languages.unread import Readers, look_up, no_symbol, visit_whole


def _field(b: Builder, node: Node, mention: Mention) -> None:
    """An embedded type is a field of its name."""
    literal = enclosing(node, "literal_value")
    typed = literal.parent.child_by_field_name("type") if literal and literal.parent else None
    read_label(b, node, mention)
    if typed is not None:
        b.member(b.visit(typed), b.text(node))


UNREAD: Readers = {
    r"(?:\w*parameter_declaration\.name|package_clause\.) .*|.* label_name": no_symbol,
    r"literal_element\. identifier": _field,
    r"qualified_type\.name .*": visit_whole,
    r".* type_identifier": look_up,
}

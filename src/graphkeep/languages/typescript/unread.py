"""The names that the handlers of TypeScript and JavaScript pass over."""

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.fields import read_label, read_quoted_label
from graphkeep.languages.mention import Mention
from graphkeep.languages.syntax import nodes_around
from graphkeep.languages.unread import Readers, look_up, no_symbol, visit, visit_whole


def _tag(b: Builder, node: Node, mention: Mention) -> None:
    """A tag in lower case is the browser's."""
    if mention.name[0].islower():
        mention.is_path = True
    else:
        b.visit(node)


def _closing_member(b: Builder, node: Node, mention: Mention) -> None:
    if any(above.type == "jsx_closing_element" for above in nodes_around(node)):
        b.visit(node.parent)


UNREAD: Readers = {
    r"jsx_\w+_element\.name identifier": _tag,
    r"member_expression\.property .*": _closing_member,
    r"(?:member_expression\.object|type_query\.|assignment_expression\.right|export_\w+\.value) identifier": visit,
    r"nested_type_identifier\.name .*": visit_whole,
    r"\S+(?<!\.name) type_identifier|generic_type\.name .*": look_up,
    r"(?:\w+_parameter\.pattern|export_specifier\.alias|type_predicate\.name|rest_pattern\.) identifier": no_symbol,
    r"(?:jsx_attribute\.|property_signature\.name|pair\.key) property_identifier": read_label,
    # An attribute in a component's markup has no syntax.
    r".* string_fragment|": read_quoted_label,
}

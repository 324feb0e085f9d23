"""A second look at the names that a language's handlers pass over, since no edge can come of them."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from graphkeep.edit.mentions import Mention
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.names import Family
from graphkeep.languages.syntax import parts

Reader = Callable[[Builder, Node, Mention], None]

FORMATTING = re.compile(
    rb"(?:\w+::)*(?:format(?:_args)?|e?print(?:ln)?|write(?:ln)?|panic|todo|unimplemented|unreachable|anyhow|bail"
    rb"|trace|debug|info|warn|error)!"
)


def _around(node: Node) -> Iterator[Node]:
    while node.parent is not None:
        yield (node := node.parent)


def _visit(b: Builder, node: Node, mention: Mention) -> None:
    b.visit(node)


def _visit_whole(b: Builder, node: Node, mention: Mention) -> None:
    b.visit(node.parent)


def _look_up(b: Builder, node: Node, mention: Mention) -> None:
    b.lookup(b.text(node))


def _other(b: Builder, node: Node, mention: Mention) -> None:
    mention.is_path = True


def _label(b: Builder, node: Node, mention: Mention) -> None:
    mention.is_label = True


def _tag(b: Builder, node: Node, mention: Mention) -> None:
    (_other if mention.name[0].islower() else _visit)(b, node, mention)


def _closing_member(b: Builder, node: Node, mention: Mention) -> None:
    if any(above.type == "jsx_closing_element" for above in _around(node)):
        b.visit(node.parent)


def _field(b: Builder, node: Node, mention: Mention) -> None:
    """An embedded type is a field of its name."""
    literal = next((above for above in _around(node) if above.type == "literal_value"), None)
    typed = literal.parent.child_by_field_name("type") if literal and literal.parent else None
    mention.is_label = True
    if typed is not None:
        b.member(b.visit(typed), b.text(node))


def _prototype(b: Builder, node: Node, mention: Mention) -> None:
    owner = f.qualified_name(b.frame.owner.key).rpartition(".")[2] if b.frame.owner else ""
    if node.parent and node.parent.type == "method_declaration":
        heads = (above for above in _around(node) if above.type == "class_interface")
        owner = next((b.text(part) for head in heads for part in parts(head) if part.type == "identifier"), owner)
        if node != next(part for part in parts(node.parent) if part.type == "identifier"):
            mention.is_path = True
            return
    is_friend = any(above.type == "friend_declaration" for above in _around(node))
    mention.announces = f"{owner}.{mention.name}" if owner and not is_friend else mention.name


def _native_type(b: Builder, node: Node, mention: Mention) -> None:
    from graphkeep.languages.c.names import use_name

    while node.parent is not None and node.parent.type in ("qualified_identifier", "template_type"):
        node = node.parent
    use_name(b, node, f.REFERENCES, f.TYPES)


def _constructed(b: Builder, node: Node, mention: Mention) -> None:
    """The class in `factory Cart.empty()`."""
    if b.frame.owner and node.next_sibling is not None and node.next_sibling.type == ".":
        mention.nodes.append(b.defined(b.frame.owner))


def _specified(b: Builder, node: Node, mention: Mention) -> None:
    if re.search(rb"@spec +$", b.source[node.start_byte - node.start_point[1] : node.start_byte]):
        mention.declares = b.qualify(mention.name)


def _imported_only(b: Builder, node: Node, mention: Mention) -> None:
    from graphkeep.languages.elixir.lexicon import arguments_of, function_named, use_module

    call = next((above for above in _around(node) if above.type == "call"), None)
    arity = b.text(node.next_named_sibling)
    if call is not None and b.text(call.child_by_field_name("target")) == "import" and arity.isdecimal():
        mention.nodes.append(function_named(b, mention.name, int(arity), use_module(b, arguments_of(call)[0])))


def _captured(b: Builder, node: Node, mention: Mention) -> None:
    """A constant in `format!("{LIMIT}")`."""
    from graphkeep.languages.rust.context import item

    call = next((above for above in _around(node) if above.type == "macro_invocation"), None)
    if call is None or not FORMATTING.match(call.text or b"") or b.scope.bound_so_far(mention.name, False):
        return
    name, line = re.escape(mention.name).encode(), b.source.split(b"\n")[mention.line - 1]
    is_open = re.search(rb"(?<!\{)(?:\{\{)*\{\Z", line[: mention.column])
    is_closed = re.match(rb"%s[:}]" % name, line[mention.column :])
    is_argument = re.search(rb",\s*%s\s*=(?!=)" % name, call.text or b"")
    # The walk is over, so the name is looked up at the top of the file, past any block or module with its own.
    is_single = len(re.findall(rb"\b(?:const +|static +|use [^;]*\b)%s\b" % name, b.source)) <= 1
    if is_open and is_closed and is_single and not is_argument:
        mention.nodes.append(item(b, f.IN_VALUES, mention.name))


# By family, and then by a pattern for `Mention.syntax`. The first that fits counts.
READERS: dict[str, dict[str, Reader]] = {
    "python": {
        r"(?:keyword_argument\.name|keyword_pattern\.) .*": _label,
        r"attribute\.attribute .*": _visit_whole,
        r"(?:dotted_name|aliased_import|\w*parameters?)\..*": _other,
        r".* identifier": _visit,
    },
    "typescript": {
        r"jsx_\w+_element\.name identifier": _tag,
        r"member_expression\.property .*": _closing_member,
        r"(?:member_expression\.object|type_query\.|assignment_expression\.right|export_\w+\.value) identifier": _visit,
        r"nested_type_identifier\.name .*": _visit_whole,
        r"\S+(?<!\.name) type_identifier|generic_type\.name .*": _look_up,
        r"(?:\w+_parameter\.pattern|export_specifier\.alias|type_predicate\.name|rest_pattern\.) identifier": _other,
        r"(?:jsx_attribute\.|property_signature\.name|pair\.key) property_identifier": _label,
    },
    "go": {
        r"(?:\w*parameter_declaration\.name|package_clause\.) .*|.* label_name": _other,
        r"literal_element\. identifier": _field,
        r"qualified_type\.name .*": _visit_whole,
        r".* type_identifier": _look_up,
    },
    "c": {
        r"(?:function_declarator\.declarator|destructor_name\.|method_declaration\.) \w*identifier": _prototype,
        r".* (?:type|namespace)_identifier|class_declaration\. identifier": _native_type,
        r"parameter_declaration\.declarator .*|method_parameter\. .*": _other,
    },
    "rust": {r"\w*string_literal\. string_content": _captured},
    "dart": {r"\w*constructor_signature\.\w* identifier": _constructed},
    "elixir": {r"call\.target identifier": _specified, r"pair\.key keyword": _imported_only},
    "lua": {r"(?:dot|method)_index_expression\.table identifier": _visit},
}


def reader_for(family: Family, syntax: str) -> Reader | None:
    return next((read for pattern, read in READERS.get(family, {}).items() if re.fullmatch(pattern, syntax)), None)

"""The fields of structs and of Ecto's schemas. A variable's struct is known only where a match spells it out."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.elixir.environment import arguments_of, environment, nested
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, first_part, parts

HANDLERS = Handlers()

FIELD = ":"  # marks the member, since a function may have the same name
STRUCTS = ("defstruct", "defexception")
SCHEMAS = ("schema", "embedded_schema", "typed_schema", "typedstruct")
SCHEMA_FIELDS = ("field", "belongs_to", "has_one", "has_many", "many_to_many", "embeds_one", "embeds_many")


def _name_in(b: Builder, node: Node | None) -> str:
    """Of an atom, or of the key of a pair."""
    name = b.text(node).strip(": \n") if node is not None and node.type in ("atom", "keyword") else ""
    return name if name.rstrip("?!").isidentifier() else ""


def _define(b: Builder, at: Node | None, node: Node) -> None:
    around = environment(b)
    if (name := _name_in(b, at)) and around.module and not around.quoted and not around.function:
        first, doc = comment_above(b, node)
        field = b.define(name, SymbolKind.FIELD, node, body=child_of_type(node, "do_block"), first=first, doc=doc)
        around.module.members[FIELD + name] = b.defined(field)


def declare_fields(b: Builder, macro: str, arguments: list[Node], block: Node | None) -> None:
    if macro in SCHEMAS:
        for call in parts(block):
            if b.text(call.child_by_field_name("target")) in SCHEMA_FIELDS:
                _define(b, next(iter(arguments_of(call)), None), call)
    elif macro in STRUCTS and arguments:
        for item in parts(arguments[0]) if arguments[0].type == "list" else arguments:
            for field in parts(item) if item.type == "keywords" else [item]:
                _define(b, field.child_by_field_name("key") or field, field)


def struct_in(b: Builder, node: Node | None) -> int:
    return environment(b).structs.get(b.text(node), UNKNOWN) if node is not None and not node.child_count else UNKNOWN


def use_field(b: Builder, struct: int, at: Node, name: str, action: int) -> None:
    b.site(action, places.look_up(b, FIELD + name, f.VALUES, owner=struct), at, "." + name)


def visit_pattern(b: Builder, node: Node | None) -> int:
    around = environment(b)
    outer, around.in_pattern = around.in_pattern, True
    value = b.visit(node)
    around.in_pattern = outer
    return value


def visit_match(b: Builder, left: Node | None, right: Node | None) -> int:
    """`user = %User{}` in either order, within a pattern or as one."""
    value = b.visit(right)
    matched = visit_pattern(b, left)
    struct = next((node for node in (matched, value) if type(b.nodes[node]) is f.InstanceOf), UNKNOWN)
    for side in (left, right):
        if side is not None and side.type == "identifier" and struct != UNKNOWN:
            environment(b).structs[b.text(side)] = struct
    return struct


@HANDLERS.on("stab_clause")
def _clause(b: Builder, node: Node) -> int:
    with nested(b):
        visit_pattern(b, node.child_by_field_name("left"))
        b.visit_field(node, "right")
    return UNKNOWN


@HANDLERS.on("map")
def _map(b: Builder, node: Node) -> int:
    """A plain map that is built sets no field. One that is matched or updated may be any struct."""
    named, content = child_of_type(node, "struct"), child_of_type(node, "map_content")
    module = b.visit(first_part(named))
    struct = module if module == UNKNOWN else b.add(f.InstanceOf(module))
    in_pattern, listed = environment(b).in_pattern, parts(content)
    is_update = bool(listed) and b.text(listed[0].child_by_field_name("operator")) == "|"
    if is_update:
        struct = struct_in(b, listed[0].child_by_field_name("left")) if named is None else struct
        listed = parts(listed[0])
    for keywords in listed if named is not None or is_update or in_pattern else ():
        for key in [pair.child_by_field_name("key") for pair in parts(keywords) if pair.type == "pair"]:
            if key is not None and (name := _name_in(b, key)):
                use_field(b, struct, key, name, f.REFERENCES if in_pattern else f.WRITES)
    b.visit(content)
    return struct

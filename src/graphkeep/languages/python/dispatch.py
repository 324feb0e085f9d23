"""Python's ways to pick one of many functions: from a long literal, or by a name that is put together."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.python.annotations import last_name
from graphkeep.languages.syntax import SAMPLED_ITEMS, element_of, first_part

MAX_LISTED = 128
HOLE = re.compile(r"\{\w*\}|%[sd]")
NEARBY_STATEMENTS = 4


def any_item(b: Builder, items: list[int]) -> int:
    """What a literal holds. The items of a long one are looked at only if something is done with them."""
    listed = [item for item in dict.fromkeys(items) if item > f.PRIMITIVE] if len(items) > SAMPLED_ITEMS else ()
    if not 1 < len(listed) <= MAX_LISTED:
        return element_of(b, items)
    table = b.anonymous(SymbolKind.OBJECT)
    table.value = b.either(listed)
    return b.either([items[0], b.add(f.Listed(table.key))])


def method_by_pattern(b: Builder, owner: int, name: Node) -> int:
    """What `getattr(owner, "visit_" + kind)` may be, or NOTHING if the name has no fixed part."""
    pattern = _pattern(b, name, follows_variable=True)
    is_telling = f.ANY_TEXT in pattern and pattern.replace(f.ANY_TEXT, "").strip("_").isidentifier()
    return b.add(f.Matching(owner, pattern)) if is_telling else f.NOTHING


def _pattern(b: Builder, node: Node | None, *, follows_variable: bool = False) -> str:
    """The text that an expression makes, with ANY_TEXT for each part that is not known."""
    if node is None:
        return f.ANY_TEXT
    if node.type == "string":
        pieces = [b.text(part) if part.type == "string_content" else f.ANY_TEXT for part in node.named_children[1:-1]]
        return HOLE.sub(f.ANY_TEXT, "".join(pieces))
    if node.type == "binary_operator":
        is_joined = b.text(node.child_by_field_name("operator")) == "+"
        return _pattern(b, node.child(0)) + (_pattern(b, node.child_by_field_name("right")) if is_joined else "")
    if node.type == "call" and (method := node.child(0)) is not None and method.type == "attribute":
        is_kept = last_name(b, method) in ("format", "lower")
        return _pattern(b, method.child(0) if is_kept else None, follows_variable=follows_variable)
    return _pattern(b, _assigned_above(b, node) if follows_variable and node.type == "identifier" else None)


def _assigned_above(b: Builder, variable: Node) -> Node | None:
    statement: Node | None = variable
    while statement is not None and not statement.type.endswith("_statement"):
        statement = statement.parent
    for _ in range(NEARBY_STATEMENTS):
        statement = statement and statement.prev_named_sibling
        assignment = first_part(statement)
        if assignment and assignment.type == "assignment" and b.text(assignment.child(0)) == b.text(variable):
            return assignment.child_by_field_name("right")
    return None

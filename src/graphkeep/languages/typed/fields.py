"""Fields that are declared with their type, and so are defined where the walk meets them, and what writes them."""

from collections.abc import Iterable

from tree_sitter import Node

from graphkeep.core.ids import NAMESAKE_MARK
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import comment_above

# A method keeps its id, and a field of the same name is `Owner.name~2`.
BESIDE_METHOD = NAMESAKE_MARK + "2"
STEPS = (b"++", b"--")


class DeclaringNodes(list[tuple[Symbol, Node]]):
    """Each symbol of a file with the node that declares it, a type before its members."""


def define_field(
    b: Builder,
    name: str,
    node: Node,
    held: int,
    value: Node | None = None,
    *,
    has_namesake: bool = False,
    overrides: bool = False,
    header: tuple[Node, str] | None = None,
    start: Node | None = None,
) -> Definition:
    """`overrides` says that it takes part in overriding. `header` is where its comment starts, and the text."""
    first, doc = header or comment_above(b, node)
    # A short value says as much as a signature does.
    body = value if node.end_point[0] > node.start_point[0] else None
    numbered = name + BESIDE_METHOD if has_namesake else name
    field = b.define(numbered, SymbolKind.FIELD, node, body=body, first=first, doc=doc, start=start)
    b.state(DeclaringNodes).append((b.symbols[-1], node))
    field.value, field.hides = held, not overrides
    field.owner = b.frame.owner.key if b.frame.owner else ""
    return field


def assigned(b: Builder, target: Node | None) -> int:
    """Visit the left side of an assignment."""
    value = b.visit(target)
    mark_written(b, target)
    return value


def assignment(b: Builder, node: Node) -> int:
    """The handler for one that binds no name and has no value."""
    assigned(b, node.child_by_field_name("left"))
    b.visit_field(node, "right")
    return UNKNOWN


def mark_written(b: Builder, target: Node | None) -> None:
    """Make a write of the name that ends an expression which has just been visited."""
    if target is None or b.source.startswith(b"*", target.start_byte):
        return
    while target.child_count:
        target = target.children[-1]
    # A name has several sites where it is looked for in several ways.
    for site in reversed(b.facts.sites):
        if (site.line - 1, site.column) != target.start_point:
            break
        if site.action in (f.REFERENCES, f.USES):
            site.action = f.WRITES


def stepped(b: Builder, node: Node, operand: Node | None) -> int:
    """Visit the operand of a unary operator, which `++` and `--` write."""
    is_step = b.source.startswith(STEPS, node.start_byte) or b.source.endswith(STEPS, 0, node.end_byte)
    return assigned(b, operand) if is_step else b.visit(operand)


def stands_for(function: Definition, fields: Iterable[tuple[str, int]]) -> None:
    """Say which field a call reaches by each of these words, which are parameters' names or the function's own."""
    function.members.update((places.THROUGH_CALL + word, field) for word, field in fields)


def use_through(b: Builder, callee: int, at: Node, action: int = f.WRITES, possible: str = "") -> None:
    """Use the field that the word at `at` stands for in a call. `possible` is its name on an unknown callee."""
    node = places.look_in_call(b, b.text(at).strip("`@"), callee)
    if node != UNKNOWN or possible:
        b.site(action, node, at, possible and "." + possible)

"""Make symbols of a type's fields, class constants and enum members.

Handlers give a member its values with `add_member`, and say here where it is declared. It becomes a definition when the
walk has ended, since only then are all its values known, and whether a method has its name.
"""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import comment_above


class _Declaration(NamedTuple):
    node: Node
    value: Node | None
    is_assignment: bool
    local: bool


class _Declarations(dict[tuple[str, str], _Declaration]):
    """By the key of the owner, and the name."""


def declare_field(
    b: Builder, owner: Definition, name: str, node: Node, value: Node | None = None, *, is_assignment: bool = False
) -> None:
    """`node` spans the declaration. An assignment in a method stands for one only while the type's body has none."""
    declarations = b.state(_Declarations)
    known = declarations.get((owner.key, name))
    if known is None or (known.is_assignment and not is_assignment):
        declarations[owner.key, name] = _Declaration(node, value, is_assignment, b.frame.local and not is_assignment)


def define_fields(b: Builder) -> None:
    declarations = b.state(_Declarations)
    local_types = {symbol.qualified_name for symbol in b.symbols if symbol.local} if declarations else ()
    outer = b.frame
    for (key, name), (node, value, is_assignment, local) in declarations.items():
        owner, prefix = b.facts.definitions[key], f.qualified_name(key)
        held = owner.members.get(name, UNKNOWN)
        if not prefix or _is_defined_in(b, prefix, held):
            continue
        b.frame = Frame(prefix=prefix, local=local or prefix in local_types)
        first, doc = (node, "") if is_assignment else comment_above(b, _statement_of(node))
        # A short value says as much as a signature does.
        body = value if node.end_point[0] > node.start_point[0] else None
        field = b.define(name, SymbolKind.FIELD, node, body=body, first=first, doc=doc)
        field.value, field.owner = held, key
        owner.members[name] = b.defined(field)
    b.frame = outer


def _is_defined_in(b: Builder, owner_name: str, held: int) -> bool:
    """Whether the member is a method, property or inner type of the owner, or a second name for one."""
    options = (b.nodes[index] for index in f.alternatives(b.nodes, held))
    return any(type(node) is f.Defined and node.key.rpartition(".")[0] == owner_name for node in options)


def _statement_of(node: Node) -> Node:
    """A comment stands before the statement that holds nothing but the declaration."""
    parent = node.parent
    return parent if parent is not None and parent.child_count == 1 and parent.prev_sibling is not None else node

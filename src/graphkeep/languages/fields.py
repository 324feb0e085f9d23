"""Make symbols of a type's fields, class constants and enum members, and sites of the labels that name them.

Handlers give a member its values with `add_member`, and say here where it is declared. It becomes a definition when the
walk has ended, since only then are all its values known, and whether a method has its name.
"""

from typing import NamedTuple

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder, Frame
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.mention import Mention
from graphkeep.languages.syntax import comment_above

# A prelude's spellings of the reserved members, which stay plain values.
RESERVED_SPELLINGS = frozenset(name.strip("<>") + "__" for name in f.RESERVED_MEMBERS)


class _Declaration(NamedTuple):
    node: Node
    value: Node | None
    is_assignment: bool
    local: bool
    prefix: str
    start: Node | None
    doc: str


class _Declarations(dict[tuple[str, str], _Declaration]):
    """By the key of the owner, and the name."""


def declare_field(
    b: Builder,
    owner: Definition,
    name: str,
    node: Node,
    value: Node | None = None,
    *,
    is_assignment: bool = False,
    under: str = "",
    start: Node | None = None,
    doc: str = "",
) -> None:
    """`node` spans the declaration. An assignment in a method stands for one only while the type's body has none.

    `under` is the name that an owner without one goes by. The signature begins at `start`, as after a decorator.
    Without a `doc`, the comment above is taken.
    """
    declarations, prefix = b.state(_Declarations), under or f.qualified_name(owner.key)
    known = declarations.get((owner.key, name))
    if prefix and name not in RESERVED_SPELLINGS and (known is None or (known.is_assignment and not is_assignment)):
        is_local = b.frame.local and not is_assignment
        declarations[owner.key, name] = _Declaration(node, value, is_assignment, is_local, prefix, start, doc)


def define_fields(b: Builder) -> None:
    declarations = b.state(_Declarations)
    locality = {symbol.qualified_name: symbol.local for symbol in b.symbols} if declarations else {}
    outer = b.frame
    for (key, name), (node, value, is_assignment, local, prefix, start, doc) in declarations.items():
        owner = b.facts.definitions[key]
        held = owner.members.get(name, UNKNOWN)
        if _is_defined_in(b, prefix, held):
            continue
        b.frame = Frame(prefix=prefix, local=locality.get(prefix, local))
        first, comment = (node, "") if is_assignment else comment_above(b, _statement_of(node))
        # A short value says as much as a signature does.
        body = value if node.end_point[0] > (start or node).start_point[0] else None
        field = b.define(name, SymbolKind.FIELD, node, body=body, first=first, doc=doc or comment, start=start)
        field.value, field.owner = held, key
        owner.members[name] = b.defined(field)
    b.frame = outer


def _is_defined_in(b: Builder, owner_name: str, held: int) -> bool:
    """Whether the member is a method, property or inner type of the owner, or a second name for one."""
    for index in f.alternatives(b.nodes, held):
        if type(node := b.nodes[index]) is f.Defined and node.key.rpartition(".")[0] == owner_name:
            return True
    return False


def _statement_of(node: Node) -> Node:
    """A comment stands before the statement that holds nothing but the declaration."""
    parent = node.parent
    return parent if parent is not None and parent.child_count == 1 else node


def use_label(b: Builder, owner: int, name: str, at: Node, action: int = f.WRITES, *, role: int = f.AS_KEY) -> int:
    """A key, a keyword or a string that may name a field of `owner`. Where it names none, it is no use of anything."""
    if owner == UNKNOWN or not name:
        return UNKNOWN
    node = b.add(f.Label(owner, name, role))
    row, column = at.start_point
    # Not through `site`, by which a rename would take the label for a name in the code.
    b.facts.sites.append(f.Site(action, node, b.frame.source, row + 1, column))
    return node


def read_label(b: Builder, node: Node, mention: Mention) -> None:
    """A rename's second look at a label."""
    mention.is_label = True
    read_quoted_label(b, node, mention)


def read_quoted_label(b: Builder, node: Node, mention: Mention) -> None:
    """A string that names no field may still name anything else."""
    here = [site for site in b.facts.sites if site.line == mention.line and site.column == mention.column]
    mention.nodes += [site.node for site in here if type(b.nodes[site.node]) is f.Label]

"""Tables as modules, classes and objects. Each is a definition of the kind `class`, whatever its symbol says."""

from dataclasses import dataclass, field

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.lua.fields import Classes, adopt_fields
from graphkeep.languages.syntax import parts

TABLE = SymbolKind.CLASS


@dataclass
class Names:
    """What the file has said so far about names that no scope settles."""

    globals: dict[str, int] = field(default_factory=dict)
    forward: set[int] = field(default_factory=set)  # the nodes of locals that were declared without a value
    origins: dict[str, Node] = field(default_factory=dict)  # by key: the expression that a variable started as


def global_name(b: Builder, name: str, *, called: bool = False) -> int:
    known = b.state(Names).globals.get(name)
    if known is not None and table_of(b, known):
        return known
    required_first = [*reversed(b.facts.opened), places.namespace(b, "")]
    return places.look_in(b, name, f.ANYTHING, required_first, () if called else None)


def table_of(b: Builder, value: int) -> Definition | None:
    """The table of this file that a node is, or is an object of."""
    for _ in range(8):
        match b.nodes[value]:
            case f.Defined(key=key) | f.Receiver(key=key):
                definition = b.facts.definitions[key]
                return definition if definition.kind == TABLE else None
            case f.InstanceOf(named=value) | f.Either(options=(value,)):
                pass
            case f.Member(owner=owner, name=name) if (holder := table_of(b, owner)) and name in holder.members:
                value = holder.members[name]
            case _:
                break
    return None


def instance_of(b: Builder, value: int) -> int:
    return value if value == UNKNOWN or isinstance(b.nodes[value], f.Receiver) else b.add(f.InstanceOf(value))


def inherit(b: Builder, table: Definition, base: int, at: Node) -> None:
    table.bases.append(instance_of(b, base))
    if name := f.qualified_name(table.key):
        b.site(f.EXTENDS, base, at).source = name


def mark_as_class(b: Builder, table: Definition) -> None:
    name = f.qualified_name(table.key)
    b.state(Classes).add(table.key)
    for index, symbol in enumerate(b.symbols if name else ()):
        if symbol.qualified_name == name and symbol.line == table.line:
            b.symbols[index] = symbol._replace(kind=SymbolKind.CLASS)
            return


def set_metatable(b: Builder, target: int, metatable: int, at: Node) -> int:
    """What a table is once it has a metatable: a subclass if it has a name or functions, else an instance."""
    table, index = table_of(b, target), _index_of(b, metatable)
    if index is None:
        return target
    if table and _has_identity(b, target, table):
        if table_of(b, index) is not table:
            inherit(b, table, index, at)
        return target
    made = table_of(b, index)
    if table and made and not f.qualified_name(table.key):
        for name, value in table.members.items():
            b.add_member(made, name, value)
        adopt_fields(b, made, table)
    return instance_of(b, index) if made else b.fallback(instance_of(b, index), target)


def _has_identity(b: Builder, value: int, table: Definition) -> bool:
    if isinstance(b.nodes[value], f.Defined):
        return True
    held = (b.definition_at(member) for member in table.members.values())
    return not f.qualified_name(table.key) and any(
        found and found.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD) for found in held
    )


def _index_of(b: Builder, metatable: int) -> int | None:
    """Where missing members are looked for. A class is taken for its own `__index` until it says otherwise."""
    table = table_of(b, metatable)
    if table is None or isinstance(b.nodes[metatable], f.Receiver):
        return metatable
    index = table.members.get("__index")
    if index is None:
        return metatable if f.qualified_name(table.key) and not any(n[:2] == "__" for n in table.members) else None
    return None if isinstance(b.nodes[index], f.Signature) or b.definition_at(index, SymbolKind.FUNCTION) else index


def parent_in(b: Builder, origin: Node | None) -> Node | None:
    """The base in the ways that class libraries derive one: `Base:extend()`, `class("Name", Base)`, `Base:new()`."""
    callee = origin.child_by_field_name("name") if origin is not None and origin.type == "function_call" else None
    if origin is None or callee is None:
        return None
    if b.text(callee.child_by_field_name("method")) in ("extend", "subclass", "derive", "inherit", "new"):
        return callee.child_by_field_name("table")
    names = [
        a for a in parts(origin.child_by_field_name("arguments")) if a.type in ("identifier", "dot_index_expression")
    ]
    return names[0] if names and b.text(callee).rpartition(".")[2].lower() == "class" else None

"""The ways in which Lua gives a name to a value: locals, globals and the fields of tables."""

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.lua import GLOBAL_NAMES
from graphkeep.languages.lua.annotations import describe_class, note_stated_fields, stated_type
from graphkeep.languages.lua.expressions import (
    INDEXING,
    fill_table,
    is_alias,
    is_local,
    key_of,
    named_function,
    peek,
    string_in,
    table_literal,
)
from graphkeep.languages.lua.fields import Setting, note_field
from graphkeep.languages.lua.tables import TABLE, Names, inherit, instance_of, parent_in, set_metatable, table_of
from graphkeep.languages.syntax import Handlers, child_of_type, comment_above, parts

HANDLERS = Handlers()

FUNCTIONS = ("function_definition", "function_declaration")


@HANDLERS.on("function_declaration")
def _function(b: Builder, node: Node) -> int:
    target = node.child_by_field_name("name")
    if target is not None and b.text(node.child(0)) == "local":
        named_function(b, b.text(target), node, node)
    elif target is not None:
        _assign(b, node, target, node, UNKNOWN)
    return UNKNOWN


@HANDLERS.on("variable_declaration")
def _locals(b: Builder, node: Node) -> int:
    declared = []
    for target, value, known in _pairs(b, child_of_type(node, "assignment_statement") or node):
        name = b.text(target)
        if value is None and known == NOTHING:
            # Functions that are written before its assignment may use it, so they all share a node that grows.
            b.state(Names).forward.add(len(b.nodes))
            declared.append((name, len(b.nodes), False))
            b.nodes.append(f.Either(()))
        elif value is None or is_alias(b, value):
            declared.append((name, b.visit(value) if value is not None else known, value is None))
        else:
            made = _named_value(b, name, node, value)
            declared.append((name, made, b.definition_at(made) is None))
    for name, made, is_variable in declared:
        b.bind(name, made, variable=is_variable)
    return UNKNOWN


@HANDLERS.on("assignment_statement")
def _assignments(b: Builder, node: Node) -> int:
    for target, value, known in _pairs(b, node):
        _assign(b, node, target, value, known)
    return UNKNOWN


def _pairs(b: Builder, node: Node) -> list[tuple[Node, Node | None, int]]:
    """Each target with its expression, or else with a value that is already known."""
    names = child_of_type(node, "variable_list")
    targets = names.children_by_field_name("name") if names is not None else []
    values = parts(child_of_type(node, "expression_list"))
    for extra in values[len(targets) :]:
        b.visit(extra)
    known = [NOTHING] * len(targets)
    if 0 < len(values) < len(targets) and values[-1].type in ("function_call", "vararg_expression"):
        result = b.nodes[first := b.visit(values.pop())]
        # Only `pcall` has a tuple for its value.
        results = result.items if isinstance(result, f.TupleOf) and len(result.items) == 2 else (first,)
        known = [*known[: len(values)], *results, *[UNKNOWN] * len(targets)]
    return [(target, values[i] if i < len(values) else None, known[i]) for i, target in enumerate(targets)]


def _named_value(b: Builder, name: str, around: Node, value: Node) -> int:
    """A function is a symbol anywhere, and any other value at the top of the file."""
    if value.type in FUNCTIONS:
        return named_function(b, name, around, value)
    first, doc = comment_above(b, around)
    if around.parent is None or around.parent.type != "chunk":
        with b.within(b.under(name) if value.type == "table_constructor" else b.frame):
            made = table_literal(b, value, named=True) if value.type == "table_constructor" else b.visit(value)
        return b.fallback(stated_type(b, doc, "type"), made)
    body = value if around.end_point[0] > around.start_point[0] else None
    definition = b.define(name, SymbolKind.VARIABLE, around, body=body, first=first, doc=doc)
    with b.within(b.under(name, holds=True)):
        if "@field" in doc:
            note_stated_fields(b, definition, first, around)
        _initialise(b, definition, value, doc)
    return b.defined(definition)


def _initialise(b: Builder, definition: Definition, value: Node, doc: str) -> None:
    arguments = parts(value.child_by_field_name("arguments"))
    is_derived = len(arguments) == 2 and b.text(value.child_by_field_name("name")) == "setmetatable"
    is_default = b.text(value.child_by_field_name("operator")) == "or"
    assigned = value.child_by_field_name("right") if is_default else value
    literal = arguments[0] if is_derived else assigned
    stated = stated_type(b, doc, "type")
    fields = parts(literal)
    if literal is None or literal.type != "table_constructor" or (fields and not any(key_of(b, x) for x in fields)):
        b.state(Names).origins[definition.key] = value
        definition.value = b.fallback(stated, b.visit(value))
        if "@class" in doc:
            describe_class(b, doc, _made_a_table(b, definition))
        return
    definition.kind = TABLE
    fill_table(b, definition, literal, named=True)
    if is_derived:
        set_metatable(b, b.defined(definition), b.visit(arguments[1]), arguments[1])
    elif is_default and b.text(earlier := value.child_by_field_name("left")).endswith(definition.key):
        places.publish_partial(b, definition)
    elif is_default:
        definition.bases.append(instance_of(b, b.visit(earlier)))
    if stated != UNKNOWN:
        definition.bases.append(stated)
    describe_class(b, doc, definition)


def _made_a_table(b: Builder, variable: Definition) -> Definition:
    """A variable that is given functions is a table, with whatever it started as for a base."""
    variable.kind = TABLE
    parent = parent_in(b, b.state(Names).origins.get(variable.key))
    if parent is None:
        variable.bases.append(variable.value)
    else:
        inherit(b, variable, peek(b, parent), parent)
    return variable


def _assign(b: Builder, around: Node, target: Node, value: Node | None, known: int) -> None:
    key = target.child_by_field_name("field") or target.child_by_field_name("method")
    owner = target.child_by_field_name("table")
    field = b.text(key) if target.type in INDEXING else string_in(b, key)
    if target.type == "identifier" and is_local(b, b.text(target)):
        _assign_local(b, around, b.text(target), value, known)
    elif target.type == "identifier" or (field and b.text(owner) == "_G"):
        _assign_global(b, around, field or b.text(target), value, known)
    elif field.isidentifier() and owner is not None and key is not None:
        _assign_field(b, owner, Setting(field, key, around, value), known)
    else:
        b.visit(target)
        b.visit(value.child_by_field_name("body") if value == around and value is not None else value)


def _assign_local(b: Builder, around: Node, name: str, value: Node | None, known: int) -> None:
    current = b.lookup(name)
    if value is not None:
        is_top = b.scope.holder(name) is b.module and b.scope is b.module and current in b.state(Names).forward
        is_named = value.type == "function_declaration" or (
            value.type in FUNCTIONS and current in b.state(Names).forward
        )
        known = _named_value(b, name, around, value) if is_named or is_top else b.visit(value)
    if current in b.state(Names).forward and isinstance(shared := b.nodes[current], f.Either):
        b.nodes[current] = f.Either((*shared.options, known))
    elif table_of(b, known) is None or table_of(b, known) is not table_of(b, current):
        b.reassign(name, known)


def _assign_global(b: Builder, around: Node, name: str, value: Node | None, known: int) -> None:
    """A value that a function stores, or that replaces a standard name, is most often a stub for one test."""
    if value is None or ((b.frame.local or name in GLOBAL_NAMES) and value.type != "function_declaration"):
        b.visit(value)
        return
    if name in GLOBAL_NAMES:
        b.bind(name, named_function(b, name, around, value), variable=False)
        return
    made = b.state(Names).globals[name] = _named_value(b, name, around, value)
    if definition := b.definition_at(made):
        places.publish(b, name, definition, "")
        places.open_type(b, definition)


def _assign_field(b: Builder, owner: Node, setting: Setting, known: int) -> None:
    name, at, around, value = setting
    path = b.text(owner)
    is_plain = _is_plain_path(path)
    holder = peek(b, owner) if is_plain else b.visit(owner)
    is_function = value is not None and value.type in FUNCTIONS
    table = table_of(b, holder) or (_table_for_functions(b, path, holder) if is_function and is_plain else None)
    if value is None:
        made = known
    elif is_function and (is_plain or value.type == "function_declaration"):
        made = named_function(b, f"{path}.{name}", around, value, _self_of(b, holder, table))
    elif table and is_plain and (value.type == "table_constructor" or parent_in(b, value) is not None):
        with b.within(replace(b.frame, prefix=b.qualify(path))):
            made = _named_value(b, name, around, value)
    else:
        made = b.fallback(stated_type(b, comment_above(b, around)[1], "type"), b.visit(value))
    is_symbol = value is not None and value.type != "identifier" and b.definition_at(made) is not None
    if table:
        b.add_member(table, name, made)
    if not is_symbol and at.type == "identifier":
        b.use_member(holder, at, f.WRITES)
    if table and not is_symbol and not is_alias(b, value):
        note_field(b, table, setting)


def _is_plain_path(path: str) -> bool:
    return all(part.isidentifier() for part in path.split(".")) and path.partition(".")[0] != "self"


def _self_of(b: Builder, holder: int, table: Definition | None) -> int:
    """What owns a function that is stored in a field of `holder`."""
    return holder if table is None or isinstance(b.nodes[holder], f.Receiver) else b.defined(table)


def _table_for_functions(b: Builder, path: str, holder: int) -> Definition | None:
    """Where to keep the functions that are added to something which is not yet known as a table."""
    globals_ = b.state(Names).globals
    node = b.nodes[holder]
    if isinstance(node, f.Member) and (outer := table_of(b, node.owner)):
        holder = outer.members.get(node.name, holder)
    if variable := b.definition_at(holder if is_local(b, path) else globals_.get(path, holder), SymbolKind.VARIABLE):
        return _made_a_table(b, variable)
    if "." in path or path in GLOBAL_NAMES:
        return None
    table = b.anonymous(TABLE)
    if scope := b.scope.holder(path):
        table.bases.append(instance_of(b, holder))
        b.bind(path, b.add(f.InstanceOf(b.defined(table))), variable=True, scope=scope)
    else:
        places.publish_part(b, path, table, holder)
        globals_[path] = b.defined(table)
    return table

"""Lua expressions: the sites in them and the values that they have."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import sequence_of
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN, Definition
from graphkeep.languages.lua.annotations import stated_type, stated_types
from graphkeep.languages.lua.fields import Setting, note_field
from graphkeep.languages.lua.tables import TABLE, global_name, mark_as_class, set_metatable
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, comment_above, element_of, first_part, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "string", "number", "true")
HANDLERS.constant(NOTHING, "nil", "false")
HANDLERS.constant(UNKNOWN, "comment", "goto_statement", "label_statement")
HANDLERS.on("parenthesized_expression")(inner_value)

INDEXING = ("dot_index_expression", "method_index_expression")


def string_in(b: Builder, node: Node | None) -> str:
    return b.text(node.child_by_field_name("content")) if node is not None and node.type == "string" else ""


def is_local(b: Builder, name: str) -> bool:
    return bool(b.scope.bound_so_far(name, True))


def peek(b: Builder, node: Node | None) -> int:
    """The value of a name or a dotted path, with no site for it."""
    if node is not None and node.type == "identifier":
        return b.lookup(name) if is_local(b, name := b.text(node)) else global_name(b, name)
    if node is not None and node.type == "dot_index_expression":
        return b.member(peek(b, node.child_by_field_name("table")), b.text(node.child_by_field_name("field")))
    return b.visit(node)


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    if is_local(b, name := b.text(node)):
        return b.use_name(node, action)
    value = global_name(b, name, called=action == f.CALLS)
    b.site(action, value, node, name if action == f.CALLS else "")
    return value


@HANDLERS.on(*INDEXING)
def _index(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    table, name = (
        node.child_by_field_name("table"),
        node.child_by_field_name("field") or node.child_by_field_name("method"),
    )
    if name is not None and b.text(table) == "_G":
        return _name(b, name, action)
    owner = b.visit(table)
    return b.use_member(owner, name, action) if name is not None else UNKNOWN


@HANDLERS.on("bracket_index_expression")
def _subscript(b: Builder, node: Node) -> int:
    owner, key = b.visit_field(node, "table"), node.child_by_field_name("field")
    b.visit(key)
    return b.member(owner, string_in(b, key) or f.ITEM)


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, right = b.visit_field(node, "left"), b.visit_field(node, "right")
    operator = b.text(node.child_by_field_name("operator"))
    if operator in ("and", "or"):
        return right if operator == "and" else b.either([left, right])
    return PRIMITIVE if operator == ".." else UNKNOWN


def _callee(b: Builder, node: Node) -> int:
    if node.type == "identifier":
        return _name(b, node, f.CALLS)
    if node.type in INDEXING:
        return _index(b, node, f.CALLS)
    value = b.visit(node)
    if node.type == "bracket_index_expression" and string_in(b, node.child_by_field_name("field")):
        b.site(f.CALLS, value, node)
    return value


def required_by(b: Builder, call: Node | None) -> str:
    """The module that a call loads, if it names one."""
    if call is None or call.type != "function_call":
        return ""
    callee, arguments = b.text(call.child_by_field_name("name")), parts(call.child_by_field_name("arguments"))
    if callee == "pcall" and arguments:
        callee, arguments = b.text(arguments[0]), arguments[1:]
    return string_in(b, arguments[0]) if callee in ("require", "dofile") and arguments else ""


def is_alias(b: Builder, value: Node | None) -> bool:
    """A module or a part of one, and at the top of the file any other name too."""
    while value is not None and value.type == "dot_index_expression":
        value = first_part(value)
    return bool(required_by(b, value)) or (value is not None and value.type == "identifier" and not b.frame.local)


@HANDLERS.on("function_call")
def _call(b: Builder, node: Node) -> int:
    function, arguments = node.child_by_field_name("name"), parts(node.child_by_field_name("arguments"))
    if function is None:
        return b.visit_children(node)
    name = b.text(function) if function.type == "identifier" else ""
    if specifier := required_by(b, node):
        module = _require(b, node, specifier)
        return b.add(f.TupleOf((PRIMITIVE, module))) if name == "pcall" else module
    if name in ("pcall", "xpcall") and arguments:
        function, arguments = arguments[0], arguments[1:]
    callee = _callee(b, function)
    values = [b.visit(argument) for argument in arguments]
    if name == "setmetatable" and len(values) == 2:
        return _with_metatable(b, arguments, values)
    if name in ("assert", "pairs", "ipairs") and values:
        return values[0]
    result = UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee))
    return b.add(f.TupleOf((PRIMITIVE, result))) if name in ("pcall", "xpcall") else result


def _require(b: Builder, call: Node, specifier: str) -> int:
    """A module that is loaded by a statement of its own is loaded for its globals."""
    module = b.add(f.Imported(specifier))
    b.site(f.IMPORTS, module, call)
    if call.parent is not None and call.parent.type == "chunk":
        b.facts.opened.append(module)
    return module


def _with_metatable(b: Builder, arguments: list[Node], values: list[int]) -> int:
    """A function's variable that is given a metatable has the new type from then on."""
    made, name = set_metatable(b, values[0], values[1], arguments[1]), b.text(arguments[0])
    if made != values[0] and (holder := b.scope.holder(name)) and holder is not b.module:
        b.bind(name, made, variable=True, scope=holder)
    return made


@HANDLERS.on("function_definition")
def _closure(b: Builder, node: Node) -> int:
    return _function_body(b, node, Definition("", SymbolKind.FUNCTION), "", UNKNOWN)


def named_function(b: Builder, name: str, around: Node, function: Node, owner: int = UNKNOWN) -> int:
    """A function that `around` names. With an owner, it is a method if it takes `self`."""
    first, doc = comment_above(b, around)
    written = function.child_by_field_name("name")
    parameters = [b.text(parameter) for parameter in parts(function.child_by_field_name("parameters"))]
    takes_self = parameters[:1] == ["self"] or (written is not None and written.type == "method_index_expression")
    kind = SymbolKind.METHOD if takes_self and ("." in b.qualify(name) or owner != UNKNOWN) else SymbolKind.FUNCTION
    body = function.child_by_field_name("body") or function.child(function.child_count - 1)
    definition = b.define(name, kind, around, body=body, first=first, doc=doc)
    if written is not None and b.text(function.child(0)) == "local":
        b.bind(name, b.defined(definition), variable=False)
    table = b.definition_at(owner, TABLE)
    if table and takes_self:
        mark_as_class(b, table)
    _function_body(b, function, definition, doc, b.add(f.Receiver(table.key)) if table else owner, takes_self)
    return b.defined(definition)


def _function_body(b: Builder, node: Node, definition: Definition, doc: str, own: int, takes_self: bool = False) -> int:
    with b.within(b.frame_of(definition, local=True), FUNCTION) as frame:
        stated = stated_types(b, doc, "param")
        for name in map(b.text, parts(node.child_by_field_name("parameters"))):
            b.bind(name, stated.get(name, UNKNOWN), variable=True)
        if takes_self:
            b.bind("self", b.fallback(own, stated.get("self", UNKNOWN)), variable=True)
        b.visit_field(node, "body")
    returns = b.fallback(b.either(frame.returns), stated_type(b, doc, "return"))
    definition.signatures.append(b.add(f.Signature((UNKNOWN,), returns, True)))
    return definition.signatures[0]


@HANDLERS.on("table_constructor")
def table_literal(b: Builder, node: Node, named: bool = False) -> int:
    """With `named`, its functions are symbols."""
    fields = parts(node)
    if fields and not any(key_of(b, field) for field in fields):
        for field in fields:
            b.visit_field(field, "name")
        return sequence_of(b, element_of(b, [b.visit_field(field, "value") for field in fields]))
    table = b.anonymous(TABLE)
    fill_table(b, table, node, named=named)
    return b.add(f.InstanceOf(b.defined(table)))


def key_of(b: Builder, field: Node) -> str:
    key = field.child_by_field_name("name")
    name = string_in(b, key) if b.text(field.child(0)) == "[" else b.text(key)
    return name if name.isidentifier() else ""


def fill_table(b: Builder, table: Definition, literal: Node, *, named: bool) -> None:
    for field in parts(literal):
        name, value = key_of(b, field), field.child_by_field_name("value")
        if not name or value is None:
            b.visit_children(field)
        elif named and value.type == "function_definition":
            b.add_member(table, name, named_function(b, name, field, value, b.defined(table)))
        elif named and value.type == "table_constructor":
            with b.within(b.under(name)):
                b.add_member(table, name, table_literal(b, value, named=True))
        else:
            b.add_member(table, name, b.visit(value))
        if name and value is not None and value.type != "function_definition" and not is_alias(b, value):
            note_field(b, table, Setting(name, field.child_by_field_name("name") or field, field, value))

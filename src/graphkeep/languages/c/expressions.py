"""Expressions and statements: the sites in them, their values and their scopes."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.c.names import split_name, use_name
from graphkeep.languages.c.objc import instance_variable, read_property, use_variable, write_property
from graphkeep.languages.c.preprocess import CPP, OBJC
from graphkeep.languages.c.types import declarator_of, parameters, visit_type
from graphkeep.languages.facts import NOTHING, UNKNOWN, Definition
from graphkeep.languages.native import standard
from graphkeep.languages.scopes import FUNCTION
from graphkeep.languages.syntax import Handlers, block, child_of_type, first_part, inner_value, parts
from graphkeep.languages.typed.fields import assigned

HANDLERS = Handlers()
HANDLERS.constant(NOTHING, "null")
HANDLERS.constant(UNKNOWN, "comment", "char_literal", "concatenated_string", "raw_string_literal", "friend_declaration")
HANDLERS.on("parenthesized_expression", "comma_expression")(inner_value)
HANDLERS.on("compound_statement", "if_statement", "while_statement", "switch_statement")(block)

CALLED_NAMES = frozenset({"identifier", "qualified_identifier", "template_function"})
CASTS = frozenset({"static_cast", "dynamic_cast", "const_cast", "reinterpret_cast"})
FACTORIES = frozenset({"make_unique", "make_shared"})


@HANDLERS.on("number_literal")
def _number(b: Builder, node: Node) -> int:
    return standard(b, "double" if "." in b.text(node) else "int")


@HANDLERS.on("string_literal")
def _string(b: Builder, node: Node) -> int:
    return standard(b, "NSString") if b.source[node.start_byte] == ord("@") else UNKNOWN


@HANDLERS.on("this")
def _this(b: Builder, node: Node) -> int:
    return b.frame.receiver


@HANDLERS.on(*CALLED_NAMES)
def _name(b: Builder, node: Node) -> int:
    found = use_name(b, node, f.REFERENCES, f.VALUES | f.FUNCTIONS)[0]
    variable = instance_variable(b, node) if b.dialect == OBJC else None
    if variable is None:
        return found
    return variable if b.text(node).startswith("_") else b.fallback(found, variable)


def _pointee(b: Builder, value: int) -> int:
    return (
        b.add(f.Through(value, f.POINTEE)) if b.dialect == CPP and value not in (UNKNOWN, b.frame.receiver) else value
    )


def _owner(b: Builder, access: Node) -> int:
    value = b.visit_field(access, "argument")
    return _pointee(b, value) if child_of_type(access, "->") else value


def _is_property(b: Builder, node: Node | None) -> bool:
    return b.dialect == OBJC and node is not None and node.type == "field_expression" and not child_of_type(node, "->")


@HANDLERS.on("field_expression")
def _field(b: Builder, node: Node) -> int:
    name = node.child_by_field_name("field")
    if name is None:
        return b.visit_children(node)
    if _is_property(b, node):
        return read_property(b, node, name)
    owner = _owner(b, node)
    if b.dialect == OBJC and not b.text(name).startswith("_"):
        use_variable(b, owner, name)
    return use_name(b, name, f.REFERENCES, f.VALUES, owner=owner)[0]


@HANDLERS.on("assignment_expression")
def _assignment(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    if right is not None and right.type == "initializer_list":
        return b.visit_expecting(right, _write(b, left))
    value = b.visit(right)
    _write(b, left)
    return value


@HANDLERS.on("update_expression")
def _step(b: Builder, node: Node) -> int:
    _write(b, node.child_by_field_name("argument"))
    return UNKNOWN


def _write(b: Builder, target: Node | None) -> int:
    if target is not None and _is_property(b, target) and (name := target.child_by_field_name("field")) is not None:
        return write_property(b, target, name)
    return assigned(b, target)


@HANDLERS.on("initializer_list")
def _initialisers(b: Builder, node: Node) -> int:
    made = b.expected(node)
    for part in parts(node):
        if part.type == "initializer_pair":
            b.visit_expecting(part.child_by_field_name("value"), _designated(b, made, part))
        else:
            b.visit_expecting(part, b.member(made, f.ELEMENT) if part.type == "initializer_list" else UNKNOWN)
    return UNKNOWN


def _designated(b: Builder, made: int, pair: Node) -> int:
    """What `.a[1].b =` gives a value."""
    steps = [step for step in pair.children_by_field_name("designator") if step.is_named]
    for step in steps:
        if step.type.startswith("field_"):
            action = f.WRITES if step == steps[-1] else f.REFERENCES
            made = places.use(b, first_part(step) or step, action, f.VALUES, owner=made)
        else:
            b.visit(step)
            made = b.member(made, f.ELEMENT)
    return made


@HANDLERS.on("offsetof_expression")
def _offset(b: Builder, node: Node) -> int:
    owner, name = b.visit_field(node, "type"), node.child_by_field_name("member")
    if name is not None:
        places.use(b, name, f.REFERENCES, f.VALUES, owner=owner)
    return UNKNOWN


@HANDLERS.on("call_expression")
def _call(b: Builder, node: Node) -> int:
    function = node.child_by_field_name("function")
    arguments = tuple([b.visit(argument) for argument in parts(node.child_by_field_name("arguments"))])
    if function is None:
        return UNKNOWN
    function = _dereferenced(function)
    types: tuple[int, ...] = ()
    if function.type in CALLED_NAMES:
        name = split_name(function)
        word, made = b.text(name.last), next(iter(name.arguments), None)
        if word in CASTS:
            return b.visit(made)
        if word in FACTORIES and made is not None:
            return standard(b, "unique_ptr", visit_type(b, made.child_by_field_name("type"), f.CALLS))
        wants = f.ANYTHING if b.dialect == CPP else f.VALUES | f.FUNCTIONS
        callee, types = use_name(b, function, f.CALLS, wants, arguments)
    elif function.type == "field_expression" and (field := function.child_by_field_name("field")) is not None:
        callee, types = use_name(b, field, f.CALLS, f.VALUES | f.FUNCTIONS, arguments, _owner(b, function))
    else:
        callee = b.visit(function)
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, arguments, types))


def _dereferenced(function: Node) -> Node:
    """`(*table->open)(x)` is `table->open(x)`."""
    inner = first_part(function) if function.type == "parenthesized_expression" else None
    return (inner.child_by_field_name("argument") if inner and inner.type == "pointer_expression" else None) or function


@HANDLERS.on("new_expression", "compound_literal_expression")
def _construction(b: Builder, node: Node) -> int:
    made = visit_type(b, node.child_by_field_name("type"), f.CALLS)
    for field in ("placement", "declarator", "arguments", "value"):
        b.visit_expecting(node.child_by_field_name(field), made)
    return made


@HANDLERS.on("cast_expression")
def _cast(b: Builder, node: Node) -> int:
    b.visit_field(node, "value")
    return b.visit_field(node, "type")


@HANDLERS.on("pointer_expression")
def _pointer(b: Builder, node: Node) -> int:
    value = b.visit_field(node, "argument")
    return _pointee(b, value) if child_of_type(node, "*") else value


@HANDLERS.on("subscript_expression")
def _subscript(b: Builder, node: Node) -> int:
    owner, *_ = [b.visit(part) for part in parts(node)]
    if b.dialect == OBJC:
        return b.member(owner, f.ITEM)
    return UNKNOWN if owner == UNKNOWN else b.add(f.Through(owner, f.ITEM))


@HANDLERS.on("conditional_expression")
def _conditional(b: Builder, node: Node) -> int:
    values = [b.visit(part) for part in parts(node)]
    return b.either(values[-2:])


@HANDLERS.on("return_statement")
def _return(b: Builder, node: Node) -> int:
    values = [b.visit_expecting(part, b.frame.expected_return) for part in parts(node)]
    b.frame.returns.append(values[-1] if values else NOTHING)
    return UNKNOWN


@HANDLERS.on("statement_identifier")
def _label(b: Builder, node: Node) -> int:
    return UNKNOWN


@HANDLERS.on("lambda_expression", "block_literal")
def _closure(b: Builder, node: Node) -> int:
    with b.within(b.frame_of(Definition("", SymbolKind.FUNCTION), local=True), FUNCTION) as frame:
        for capture in parts(node.child_by_field_name("captures")):
            if capture.type == "lambda_capture_initializer":
                b.bind(b.text(capture.child_by_field_name("left")), b.visit_field(capture, "right"), variable=True)
        heads = [node, *declarator_of(node.child_by_field_name("declarator")).layers]
        if (typed := child_of_type(node, "type_name")) is not None:
            heads += declarator_of(parts(typed)[-1]).layers
        declared = [parameter for head in heads for parameter in parameters(b, head)]
        for name, value in declared:
            b.bind(name, value, variable=True)
        b.visit(child_of_type(node, "compound_statement"))
    return b.add(f.Signature(tuple([value for _, value in declared]), b.either(frame.returns)))


@HANDLERS.on("catch_clause")
def _catch(b: Builder, node: Node) -> int:
    with b.within(b.frame, FUNCTION):
        for name, value in parameters(b, node):
            b.bind(name, value, variable=True)
        b.visit(child_of_type(node, "compound_statement"))
    return UNKNOWN

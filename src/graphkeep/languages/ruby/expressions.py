"""Ruby's variables, literals and operators."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.ruby.context import File, context, main_object, object_of
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, element_of, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "integer", "float", "true", "simple_symbol", "symbol_array", "hash_key_symbol")
HANDLERS.constant(NOTHING, "nil", "false")
HANDLERS.constant(UNKNOWN, "comment", "undef")
HANDLERS.on("parenthesized_statements", "then", "else", "block_body", "in", "pattern")(inner_value)

LISTS = ("left_assignment_list", "destructured_left_assignment", "destructured_parameter", "rest_assignment")


def literal_name(b: Builder, node: Node | None) -> str:
    """The text of a symbol, or of a string with nothing interpolated."""
    if node is None or node.type not in ("simple_symbol", "hash_key_symbol", "string", "delimited_symbol"):
        return ""
    return "" if any(part.type == "interpolation" for part in parts(node)) else b.text(node).strip(":'\"")


def own_self(b: Builder) -> int:
    return next(iter(context(b).selves), UNKNOWN)


def method_named(b: Builder, name: str, owner: int | None) -> int:
    """With no owner, it is looked for on `self` and then at the top of the file."""
    if owner is not None:
        return places.look_up(b, name, f.FUNCTIONS, owner=owner)
    return places.look_in(b, name, f.FUNCTIONS, [*context(b).selves, object_of(b, main_object(b))])


def send(b: Builder, name: str, owner: int | None, at: Node) -> int:
    """Record a call, and return the method. An operator is too common to be kept when it stays unresolved."""
    callee = method_named(b, name, owner)
    b.site(f.CALLS, callee, at, "." + name if name[:1].isidentifier() else "")
    return callee


def result_of(b: Builder, callee: int) -> int:
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee))


def is_local(b: Builder, name: str) -> bool:
    return bool(b.scope.bound_so_far(name, False))


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node) -> int:
    name = b.text(node)
    if is_local(b, name):
        return b.lookup(name)
    if name == "new" and context(b).is_class_level:
        b.site(f.CALLS_VARIABLE, own_self(b), node)
        return b.add(f.InstanceOf(own_self(b)))
    if name == "module_function" and (owner := context(b).owner):
        b.state(File).module_functions.add(owner.key)
    return result_of(b, send(b, name, None, node))


@HANDLERS.on("self")
def _self(b: Builder, _node: Node) -> int:
    return own_self(b)


def field_name(b: Builder, written: str) -> str:
    """A class's own instance variables are apart from those of its objects."""
    return f"self{written}" if context(b).is_class_level and not written.startswith("@@") else written


@HANDLERS.on("instance_variable", "class_variable")
def _field(b: Builder, node: Node) -> int:
    return b.member(own_self(b), field_name(b, b.text(node)))


@HANDLERS.on("string", "regex", "heredoc_body", "delimited_symbol", "chained_string", "range")
def _text(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return PRIMITIVE


@HANDLERS.on("array")
def _array(b: Builder, node: Node) -> int:
    return b.builtin("Array", element_of(b, [b.visit(item) for item in parts(node)]))


@HANDLERS.on("hash")
def _hash(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return b.builtin("Hash", UNKNOWN, UNKNOWN)


@HANDLERS.on("pair")
def _pair(b: Builder, node: Node) -> int:
    """`{total:}` reads the variable, or calls the method, of that name."""
    key, value = node.child_by_field_name("key"), node.child_by_field_name("value")
    if key is not None and value is None and not is_local(b, b.text(key)):
        send(b, b.text(key), None, key)
    return b.visit_children(node)


@HANDLERS.on("element_reference")
def _subscript(b: Builder, node: Node, name: str = "[]") -> int:
    values = [b.visit(part) for part in parts(node)]
    return UNKNOWN if not values or values[0] == UNKNOWN else result_of(b, send(b, name, values[0], node))


@HANDLERS.on("binary")
def _binary(b: Builder, node: Node) -> int:
    left, operator = b.visit_field(node, "left"), node.child_by_field_name("operator")
    name = b.text(operator)
    with b.branch():
        right = b.visit_field(node, "right")
    if name in ("&&", "and", "||", "or"):
        return right if name in ("&&", "and") else b.either([left, right])
    return UNKNOWN if operator is None or left in (UNKNOWN, PRIMITIVE) else result_of(b, send(b, name, left, operator))


def assign(b: Builder, target: Node | None, value: int) -> None:
    if target is None:
        return
    name, owner = b.text(target), context(b).owner
    if target.type == "identifier":
        _assign_local(b, name, value)
    elif target.type in LISTS:
        for part in parts(target):
            assign(b, part, UNKNOWN)
    elif target.type in ("instance_variable", "class_variable") and owner:
        b.add_member(owner, field_name(b, name), value)
    elif target.type == "call" and (method := target.child_by_field_name("method")) is not None:
        send(b, b.text(method) + "=", b.visit_field(target, "receiver"), method)
    elif target.type == "element_reference":
        _subscript(b, target, "[]=")


def _assign_local(b: Builder, name: str, value: int) -> None:
    """A block may or may not have run, so what it gives an outer variable is one more possibility there."""
    scope = b.scope
    while name not in scope.bindings and scope.kind == BLOCK and scope.parent is not None:
        scope = scope.parent
    is_outer = scope is not b.scope and name in scope.bindings
    b.bind(name, value, variable=True, merges=is_outer, scope=scope if is_outer else None)


@HANDLERS.on("operator_assignment")
def _update(b: Builder, node: Node) -> int:
    left, is_default = node.child_by_field_name("left"), b.text(node.child_by_field_name("operator")) == "||="
    is_new = left is not None and left.type == "identifier" and not is_local(b, b.text(left))
    before, value = NOTHING if is_new else b.visit(left), b.visit_field(node, "right")
    if is_default and left is not None and left.type not in ("call", "element_reference"):
        with b.branch():
            assign(b, left, value)
    return b.either([before, value]) if is_default else UNKNOWN

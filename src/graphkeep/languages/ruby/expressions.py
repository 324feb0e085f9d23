"""Ruby's variables, literals and operators."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.ruby import views
from graphkeep.languages.ruby.context import File, context, main_object, object_of
from graphkeep.languages.ruby.fields import declare_variable, field_name, use_variable, write_attribute
from graphkeep.languages.ruby.narrowing import CONJUNCTIONS, narrow_by
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import Handlers, element_of, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "integer", "float", "true", "simple_symbol", "symbol_array", "hash_key_symbol")
HANDLERS.constant(NOTHING, "nil", "false")
HANDLERS.constant(UNKNOWN, "comment", "undef")
HANDLERS.on("parenthesized_statements", "then", "else", "block_body", "in", "pattern")(inner_value)

LISTS = ("left_assignment_list", "destructured_left_assignment", "destructured_parameter", "rest_assignment")
VARIABLES = ("instance_variable", "class_variable")
METHODS = f.FUNCTIONS | f.VALUES  # the members of a `Struct` are values


def literal_name(b: Builder, node: Node | None) -> str:
    """The text of a symbol, or of a string with nothing interpolated."""
    if node is None or node.type not in ("simple_symbol", "hash_key_symbol", "string", "delimited_symbol"):
        return ""
    return "" if any(part.type == "interpolation" for part in parts(node)) else b.text(node).strip(":'\"")


def option(b: Builder, arguments: list[Node], key: str) -> Node | None:
    pairs = (pair for pair in arguments if literal_name(b, pair.child_by_field_name("key")) == key)
    return next((pair.child_by_field_name("value") for pair in pairs), None)


def own_self(b: Builder) -> int:
    return next(iter(context(b).selves), UNKNOWN)


def method_named(b: Builder, name: str, owner: int | None) -> int:
    """With no owner, it is looked for on `self`, at the top of the file, and then among the helpers of views."""
    if owner is not None:
        return places.look_up(b, name, METHODS, owner=owner)
    own = places.look_in(b, name, METHODS, [*context(b).selves, object_of(b, main_object(b))])
    sees_helpers = b.state(views.Walked).view or "app/helpers/" in b.path
    return b.fallback(own, views.helper_named(b, name)) if sees_helpers else own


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
    if (view := b.state(views.Walked).view) is None:
        return result_of(b, send(b, name, None, node))
    # A local that the template is given hides a helper, and is no possible call of anything else.
    helper = method_named(b, name, None)
    b.site(f.CALLS, b.fallback(views.local_named(b, view, views.GIVEN + name), helper), node, "." + name)
    return b.fallback(views.local_named(b, view, name), result_of(b, helper))


@HANDLERS.on("self")
def _self(b: Builder, _node: Node) -> int:
    return own_self(b)


@HANDLERS.on(*VARIABLES)
def _field(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    """In a view, it is the controller's, unless the view itself has set it."""
    name, view = b.text(node), b.state(views.Walked).view
    if view is None:
        use_variable(b, node, action)
        return b.member(own_self(b), field_name(b, name))
    given = b.site(action, views.state_member(b, view, name), node, "." + name.lstrip("@")).node
    return b.either([given, b.lookup(name)]) if is_local(b, name) else given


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
    if key is not None and value is None:
        return _name(b, key)
    b.visit(key)
    return b.visit(value)


@HANDLERS.on("element_reference")
def _subscript(b: Builder, node: Node, name: str = "[]") -> int:
    values = [b.visit(part) for part in parts(node)]
    return UNKNOWN if not values or values[0] == UNKNOWN else result_of(b, send(b, name, values[0], node))


@HANDLERS.on("binary")
def _binary(b: Builder, node: Node) -> int:
    left, operator = b.visit_field(node, "left"), node.child_by_field_name("operator")
    name = b.text(operator)
    with b.branch():
        narrow_by(b, node.child_by_field_name("left") if name in CONJUNCTIONS else None)
        right = b.visit_field(node, "right")
    if name in ("&&", "and", "||", "or"):
        return right if name in CONJUNCTIONS else b.either([left, right])
    return UNKNOWN if operator is None or left in (UNKNOWN, PRIMITIVE) else result_of(b, send(b, name, left, operator))


def assign(b: Builder, target: Node | None, value: int) -> None:
    if target is None:
        return
    name = b.text(target)
    if target.type == "identifier":
        _assign_local(b, name, value)
    elif target.type in LISTS:
        for part in parts(target):
            assign(b, part, UNKNOWN)
    elif target.type in VARIABLES:
        _field(b, target, f.WRITES)
        _store(b, target, value)
    elif target.type == "call" and (method := target.child_by_field_name("method")) is not None:
        owner = b.visit_field(target, "receiver")
        write_attribute(b, owner, method)
        send(b, b.text(method) + "=", owner, method)
    elif target.type == "element_reference":
        _subscript(b, target, "[]=")


def _store(b: Builder, variable: Node, value: int) -> None:
    if owner := context(b).owner:
        b.add_member(owner, name := field_name(b, b.text(variable)), value)
        declare_variable(b, owner, name, variable.parent)
    elif b.state(views.Walked).view:
        _assign_local(b, b.text(variable), value)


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
    if left is None:
        return b.visit_children(node)
    before, value = _updated(b, left), b.visit_field(node, "right")
    if left.type in VARIABLES:
        _store(b, left, value if is_default else NOTHING)
    elif is_default and left.type not in ("call", "element_reference"):
        with b.branch():
            assign(b, left, value)
    return b.either([before, value]) if is_default else UNKNOWN


def _updated(b: Builder, target: Node) -> int:
    """The value before an operator assigns. In a partial, `title ||= ""` gives a default to one of its locals."""
    if target.type in VARIABLES:
        return _field(b, target, f.WRITES)
    if target.type == "identifier" and not is_local(b, name := b.text(target)):
        if view := b.state(views.Walked).view:
            _assign_local(b, name, views.local_named(b, view, name))
        return b.lookup(name) if view else NOTHING
    if target.type != "call" or (method := target.child_by_field_name("method")) is None:
        return b.visit(target)
    owner = b.visit_field(target, "receiver")
    write_attribute(b, owner, method)
    return result_of(b, send(b, b.text(method), owner, method))

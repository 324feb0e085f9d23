"""TypeScript and JavaScript expressions: the sites in them and the values that they have."""

from collections.abc import Callable

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.containers import grow
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.syntax import (
    Handlers,
    base_receiver,
    element_of,
    first_part,
    inner_value,
    parts,
    type_arguments,
)
from graphkeep.languages.typescript.functions import PassedProperties, visit_expecting
from graphkeep.languages.typescript.jsdoc import type_before
from graphkeep.languages.typescript.library_calls import LIBRARY_CALLS, load_handler
from graphkeep.languages.typescript.names import FUNCTIONS, constant_key, imported_from, wrapped_by_react
from graphkeep.languages.typescript.signs import LOADERS, Signs

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "number", "true", "false", "regex")
HANDLERS.constant(NOTHING, "null", "undefined")
HANDLERS.constant(UNKNOWN, "jsx_closing_element", "jsx_text")
HANDLERS.on("non_null_expression", "sequence_expression", "jsx_expression")(inner_value)

MEMBERS = frozenset({"member_expression", "nested_identifier"})
TAKES_CONTEXT = FUNCTIONS | {"object", "array", "ternary_expression", "parenthesized_expression"}
# Zustand's: each gives a function of the type that it takes.
MIDDLEWARE = (b"persist(", b"devtools(", b"immer(", b"subscribeWithSelector(", b"useShallow(")


class Contexts(dict[str, tuple[int, Callable[[int], None]]]):
    """By the name of each React context of the file: its declared type, and what to tell of a value provided."""


def use(b: Builder, node: Node, action: int) -> int:
    """Evaluate a name or member as the thing that is called or extended."""
    while node.type in ("non_null_expression", "parenthesized_expression") and len(parts(node)) == 1:
        node = parts(node)[0]
    if node.type == "identifier":
        if action == f.CALLS and (taken := _passed_property(b, b.text(node))):
            # What is called is whatever the caller passed, as with any other parameter.
            b.site(action, UNKNOWN, node, "." + taken)
            return b.lookup(b.text(node))
        return b.use_name(node, action)
    if node.type in MEMBERS and (name := node.child_by_field_name("property")) is not None:
        return b.use_member(b.visit_field(node, "object"), name, action)
    index = node.child_by_field_name("index") if node.type == "subscript_expression" else None
    if index is not None and index.type == "string" and (key := first_part(index)) is not None:
        b.strings.append(index)
        return b.use_member(b.visit_field(node, "object"), key, action)
    if action == f.CALLS and index is not None and (constant := constant_key(b, index)):
        owner = b.visit_field(node, "object")
        b.visit(index)
        b.site(action, b.member(owner, constant), index, "." + constant)
        return _item(b, owner, constant)
    return b.visit(node)


def _passed_property(b: Builder, name: str) -> str | None:
    holder = b.scope.holder(name)
    return b.state(PassedProperties).get(holder, {}).get(name) if holder else None


@HANDLERS.on("identifier")
def _name(b: Builder, node: Node) -> int:
    b.state(Signs).values.append(node)
    return b.use_name(node)


@HANDLERS.on("parenthesized_expression")
def _parenthesized(b: Builder, node: Node) -> int:
    return b.fallback(type_before(b, node), inner_value(b, node))


@HANDLERS.on(*MEMBERS)
def _member(b: Builder, node: Node, is_passed: bool = False) -> int:
    owner, name = b.visit_field(node, "object"), node.child_by_field_name("property")
    if name is None:
        return UNKNOWN
    match b.text(name):
        case "prototype" | "constructor" | "exports" if owner == UNKNOWN:
            return UNKNOWN
        case "prototype":
            return b.add(f.InstanceOf(owner))
        case "constructor":
            return b.add(f.ClassOf(owner))
        case "exports" if b.text(node) == "module.exports":
            return own_exports(b)
    b.state(Signs).values.append(name)
    return b.use_member(owner, name, f.PASSES if is_passed else f.REFERENCES)


def own_exports(b: Builder) -> int:
    return b.add(f.Imported("./" + b.path.rpartition("/")[2]))


@HANDLERS.on("this")
def _this(b: Builder, node: Node) -> int:
    return b.frame.receiver


HANDLERS.on("super")(base_receiver)


@HANDLERS.on("call_expression", "new_expression")
def _call(b: Builder, node: Node) -> int:
    constructs = node.type == "new_expression"
    function = node.child_by_field_name("constructor" if constructs else "function")
    listed = node.child_by_field_name("arguments")
    if function is None:
        return b.visit_children(node)
    spelled = b.source[function.start_byte : function.end_byte]
    for handler in LIBRARY_CALLS.get(spelled[max(spelled.rfind(b"."), 0) :], ()):
        if (
            not constructs
            and function.type != "await_expression"
            and (made := load_handler(handler)(b, node)) is not None
        ):
            return made
    if spelled in LOADERS:
        b.state(Signs).loadings.append(node)
        if (module := _loaded_module(b, function, listed)) is not None:
            return module
    if function.type == "await_expression" and (awaited := first_part(function)) is not None:
        # The grammar reads `await f<T>()` as a call of `await f`.
        return b.member(_finish_call(b, node, use(b, awaited, f.CALLS), listed), f.AWAITED)
    if function.type == "super":
        b.site(f.CALLS_BASE, callee := b.member(b.visit(function), f.CONSTRUCT), function)
        return _finish_call(b, node, callee, listed)
    if function.type == "member_expression" and (target := function.child_by_field_name("object")) is not None:
        indirect = b.text(function.child_by_field_name("property"))
        if indirect in ("call", "apply", "bind") and target.type in ("identifier", "member_expression"):
            return _through_function_method(b, function, target, listed, indirect)
    callee = _made_callable(b, function) if function.type == "call_expression" else use(b, function, f.CALLS)
    value = _finish_call(b, node, callee, listed, constructs)
    wrapped = wrapped_by_react(b, node, ("memo", "forwardRef"))
    return b.either([b.lookup(b.text(wrapped)), value]) if wrapped and wrapped.type == "identifier" else value


def _made_callable(b: Builder, call: Node) -> int:
    """The result of a call that is called at once, as in `debounce(save)()`."""
    since = len(b.facts.sites)
    callee = use(b, call, f.CALLS)
    for given in parts(call.child_by_field_name("arguments")):
        b.mark_wrapped(given.child_by_field_name("property") or given, since)
    return callee


def _finish_call(b: Builder, node: Node, callee: int, listed: Node | None, constructs: bool = False) -> int:
    if constructs:
        b.state(Signs).constructions.append(node)
    types = type_arguments(b, node)
    values = walk_arguments(b, callee, listed, types, (b.expected(node),))
    return UNKNOWN if callee == UNKNOWN else b.add(f.Call(callee, values, types, constructs))


def walk_arguments(
    b: Builder, callee: int, listed: Node | None, types: tuple[int, ...], expecting: tuple[int, ...]
) -> tuple[int, ...]:
    """`expecting` has the types of the first ones, where they are not those that the callee declares."""
    values, method = [], b.nodes[callee]
    array = method.owner if isinstance(method, f.Member) and method.name in ("push", "unshift") else None
    for index, argument in enumerate(parts(listed)):
        is_middleware = argument.type == "call_expression" and _is_middleware(b, argument)
        if argument.type not in TAKES_CONTEXT and not is_middleware:
            values.append(_member(b, argument, True) if argument.type == "member_expression" else b.visit(argument))
            continue
        expected = expecting[index] if index < len(expecting) else UNKNOWN
        if expected == UNKNOWN and callee != UNKNOWN:
            expected = b.add(f.ParameterOf(callee, index, type_arguments=types))
        if array is not None and argument.type == "object":
            expected = b.fallback(expected, b.member(array, f.ELEMENT))
        values.append(b.visit_expecting(argument, expected) if is_middleware else _visit_part(b, argument, expected))
    if array is not None:
        grow(b, array, b.either(values))
    return tuple(values)


def _is_middleware(b: Builder, call: Node) -> bool:
    if not b.source.startswith(MIDDLEWARE, call.start_byte):
        return False
    return (imported_from(b, b.text(call.child_by_field_name("function"))) or "").startswith("zustand")


def _visit_part(b: Builder, node: Node, expected: int) -> int:
    """An argument or an item. Outside any named function, an object's functions are symbols that nothing imports.

    In `const save = register({ run() {} })` the function is `save.run`.
    """
    if node.type != "object" or b.frame.local:
        return visit_expecting(b, node, expected)
    with b.within(replace(b.frame, local=True)):
        return visit_expecting(b, node, expected, named=True)


def _through_function_method(b: Builder, function: Node, target: Node, listed: Node | None, method: str) -> int:
    """`f.call(x)` calls f, unless f is an object that has such a method of its own."""
    owner = _member(b, target, True) if target.type == "member_expression" else b.visit(target)
    own = b.use_member(owner, function.child_by_field_name("property") or function, f.CALLS)
    b.visit(listed)
    if owner == UNKNOWN:
        return UNKNOWN
    if method == "bind":
        return b.fallback(b.add(f.Call(own)), owner)
    b.site(f.CALLS_VARIABLE, owner, target.child_by_field_name("property") or target)
    return b.fallback(b.add(f.Call(own)), b.add(f.Call(owner)))


def _loaded_module(b: Builder, function: Node, listed: Node | None) -> int | None:
    """The module that `require("x")` or `import("x")` loads."""
    if function.type != "import" and b.text(function) != "require":
        return None
    source = first_part(listed)
    if source is None or source.type not in ("string", "template_string") or "${" in b.text(source):
        return None
    module = b.add(f.Imported(b.text(source)[1:-1]))
    b.site(f.IMPORTS, module, source)
    for options in parts(listed)[1:]:
        b.visit(options)
    # A member that is read next is not one of the name that was read last.
    b.reads.append(UNKNOWN)
    return b.builtin("Promise", module) if function.type == "import" and not _is_in_type(b, function) else module


def _is_in_type(b: Builder, keyword: Node) -> bool:
    """In `typeof import("x")` and `import("x").Name` it is the module that is meant, not a promise of it."""
    around = keyword.parent.parent if keyword.parent is not None else None
    if around is None or around.type != "member_expression":
        return around is not None and around.type == "type_query"
    return b.text(around.child_by_field_name("property")) not in ("then", "catch", "finally")


@HANDLERS.on("await_expression")
def _await(b: Builder, node: Node) -> int:
    return b.member(inner_value(b, node), f.AWAITED)


@HANDLERS.on("yield_expression")
def _yield(b: Builder, node: Node) -> int:
    value = inner_value(b, node)
    b.frame.yields.append(b.member(value, f.ELEMENT) if any(c.type == "*" for c in node.children) else value)
    return UNKNOWN


@HANDLERS.on("type_assertion")
def _assertion(b: Builder, node: Node) -> int:
    typed = b.visit(first_part(first_part(node)))
    b.visit(parts(node)[-1])
    return typed


@HANDLERS.on("string")
def _string(b: Builder, node: Node) -> int:
    b.strings.append(node)
    return PRIMITIVE


@HANDLERS.on("template_string")
def _template(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return _string(b, node)


@HANDLERS.on("unary_expression", "update_expression")
def _unary(b: Builder, node: Node) -> int:
    if node.type == "update_expression" or b.source.startswith(b"delete", node.start_byte):
        write_to(b, node.child_by_field_name("argument"))
    else:
        b.visit_children(node)
    return PRIMITIVE


def write_to(b: Builder, target: Node | None) -> int:
    """Visit what is assigned to, and give what it held."""
    while target is not None and target.type in ("non_null_expression", "parenthesized_expression"):
        target = first_part(target)
    if target is not None and target.type in MEMBERS:
        return use(b, target, f.WRITES)
    if target is not None and target.type == "subscript_expression":
        return _subscript(b, target, f.WRITES)
    return b.visit(target)


@HANDLERS.on("binary_expression")
def _binary(b: Builder, node: Node) -> int:
    left, operator = node.child_by_field_name("left"), b.text(node.child_by_field_name("operator"))
    first = b.visit(left)
    if operator not in ("&&", "||", "??"):
        b.visit_field(node, "right")
        return PRIMITIVE
    with b.branch():
        narrow_by(b, left, holds=operator == "&&")
        second = visit_expecting(b, node.child_by_field_name("right"), b.expected(node))
    return second if operator == "&&" else b.either([first, second])


def narrow_by(b: Builder, condition: Node | None, *, holds: bool) -> None:
    """Apply what a condition's being true, or false, says about the types of variables."""
    if condition is None:
        return
    operator = b.text(condition.child_by_field_name("operator"))
    left, right = condition.child_by_field_name("left"), condition.child_by_field_name("right")
    if condition.type == "parenthesized_expression" or operator == "!":
        narrow_by(b, first_part(condition), holds=holds != (operator == "!"))
    elif operator == ("&&" if holds else "||"):
        narrow_by(b, left, holds=holds)
        narrow_by(b, right, holds=holds)
    elif operator == "instanceof" and left and right and left.type == right.type == "identifier":
        name, tested = b.text(left), b.add(f.InstanceOf(b.lookup(b.text(right))))
        if holds or name in b.scope.function_scope().declared:
            b.narrow(name, tested if holds else b.add(f.Without(b.lookup(name), tested)))


@HANDLERS.on("subscript_expression")
def _subscript(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    owner, index = b.visit_field(node, "object"), node.child_by_field_name("index")
    b.visit(index)
    text = b.text(index) if index is not None and index.type in ("string", "number") else ""
    if len(text) == 1:
        return b.position(owner, int(text))
    if constant := constant_key(b, index):
        return _item(b, owner, constant)
    if index is not None and index.type == "string" and index.named_child_count == 1:
        b.site(action, b.member(owner, text[1:-1]), parts(index)[0], "." + text[1:-1])
    return b.member(owner, text[1:-1] if text.startswith(("'", '"')) else f.ITEM)


def _item(b: Builder, owner: int, constant: str) -> int:
    return b.fallback(b.member(owner, f.ITEM), b.member(owner, constant))


@HANDLERS.on("array")
def _array(b: Builder, node: Node) -> int:
    expected = b.member(b.expected(node), f.ELEMENT)
    items = [
        b.member(inner_value(b, part), f.ELEMENT) if part.type == "spread_element" else _visit_part(b, part, expected)
        for part in parts(node)
    ]
    return b.builtin("Array", element_of(b, items))


@HANDLERS.on("jsx_opening_element", "jsx_self_closing_element")
def _element(b: Builder, node: Node) -> int:
    name = node.child_by_field_name("name")
    is_component = name is not None and (name.type in MEMBERS or not b.text(name)[:1].islower())
    component = use(b, name, f.CALLS) if name is not None and is_component else UNKNOWN
    type_arguments(b, node)
    attributes = node.children_by_field_name("attribute")
    props = _props_of(b, component) if attributes else UNKNOWN
    for attribute in attributes:
        pieces = parts(attribute)
        value = first_part(pieces[1]) if len(pieces) == 2 and pieces[1].type == "jsx_expression" else None
        if pieces and pieces[0].type == "property_identifier":
            use_label(b, props, b.text(pieces[0]), pieces[0])
        if value is not None and b.text(pieces[0]) == "value" and (context := _context_of(b, name)):
            declared, provide = context
            provide(visit_expecting(b, value, declared))
        elif props != UNKNOWN and value is not None and value.type in TAKES_CONTEXT:
            visit_expecting(b, value, b.member(props, b.text(pieces[0])))
        elif value is not None and value.type == "member_expression":
            _member(b, value, True)
        else:
            b.visit(attribute)
    return UNKNOWN


def _context_of(b: Builder, tag: Node | None) -> tuple[int, Callable[[int], None]] | None:
    return b.state(Contexts).get(b.text(tag).removesuffix(".Provider"))


def _props_of(b: Builder, component: int) -> int:
    """What a function takes, or a class says of its `props`."""
    if component == UNKNOWN:
        return UNKNOWN
    return b.fallback(b.add(f.ParameterOf(component, 0)), b.member(component, "props"))


@HANDLERS.on("jsx_namespace_name")
def _namespaced(b: Builder, node: Node) -> int:
    return UNKNOWN

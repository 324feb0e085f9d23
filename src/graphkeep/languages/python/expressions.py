"""Python expressions: the sites in them and the values that they have."""

import re
from functools import lru_cache

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.passings import note_passing
from graphkeep.languages.python import special_methods as special
from graphkeep.languages.python.annotations import annotation, last_name
from graphkeep.languages.python.attributes import literal_name
from graphkeep.languages.python.dispatch import any_item, method_by_pattern
from graphkeep.languages.python.models import CLASS_NAME, Called, construct_with, imported_from
from graphkeep.languages.python.orms import ATTRIBUTES, FOLLOW_UPS
from graphkeep.languages.python.orms.queries import made_by_factory
from graphkeep.languages.python.targets import add_item, assign, narrow_by
from graphkeep.languages.scopes import BLOCK
from graphkeep.languages.syntax import SAMPLED_ITEMS, Handlers, first_part, inner_value, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "integer", "float", "true", "false")
HANDLERS.constant(NOTHING, "none")
HANDLERS.constant(UNKNOWN, "comment", "ellipsis")
# The grammar binds the star of `*a.b()` tighter than the dot, so a splat must pass its value on.
HANDLERS.on("parenthesized_expression", "list_splat", "dictionary_splat")(inner_value)
HANDLERS.on("identifier")(Builder.use_name)

ADDERS = frozenset({"append", "appendleft", "add", "insert", "extend", "setdefault"})
ACTING_ON_ARGUMENTS = ADDERS | {"getattr", *special.BUILT_INS}
# These never call what they are given.
ONLY_INSPECTS = re.compile(r"assert(?!.*(?:Raises|Warns))|(?:len|str|repr|int|isinstance|hasattr|getattr|print)$")
QUOTES = frozenset(b"'\"")
SPLATS = frozenset({"list_splat", "dictionary_splat", "parenthesized_list_splat"})


def use(b: Builder, node: Node, action: int) -> int:
    """Evaluate a name or attribute as the thing that is called or extended."""
    kind = node.type
    if kind == "identifier":
        return b.use_name(node, action)
    if kind == "attribute" and (name := node.child_by_field_name("attribute")) is not None:
        return _use_attribute(b, node, name, b.text(name), action)
    if kind == "subscript" and (head := node.child_by_field_name("value")) is not None and _is_generic(b, head):
        for argument in node.children_by_field_name("subscript"):
            annotation(b, argument)
        return use(b, head, action)
    if kind == "list_splat" and (inner := first_part(node)) is not None:
        return use(b, inner, action)
    return b.visit(node)


def _use_attribute(b: Builder, node: Node, name: Node, spelled: str, action: int) -> int:
    owner = b.visit(node.child(0))
    if owner == UNKNOWN or spelled != "__class__":
        return b.use_member(owner, name, action, spelled)
    b.site(action, own_class := b.add(f.ClassOf(owner)), name)
    return own_class


def _is_generic(b: Builder, head: Node) -> bool:
    """Whether `head[...]` gives a class its type arguments, going by how classes are named."""
    name = last_name(b, head)
    return name[:1].isupper() and not name.isupper()


@HANDLERS.on("attribute")
def _attribute(b: Builder, node: Node, action: int = f.REFERENCES) -> int:
    owner, name = b.visit(node.child(0)), node.child_by_field_name("attribute")
    if name is None:
        return UNKNOWN
    spelled = b.text(name)
    if spelled in ATTRIBUTES:
        return ATTRIBUTES[spelled](b, node.child(0) or node, owner, b.use_member(owner, name, action, spelled))
    return b.add(f.ClassOf(owner)) if spelled == "__class__" else b.use_member(owner, name, action, spelled)


@HANDLERS.on("expression_statement")
def _statement(b: Builder, node: Node) -> int:
    if node.child_count != 1:
        return b.visit_children(node)
    if (only := node.child(0)).type == "call":
        _call(b, only, is_used=False)
    else:
        b.visit(only)
    return UNKNOWN


@HANDLERS.on("call")
def _call(b: Builder, node: Node, is_used: bool = True) -> int:
    """A result that is not used gets no node."""
    function, listed = node.child(0), node.child_by_field_name("arguments")
    if function is None or listed is None:
        return b.visit_children(node)
    arguments = parts(listed) if listed.type == "argument_list" else [listed]
    kind = function.type
    member = function.child_by_field_name("attribute") if kind == "attribute" else None
    name = b.text(function if kind == "identifier" else member)
    if name in SPECIAL_CALLS and (value := SPECIAL_CALLS[name](b, function, arguments)) is not None:
        return value
    if member is not None:
        callee = _use_attribute(b, function, member, name, f.CALLS)
    elif kind == "call":
        callee = _made_callable(b, function, listed)
    else:
        callee = use(b, function, f.CALLS)
    values = _visit_arguments(b, arguments, name, callee) if arguments else []
    method = b.nodes[callee]
    receiver = method.owner if type(method) is f.Member else UNKNOWN
    result = b.add(f.Call(callee, tuple(values))) if is_used and callee != UNKNOWN else UNKNOWN
    if values and name in ACTING_ON_ARGUMENTS:
        result = _act_on_arguments(b, Called(name, function, callee, receiver, arguments, values, result))
    if name in FOLLOW_UPS or name.endswith("Factory"):
        follow_up = FOLLOW_UPS.get(name, made_by_factory)
        return follow_up(b, Called(name, function, callee, receiver, arguments, values, result))
    if len(values) < len(arguments):
        if name == "__init__" and type(b.nodes[receiver]) is f.Super:
            construct_with(b, receiver, arguments)
        elif not name or CLASS_NAME.match(name):
            construct_with(b, callee, arguments)
    return result


def _act_on_arguments(b: Builder, call: Called) -> int:
    """What a container's method or a built-in function does with them. Gives the call's value."""
    first, last = call.values[0], call.values[-1]
    if call.name in ADDERS:
        if call.receiver != UNKNOWN:
            add_item(b, call.receiver, b.member(last, f.ELEMENT) if call.name == "extend" else last)
    elif first > PRIMITIVE and _is_builtin(b, call.function):
        if call.name != "getattr":
            special.operate(b, first, special.BUILT_INS[call.name], call.function)
        elif len(call.values) > 1 and (method := method_by_pattern(b, first, call.arguments[1])) != NOTHING:
            return b.either([method, *call.values[2:]])
    return call.result


def _visit_arguments(b: Builder, arguments: list[Node], callee_name: str, callee: int) -> list[int]:
    """Gives the values of the positional ones."""
    values: list[int] = []
    by_keyword: dict[str, int] = {}
    placed = len(arguments)  # no position is known after a splat
    for argument in arguments:
        is_keyword = (kind := argument.type) == "keyword_argument"
        keyword = argument.child(0) if is_keyword else None
        if is_keyword:
            argument = argument.child_by_field_name("value") or argument
            kind = argument.type
        if kind == "attribute":
            value = _attribute(b, argument, _action_in_call_of(callee_name))
        elif kind == "dictionary" and callee != UNKNOWN and not is_keyword:
            value = b.visit_expecting(argument, b.add(f.ParameterOf(callee, len(values))))
        else:
            value = b.visit(argument)
        if is_keyword:
            by_keyword[b.text(keyword)] = value
        elif kind in SPLATS:
            placed = min(placed, len(values))
            values.append(UNKNOWN)
        else:
            values.append(value)
    if _action_in_call_of(callee_name) == f.PASSES:
        note_passing(b, callee, (*values[:placed], *by_keyword.values()), tuple(by_keyword))
    return values


@lru_cache(maxsize=10_000)
def _action_in_call_of(name: str) -> int:
    return f.REFERENCES if ONLY_INSPECTS.match(name) else f.PASSES


def _made_callable(b: Builder, call: Node, listed: Node) -> int:
    """The result of a call that is called at once."""
    since = len(b.facts.sites)
    callee = b.visit(call)
    for argument in parts(call.child_by_field_name("arguments")):
        wrapped = argument.child_by_field_name("value") or argument
        b.mark_wrapped(wrapped.child_by_field_name("attribute") or wrapped, since)
    if callee != UNKNOWN:
        b.site(f.CALLS_VARIABLE, callee, listed)
    return callee


def _is_builtin(b: Builder, function: Node) -> bool:
    return function.type == "identifier" and b.scope.holder(b.text(function)) is None


def _is_from_typing(b: Builder, function: Node) -> bool:
    return imported_from(b, function) in ("typing", "typing_extensions")


def _super(b: Builder, function: Node, arguments: list[Node]) -> int | None:
    owner = b.frame.owner
    if owner is None or not _is_builtin(b, function):
        return None
    if arguments and b.text(arguments[0]) != f.plain_key(owner.key):
        return None
    return b.add(f.Super(owner.key))


def _type(b: Builder, function: Node, arguments: list[Node]) -> int | None:
    return b.add(f.ClassOf(b.visit(arguments[0]))) if len(arguments) == 1 and _is_builtin(b, function) else None


def _cast(b: Builder, function: Node, arguments: list[Node]) -> int | None:
    if len(arguments) != 2 or not _is_from_typing(b, function):
        return None
    b.visit(arguments[1])
    return annotation(b, arguments[0])


def _type_var(b: Builder, function: Node, arguments: list[Node]) -> int | None:
    if not arguments or not _is_from_typing(b, function):
        return None
    bounds = [
        annotation(b, part.child_by_field_name("value") if part.type == "keyword_argument" else part)
        for part in arguments[1:]
        if part.type != "keyword_argument" or b.text(part.child_by_field_name("name")) == "bound"
    ]
    return b.add(f.TypeParameter(b.text(arguments[0]).strip("'\""), b.either(bounds) if bounds else UNKNOWN))


SPECIAL_CALLS = {"super": _super, "type": _type, "cast": _cast, "TypeVar": _type_var}


@HANDLERS.on("string")
def _string(b: Builder, node: Node) -> int:
    b.strings.append(node)
    # Only one with a prefix can have holes.
    if b.source[node.start_byte] not in QUOTES:
        b.visit_children(node)
    return PRIMITIVE


@HANDLERS.on("interpolation")
def _interpolation(b: Builder, node: Node) -> int:
    value = b.visit_field(node, "expression")
    b.visit_field(node, "format_specifier")
    conversion = b.text(node.child_by_field_name("type_conversion"))
    special.operate(b, value, special.CONVERSIONS.get(conversion, special.FORMATTING), node)
    return PRIMITIVE


@HANDLERS.on("comparison_operator")
def _comparison(b: Builder, node: Node) -> int:
    left, operator = UNKNOWN, ""
    for part in node.children:
        if not part.is_named:
            operator = part.type
        elif part.type != "comment":
            right = b.visit(part)
            if operator in special.COMPARISONS:
                special.operate(b, left, special.COMPARISONS[operator], part)
            elif operator.endswith("in"):
                special.operate(b, right, special.CONTAINING, part)
            left = right
    return PRIMITIVE


@HANDLERS.on("unary_operator")
def _unary(b: Builder, node: Node) -> int:
    operand = b.visit_field(node, "argument")
    special.operate(b, operand, special.UNARY.get(b.text(node.child(0)), ""), node)
    return UNKNOWN


@HANDLERS.on("concatenated_string", "not_operator")
def _primitive(b: Builder, node: Node) -> int:
    b.visit_children(node)
    return PRIMITIVE


@HANDLERS.on("binary_operator")
def _binary(b: Builder, node: Node) -> int:
    left, right = b.visit_field(node, "left"), b.visit_field(node, "right")
    operator = b.text(node.child_by_field_name("operator"))
    if left == PRIMITIVE and operator == "%":
        return PRIMITIVE
    if name := special.ARITHMETIC.get(operator):
        special.operate(b, *((right, f"__r{name}__") if left == PRIMITIVE else (left, f"__{name}__")), node)
    return UNKNOWN


@HANDLERS.on("boolean_operator")
def _boolean(b: Builder, node: Node) -> int:
    left = node.child_by_field_name("left")
    first = b.visit(left)
    is_and = b.text(node.child_by_field_name("operator")) == "and"
    with b.branch():
        narrow_by(b, left, holds=is_and)
        second = b.visit_field(node, "right")
    return second if is_and else b.either([first, second])


@HANDLERS.on("conditional_expression")
def _conditional(b: Builder, node: Node) -> int:
    pieces = parts(node)
    if len(pieces) != 3:
        return b.visit_children(node)
    b.visit(pieces[1])
    with b.branch():
        narrow_by(b, pieces[1], holds=True)
        first = b.visit(pieces[0])
    with b.branch():
        narrow_by(b, pieces[1], holds=False)
        return b.either([first, b.visit(pieces[2])])


@HANDLERS.on("keyword_argument")
def _keyword(b: Builder, node: Node) -> int:
    return b.visit_field(node, "value")


@HANDLERS.on("await")
def _await(b: Builder, node: Node) -> int:
    return b.member(inner_value(b, node), f.AWAITED)


@HANDLERS.on("yield")
def _yield(b: Builder, node: Node) -> int:
    value = inner_value(b, node)
    delegates = any(child.type == "from" for child in node.children)
    b.frame.yields.append(special.iterate(b, value, node) if delegates else value)
    return UNKNOWN


@HANDLERS.on("named_expression")
def _walrus(b: Builder, node: Node) -> int:
    value = b.visit_field(node, "value")
    b.bind(b.text(node.child_by_field_name("name")), value, variable=True, scope=b.scope.function_scope())
    return value


@HANDLERS.on("subscript")
def _subscript(b: Builder, node: Node) -> int:
    owner = b.visit_field(node, "value")
    indexes = node.children_by_field_name("subscript")
    for index in indexes:
        b.visit(index)
    special.get_item(b, owner, node)
    if len(indexes) == 1 and indexes[0].type == "slice":
        return owner
    if len(indexes) == 1 and indexes[0].type == "integer" and len(digits := b.text(indexes[0])) == 1:
        return b.position(owner, int(digits))
    if owner != UNKNOWN and len(indexes) == 1 and (key := literal_name(b, indexes[0])) is not None:
        field = use_label(b, owner, b.text(key), key, f.REFERENCES, role=f.AS_TYPED_KEY)
        return b.fallback(field, b.member(owner, f.ITEM))
    return b.member(owner, f.ITEM)


def _items(b: Builder, node: Node, listed: list[Node]) -> list[int]:
    expected = b.member(b.expected(node), f.ELEMENT)
    return [
        b.member(b.visit(part), f.ELEMENT) if part.type == "list_splat" else b.visit_expecting(part, expected)
        for part in listed
    ]


@HANDLERS.on("list", "set")
def _list(b: Builder, node: Node) -> int:
    return b.builtin("list", any_item(b, _items(b, node, parts(node))))


@HANDLERS.on("tuple", "expression_list")
def _tuple(b: Builder, node: Node) -> int:
    items = _items(b, node, listed := parts(node))
    if len(items) > 2 * SAMPLED_ITEMS or "list_splat" in [part.type for part in listed]:
        return b.builtin("list", any_item(b, items))
    return b.add(f.TupleOf(tuple(items)))


@HANDLERS.on("pair")
def _pair(b: Builder, node: Node, expected: int = UNKNOWN) -> int:
    b.visit(key := node.child_by_field_name("key"))
    if expected != UNKNOWN and (name := literal_name(b, key)) is not None:
        field = use_label(b, expected, b.text(name), name, role=f.AS_TYPED_KEY)
        return b.visit_expecting(node.child_by_field_name("value"), field)
    return b.visit_field(node, "value")


@HANDLERS.on("dictionary")
def _dictionary(b: Builder, node: Node) -> int:
    expected = b.expected(node)
    values = [
        _pair(b, part, expected) if part.type == "pair" else b.member(b.visit(part), f.ITEM) for part in parts(node)
    ]
    return b.builtin("dict", UNKNOWN, any_item(b, values))


@HANDLERS.on("list_comprehension", "set_comprehension", "generator_expression", "dictionary_comprehension")
def _comprehension(b: Builder, node: Node) -> int:
    b.push_scope(BLOCK)
    body = node.child_by_field_name("body")
    for clause in parts(node):
        if clause.type == "for_in_clause":
            assign(b, clause.child_by_field_name("left"), special.iterate(b, b.visit_field(clause, "right"), clause))
        elif clause != body:
            b.visit(clause)
            narrow_by(b, first_part(clause), holds=True)
    element = b.visit(body)
    b.pop_scope()
    return b.builtin("dict", UNKNOWN, element) if node.type[0] == "d" else b.builtin("list", element)

"""Calls, pipes and captures. A function is told apart by its name and by how many arguments it takes."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.elixir.definitions import FORMS, attribute, quote
from graphkeep.languages.elixir.environment import (
    arguments_of,
    directive,
    environment,
    full_name,
    function_named,
    module_named,
)
from graphkeep.languages.elixir.structs import declare_fields, struct_in, use_field, visit_match, visit_pattern
from graphkeep.languages.facts import PRIMITIVE, UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, parts

HANDLERS = Handlers()
HANDLERS.constant(PRIMITIVE, "atom")

DIRECTIVES = ("alias", "import", "require", "use")
SPECIAL_FORMS = frozenset("case cond defoverridable for if raise receive super try unless var! with".split())
# A component's tag, or a call, in a HEEx template.
TEMPLATE_CALL = re.compile(
    r"<(?P<tag>(?:[A-Z][\w.]*)?\.[a-z_]\w*)|(?:\{|<%=?)\s*(?P<call>(?:[A-Z][\w.]*\.)?[a-z_]\w*[?!]?)\("
)


@HANDLERS.on("call")
def _call(b: Builder, node: Node, piped: int = 0) -> int:
    target, arguments = node.child_by_field_name("target"), arguments_of(node)
    name, block = b.text(target), child_of_type(node, "do_block")
    if name == "unquote" and (own := full_name(b, node)):
        return module_named(b, own)
    if name == "quote":
        quote(b, node)
    elif arguments and name in FORMS:
        FORMS[name](b, node, name, arguments)
    elif arguments and name in DIRECTIVES:
        directive(b, name, arguments)
    elif target is not None:
        arity = piped + len(arguments)
        if block is not None:
            arity += 1
        is_field = target.type == "dot" and child_of_type(node, "arguments") is None and not piped
        _use_function(b, target, arity, f.CALLS, may_be_field=is_field)
        declare_fields(b, name, arguments, block)
        values = [b.visit(argument) for argument in arguments]
        b.visit(block)
        _named_by_atom(b, name, arguments, values)
    return UNKNOWN


def _use_function(b: Builder, target: Node, arity: int, action: int, *, may_be_field: bool = False) -> None:
    right = target.child_by_field_name("right")
    if target.type == "identifier" and (name := b.text(target)) not in SPECIAL_FORMS:
        b.site(action, function_named(b, name, arity), target, name)
    elif target.type == "dot" and right is not None and right.type == "identifier":
        module, name = b.visit_field(target, "left"), b.text(right)
        if module != UNKNOWN or not may_be_field:
            b.site(action, function_named(b, name, arity, module), right, "." + name)
        else:
            use_field(b, struct_in(b, target.child_by_field_name("left")), right, name, f.REFERENCES)
    else:
        b.visit_children(target)


def _named_by_atom(b: Builder, callee: str, arguments: list[Node], values: list[int]) -> None:
    """`apply(Shop, :open, [])` and `plug :authenticate`."""
    kinds = [argument.type for argument in arguments]
    if callee == "apply" and kinds[1:] == ["atom", "list"]:
        name = b.text(arguments[1])[1:]
        b.site(f.CALLS, function_named(b, name, len(parts(arguments[2])), values[0]), arguments[1], "." + name)
    elif callee == "plug" and kinds[:1] == ["atom"]:
        b.site(f.REFERENCES, function_named(b, b.text(arguments[0])[1:], 2), arguments[0])


@HANDLERS.on("binary_operator")
def _binary(b: Builder, node: Node) -> int:
    left, right = node.child_by_field_name("left"), node.child_by_field_name("right")
    operator = b.text(node.child_by_field_name("operator"))
    if operator == "=":
        return visit_match(b, left, right)
    if operator == "<-":
        b.visit(right)
        visit_pattern(b, left)
        return UNKNOWN
    b.visit(left)
    if right is None or operator != "|>":
        b.visit(right)
    elif right.type == "call":
        _call(b, right, 1)
    else:
        _use_function(b, right, 1, f.CALLS)
    return UNKNOWN


@HANDLERS.on("unary_operator")
def _unary(b: Builder, node: Node) -> int:
    operator, operand = b.text(node.child_by_field_name("operator")), node.child_by_field_name("operand")
    if operator == "@":
        return attribute(b, node)
    if operator == "&" and operand is not None and b.text(operand.child_by_field_name("operator")) == "/":
        function, arity = operand.child_by_field_name("left"), b.text(operand.child_by_field_name("right"))
        if function is not None and arity.isdecimal() and child_of_type(function, "arguments") is None:
            _use_function(b, function.child_by_field_name("target") or function, min(int(arity), 255), f.REFERENCES)
            return UNKNOWN
    return b.visit_children(node)


@HANDLERS.on("sigil")
def _sigil(b: Builder, node: Node) -> int:
    text = b.text(node)
    for match in TEMPLATE_CALL.finditer(text) if text.startswith("~H") else ():
        written, _, name = (match["tag"] or match["call"]).rpartition(".")
        head, dot, rest = written.partition(".")
        module = module_named(b, environment(b).aliases.get(head, head) + dot + rest) if written else None
        site = b.site(f.CALLS, function_named(b, name, 1 if match["tag"] else None, module), node, "." + name)
        site.line += text.count("\n", 0, match.start())
        site.column = match.start() - text.rfind("\n", 0, match.start())
    return b.visit_children(node)

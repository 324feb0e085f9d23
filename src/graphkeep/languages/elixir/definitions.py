"""Modules, protocols, behaviours and functions. A symbol takes the last part of its module's name."""

import inspect
from collections.abc import Callable

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.elixir.environment import (
    DEFINES,
    OPENS,
    arguments_of,
    environment,
    full_name,
    function_named,
    holder,
    inject,
    nested,
    option,
    use_module,
)
from graphkeep.languages.elixir.structs import visit_pattern
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.syntax import child_of_type, comment_above, first_part, parts

# Each is given the call, the macro's name and its arguments.
Form = Callable[[Builder, Node, str, list[Node]], None]

CALLBACKS = "<callbacks>"
ABOVE_FUNCTIONS = ("@doc", "@spec", "@impl", "@deprecated")
TYPE_ATTRIBUTES = ("spec", "type", "typep", "opaque", "callback", "macrocallback")


def _text_of(b: Builder, attribute: Node) -> str:
    text = first_part(child_of_type(first_part(attribute) or attribute, "arguments"))
    return inspect.cleandoc("".join(b.text(p) for p in parts(text) if p.type == "quoted_content")).strip()


def _above(b: Builder, node: Node) -> tuple[Node, str]:
    first, doc = comment_above(b, node)
    while (previous := first.prev_named_sibling) is not None and b.text(previous).startswith(ABOVE_FUNCTIONS):
        first, doc = previous, _text_of(b, previous) if b.text(previous).startswith("@doc") else doc
    return first, doc


def _module(b: Builder, call: Node, macro: str, arguments: list[Node]) -> None:
    body = child_of_type(call, "do_block")
    name, full = _implementation_names(b, arguments) if macro == "defimpl" else _module_names(b, arguments[0])
    if not full:
        with nested(b) as inner:
            inner.name, inner.module, inner.target = "", None, b.anonymous(SymbolKind.MODULE)
            b.visit(body)
        return
    first, comment = comment_above(b, call)
    doc = next((_text_of(b, part) for part in parts(body) if b.text(part).startswith("@moduledoc")), comment)
    kind = SymbolKind.INTERFACE if macro == "defprotocol" else SymbolKind.MODULE
    definition = b.define(name, kind, call, body=body, first=first, doc=doc)
    places.publish(b, full.rpartition(".")[2], definition, full.rpartition(".")[0])
    with b.within(b.frame_of(definition, local=False)):
        if macro == "defimpl":
            definition.bases.append(b.add(f.InstanceOf(use_module(b, arguments[0], f.IMPLEMENTS))))
            b.visit(option(b, arguments, "for"))
        with nested(b) as inner:
            inner.name, inner.module, inner.target = full, definition, definition
            inner.quoted, inner.attributes = None, {}
            b.visit(body or option(b, arguments, "do"))


def _module_names(b: Builder, node: Node) -> tuple[str, str]:
    """The symbol's name and the module's full one. A module within another gets an alias there."""
    around, written, full = environment(b), b.text(node), full_name(b, node)
    if full and around.name and node.type == "alias":
        head = written.partition(".")[0]
        full, around.aliases[head] = f"{around.name}.{written}", f"{around.name}.{head}"
    return written.rpartition(".")[2], full


def _implementation_names(b: Builder, arguments: list[Node]) -> tuple[str, str]:
    """The same for `defimpl`, which is named after its protocol and the first type that it is for."""
    served = option(b, arguments, "for")
    targets = [full_name(b, t) for t in (parts(served) if served and served.type == "list" else [served]) if t]
    target = targets[0] if targets else environment(b).name
    name = f"{b.text(arguments[0]).rpartition('.')[2]}.{target.rpartition('.')[2]}".rstrip(".")
    return name, f"{full_name(b, arguments[0])}.{target}"


def _head_of(node: Node) -> Node:
    """Without its guard, or a callback's result."""
    while node.type == "binary_operator" and (operator := node.child_by_field_name("operator")) is not None:
        if operator.type not in ("when", "::"):
            break
        node = node.child_by_field_name("left") or operator
    return node


def _declare(b: Builder, node: Node, head: Node, body: Node | None, target: Definition | None) -> Definition | None:
    """The clauses of a function are one symbol. None if its name is computed."""
    at, parameters = head.child_by_field_name("target") or head, arguments_of(head)
    if at.type != "identifier" or b.text(at) == "unquote":
        return None
    name, (first, doc) = b.text(at), _above(b, node)
    signature, previous = b.add(f.Signature((UNKNOWN,) * len(parameters), UNKNOWN)), b.overloads_of(name)
    if previous and previous.signatures == [signature]:
        b.symbols[-1] = b.symbols[-1]._replace(end_line=node.end_point[0] + 1)
        return previous
    definition = b.open_overloads = b.define(name, SymbolKind.FUNCTION, node, body=body, first=first, doc=doc)
    # To the linker it is a static method, since a behaviour's callback can be overridden.
    definition.kind, definition.is_static = SymbolKind.METHOD, True
    definition.signatures.append(signature)
    definition.optional = sum(b.text(p.child_by_field_name("operator")) == "\\\\" for p in parameters)
    if target:
        b.add_member(target, name, b.defined(definition))
    return definition


def _function(b: Builder, call: Node, macro: str, arguments: list[Node]) -> None:
    head, block, around = _head_of(arguments[0]), child_of_type(call, "do_block"), environment(b)
    inline = arguments[1] if len(arguments) > 1 and macro != "defdelegate" else None
    end_of_head = block or (inline.prev_sibling if inline is not None else None)
    definition = _declare(b, call, head, end_of_head, around.target) or Definition("", SymbolKind.FUNCTION)
    definition.is_private = macro.endswith("p")
    with b.within(b.frame_of(definition, local=True)), nested(b) as inner:
        inner.function = b.text(head.child_by_field_name("target") or head)
        if inner.function == "__using__":
            _quoted_holders(b)
        guard = arguments[0].child_by_field_name("right") if head != arguments[0] else None
        for parameter in arguments_of(head):
            visit_pattern(b, parameter)
        for part in (guard, inline, block):
            b.visit(part)
        if macro == "defdelegate" and (to := option(b, arguments, "to")) is not None:
            name = b.text(option(b, arguments, "as"))[1:] or inner.function
            b.site(f.CALLS, function_named(b, name, len(arguments_of(head)), b.visit(to)), to, "." + name)


def _quoted_holders(b: Builder) -> tuple[Definition, Definition]:
    around = environment(b)
    module = around.module or b.anonymous(SymbolKind.MODULE)
    # Outside a function, it is the `using` block of an ExUnit case template.
    function = around.function or "__using__"
    return holder(b, module, DEFINES + function, SymbolKind.MODULE), holder(
        b, module, OPENS + function, SymbolKind.SCOPE
    )


def quote(b: Builder, call: Node) -> None:
    with nested(b) as inner:
        inner.target, inner.quoted = _quoted_holders(b)
        b.visit(child_of_type(call, "arguments"))
        b.visit(child_of_type(call, "do_block"))


def _unquote(b: Builder, call: Node, _macro: str, arguments: list[Node]) -> None:
    """Its argument runs in the module that quotes. A call there may give more quoted code."""
    around, callee = environment(b), arguments[0].child_by_field_name("target")
    is_statement = call.parent is not None and call.parent.type == "do_block"
    if around.quoted and around.module and is_statement and callee is not None and callee.type == "identifier":
        inject(b, b.defined(around.module), b.text(callee))
    with nested(b) as inner:
        inner.target, inner.quoted = around.module, None
        b.visit(arguments[0])


def attribute(b: Builder, node: Node) -> int:
    operand, around = node.child_by_field_name("operand"), environment(b)
    if operand is None or operand.type != "call":
        return around.attributes.get(b.text(operand), UNKNOWN)
    name, arguments = b.text(operand.child_by_field_name("target")), arguments_of(operand)
    if name == "behaviour" and arguments and around.target:
        behaviour = use_module(b, arguments[0], f.REFERENCES if around.quoted else f.IMPLEMENTS)
        around.target.bases.append(b.member(behaviour, CALLBACKS))
    elif name in TYPE_ATTRIBUTES:
        if name.endswith("callback") and arguments and around.module:
            _declare(b, node, _head_of(arguments[0]), None, holder(b, around.module, CALLBACKS, SymbolKind.INTERFACE))
        _mention_modules(b, operand)
    else:
        around.attributes[name] = b.either([b.visit(argument) for argument in arguments] or [UNKNOWN])
    return UNKNOWN


def _mention_modules(b: Builder, typed: Node) -> None:
    """A type looks like a call, and is none."""
    if typed.type == "alias":
        use_module(b, typed)
    for part in parts(typed):
        _mention_modules(b, part)


FORMS: dict[str, Form] = {
    **dict.fromkeys(["defmodule", "defprotocol", "defimpl"], _module),
    **dict.fromkeys(["def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate"], _function),
    **dict.fromkeys(["defn", "defnp"], _function),
    **dict.fromkeys(["unquote", "unquote_splicing"], _unquote),
}

"""A tRPC procedure knows the symbol that it is, and one that is written in its router becomes a symbol."""

from msgspec.structs import replace
from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.syntax import first_part
from graphkeep.languages.typescript.library_calls.parts import is_of, new_object, walk_call
from graphkeep.languages.typescript.names import declare

# The member of a procedure through which `frameworks/wiring/trpc.py` finds its symbol.
PROCEDURE = "<procedure>"


def procedure(b: Builder, call: Node) -> int | None:
    start = call
    while start.type in ("call_expression", "member_expression") and (inner := first_part(start)) is not None:
        if start.type == "member_expression" and b.text(start.child_by_field_name("property")) == "procedure":
            break
        start = inner
    name = _symbol_name(b, call) if b"procedure" in b.source[start.start_byte : start.end_byte].lower() else ""
    if not name:
        return None
    with b.within(replace(b.frame, source=name, prefix=name, holder=name)):
        value, _ = walk_call(b, call)
    symbol = b.twin(name, SymbolKind.FUNCTION)
    symbol.signatures.append(b.add(f.Signature((), b.add(f.Call(value)))))
    return new_object(b, {PROCEDURE: b.defined(symbol), f.CALL: b.defined(symbol)}, [value])[1]


def _symbol_name(b: Builder, call: Node) -> str:
    """The variable that holds it, or else a new symbol under the keys that lead to it. Empty if it has neither."""
    pair, keys = call.parent, []
    if pair is None or pair.type != "pair":
        return b.frame.holder if pair is not None and pair.type in ("variable_declarator", "export_statement") else ""
    above: Node | None = pair
    while above is not None and above.type in ("pair", "object", "arguments", "call_expression"):
        keys += [b.text(above.child_by_field_name("key")).strip("'\"")] if above.type == "pair" else []
        above = above.parent
    owner = b.frame.holder or b.frame.source
    if not owner or not all(key.replace("-", "_").isidentifier() for key in keys):
        return ""
    # Nothing imports it by its name.
    with b.within(replace(b.frame, prefix=".".join([owner, *keys[:0:-1]]), local=True)):
        return f.qualified_name(declare(b, keys[0], SymbolKind.METHOD, pair, call.child_by_field_name("arguments")).key)


def context(b: Builder, call: Node) -> int | None:
    """Its type argument is the context, or the function that makes it."""
    if not is_of(b, call, "@trpc/server"):
        return None
    value, _ = walk_call(b, call)
    made = b.nodes[value]
    if type(made) is not f.Call or not made.type_arguments:
        return value
    given = made.type_arguments[0]
    return b.add(f.Call(made.callee, (), (b.fallback(b.member(b.add(f.Call(given)), f.AWAITED), given),)))

"""Naming things in TypeScript and JavaScript: symbols, properties and the variables in patterns."""

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.scopes import Scope
from graphkeep.languages.syntax import comment_above, first_part, parts
from graphkeep.languages.typescript.jsdoc import Docs, reads_jsdoc
from graphkeep.languages.typescript.namesakes import distinct_name

STATEMENTS_AROUND = frozenset(
    {"export_statement", "ambient_declaration", "lexical_declaration", "variable_declaration", "expression_statement"}
)
FUNCTIONS = frozenset({"arrow_function", "function_expression", "generator_function"})
WRAPPERS = frozenset({"parenthesized_expression", "satisfies_expression", "as_expression", "non_null_expression"})


def declare(b: Builder, name: str, kind: SymbolKind, node: Node, body: Node | None) -> Definition:
    """Define a symbol with the comment above the whole statement that it is in."""
    statement = node
    while (parent := statement.parent) is not None and parent.type in STATEMENTS_AROUND:
        if statement.type == "variable_declarator" and statement != first_part(parent):
            break
        statement = parent
    first, doc = comment_above(b, statement)
    start = after_decorators(node)
    definition = b.define(distinct_name(b, name, node), kind, node, body=body, first=first, doc=doc, start=start)
    if "@" in doc and reads_jsdoc(b):
        b.state(Docs)[definition.key] = doc
    return definition


def after_decorators(node: Node) -> Node:
    """A decorator is part of the node, but neither the line nor the signature starts at it."""
    return next((child for child in node.children if child.type not in ("decorator", "comment")), node)


def property_name(b: Builder, node: Node | None) -> str:
    """Empty for a name that is computed, or that an id could not hold."""
    name = b.text(node)
    if node is not None and node.type == "string":
        b.strings.append(node)
        name = name[1:-1]
        return name if name.isprintable() and "." not in name and "::" not in name else ""
    if node is not None and node.type == "computed_property_name":
        b.visit_children(node)
        return name.replace("Symbol.", "@@")[1:-1] if name.startswith("[Symbol.") else ""
    return name


def constant_key(b: Builder, index: Node | None) -> str:
    """`[kOpen]` for a key that a name at the top of the file holds, as with symbols. Else empty."""
    name = b.text(index) if index is not None and index.type == "identifier" else ""
    return f"[{name}]" if name and b.scope.holder(name) is b.module else ""


def computed_label(b: Builder, key: Node | None) -> str:
    """`[ADD]` for the keys `[ADD]` and `[Types.ADD]`. Empty for any that is computed in another way."""
    names = b.text(first_part(key)).split(".") if key is not None and key.type == "computed_property_name" else [""]
    return f"[{names[-1]}]" if all(name.isidentifier() for name in names) else ""


def member_name(b: Builder, node: Node | None) -> str:
    is_computed = node is not None and node.type == "computed_property_name"
    return property_name(b, node) or (constant_key(b, first_part(node)) if is_computed else "")


def unwrapped(node: Node | None) -> Node | None:
    while node is not None and node.type in WRAPPERS:
        node = first_part(node)
    return node


def imported_from(b: Builder, name: str) -> str | None:
    """The specifier of the import that binds a name. Empty if nothing binds it so far, and None if other code does."""
    holder = b.scope.holder(name)
    bound = b.nodes[holder.reaching(name)[0].node] if holder else None
    if isinstance(bound, f.Member):
        bound = b.nodes[bound.owner]
    return "" if bound is None else bound.specifier if isinstance(bound, f.Imported) else None


def wrapped_by_react(b: Builder, value: Node | None, wrappers: tuple[str, ...]) -> Node | None:
    """The first argument of `memo(...)` and its like, which give back something that calls it."""
    call = unwrapped(value)
    if call is None or call.type != "call_expression":
        return None
    is_wrapper = b.text(call.child_by_field_name("function")).removeprefix("React.") in wrappers
    return first_part(call.child_by_field_name("arguments")) if is_wrapper else None


def bind_pattern(b: Builder, pattern: Node | None, value: int, scope: Scope, *, variable: bool = True) -> list[str]:
    """Bind the names in a parameter or declaration, and return them."""
    if pattern is None:
        return []
    match pattern.type:
        case "identifier" | "shorthand_property_identifier_pattern":
            b.bind(b.text(pattern), value, variable=variable, merges=scope is b.module, scope=scope)
            return [b.text(pattern)]
        case "assignment_pattern" | "object_assignment_pattern":
            value = b.either([value, b.visit_field(pattern, "right")])
            return bind_pattern(b, pattern.child_by_field_name("left"), value, scope, variable=variable)
        case "rest_pattern":
            return bind_pattern(b, first_part(pattern), value, scope)
        case "pair_pattern":
            return bind_pattern(b, pattern.child_by_field_name("value"), value, scope, variable=variable)
        case "object_pattern":
            return [
                name
                for part in parts(pattern)
                for name in bind_pattern(b, part, _property_of(b, value, part), scope, variable=variable)
            ]
        case "array_pattern":
            return _bind_array(b, pattern, value, scope)
    b.visit(pattern)
    return []


def _bind_array(b: Builder, pattern: Node, value: int, scope: Scope) -> list[str]:
    """The commas give the positions, since a pattern may have holes."""
    names, index = [], 0
    for part in pattern.children:
        if part.type == ",":
            index += 1
        elif part.is_named and not part.is_extra:
            names += bind_pattern(b, part, UNKNOWN if part.type == "rest_pattern" else b.position(value, index), scope)
    return names


def _property_of(b: Builder, owner: int, part: Node) -> int:
    if part.type == "rest_pattern":
        return owner
    key = part.child_by_field_name("key") or part.child_by_field_name("left") or part
    name = property_name(b, key)
    # Even of an unknown owner, so that a call of the variable keeps the member's name.
    node = b.add(f.Member(owner, name)) if name else UNKNOWN
    b.reads.append(node)
    if UNKNOWN not in (node, owner):
        b.site(f.BINDS if isinstance(b.nodes[owner], f.Imported) else f.REFERENCES, node, key)
    elif name:
        b.site(f.REFERENCES, node, key)
    return node

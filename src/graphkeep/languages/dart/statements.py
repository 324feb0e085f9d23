"""What declares a local variable in Dart, or narrows the type of one."""

from collections.abc import Sequence

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.dart.expressions import pieces, value_of
from graphkeep.languages.dart.types import declared_type
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, first_part, parts
from graphkeep.languages.typed import narrowing
from graphkeep.languages.typed.expressions import agreed, scope

HANDLERS = Handlers()

EXITS = (b"return", b"throw", b"continue", b"break", b"rethrow")


def after(node: Node, token: str, before: str = "") -> list[Node]:
    """The named children that follow a token, up to another."""
    start, end = child_of_type(node, token), child_of_type(node, before)
    limit = node.end_byte if end is None else end.start_byte
    return [part for part in parts(node) if start is not None and start.end_byte <= part.start_byte < limit]


def _before(node: Node, token: str) -> list[Node]:
    end = child_of_type(node, token)
    return [part for part in parts(node) if end is None or part.start_byte < end.start_byte]


@HANDLERS.on("for_statement", "for_element", "switch_statement_case")
def _scoped(b: Builder, node: Node) -> int:
    with scope(b):
        return pieces(b, node)


@HANDLERS.on("initialized_variable_definition")
def _variables(b: Builder, node: Node) -> int:
    declared = declared_type(b, _before(node, "="))
    others = [part for part in parts(node) if part.type == "initialized_identifier"]
    for holder in (node, *others):
        value = value_of(b, [part for part in after(holder, "=") if part not in others], declared or UNKNOWN)
        name = holder.child_by_field_name("name") or first_part(holder)
        b.bind(b.text(name), value if declared is None else declared, variable=True)
    return NOTHING


@HANDLERS.on("for_loop_parts")
def _loop(b: Builder, node: Node) -> int:
    if child_of_type(node, "in") is None:
        return pieces(b, node)
    header, element = _before(node, "in"), b.member(value_of(b, after(node, "in")), f.ELEMENT)
    declared = declared_type(b, header)
    _bind(b, header[-1:], element if declared is None else declared, declares=True)
    return NOTHING


@HANDLERS.on("pattern_variable_declaration")
def _destructuring(b: Builder, node: Node) -> int:
    _bind(b, _before(node, "=")[-1:], value_of(b, after(node, "=")), declares=True)
    return NOTHING


def _bind(b: Builder, patterns: Sequence[Node], value: int, *, declares: bool = False) -> None:
    """In a declaration, a bare name is a new variable. Elsewhere it is a constant."""
    for pattern in patterns:
        inner = parts(pattern)
        if pattern.type == "variable_pattern" or (declares and b.text(pattern).isidentifier()):
            declared = declared_type(b, inner)
            b.bind(b.text(inner[-1] if inner else pattern), value if declared is None else declared, variable=True)
        elif pattern.type == "object_pattern":
            _bind_fields(b, pattern, declared_type(b, inner) or UNKNOWN, declares=declares)
        elif pattern.type in ("record_pattern", "list_pattern"):
            for index, part in enumerate([part for part in inner if part.type.endswith("_pattern")]):
                is_positional = child_of_type(pattern, ":") is None
                _bind(b, [part], b.position(value, index) if is_positional else UNKNOWN, declares=declares)
        elif pattern.type.startswith("null_"):
            _bind(b, inner, value, declares=declares)
        else:
            b.visit(pattern)


def _bind_fields(b: Builder, pattern: Node, instance: int, *, declares: bool) -> None:
    label = None
    for part in parts(pattern):
        if part.type.endswith("_pattern"):
            held = places.use(b, label or _variable_in(part), f.REFERENCES, f.VALUES, owner=instance)
            _bind(b, [part], held, declares=declares)
        label = part if part.type == "identifier" else None


def _variable_in(pattern: Node) -> Node:
    """It names the field too, in `:var total`."""
    while inner := parts(pattern):
        pattern = inner[0] if pattern.type == "cast_pattern" else inner[-1]
    return pattern


@HANDLERS.on("variable_pattern", "object_pattern", "record_pattern", "list_pattern")
def _pattern(b: Builder, node: Node) -> int:
    _bind(b, [node], UNKNOWN)
    return NOTHING


@HANDLERS.on("switch_expression")
def _switch(b: Builder, node: Node) -> int:
    subject, values = node.child_by_field_name("condition"), []
    value, name = b.visit(subject), b.text(subject)[1:-1]
    for case in [part for part in parts(node) if part.type == "switch_expression_case"]:
        pattern, *rest = parts(case)
        tested = declared_type(b, parts(pattern)) if pattern.type == "object_pattern" else None
        with scope(b, narrowing.narrowed(b, name, value, tested) if tested else ()):
            _bind(b, [pattern], value)
            values.append(value_of(b, rest, b.expected(node)))
    return agreed(b, values)


@HANDLERS.on("if_statement")
def _if(b: Builder, node: Node) -> int:
    then, otherwise = node.child_by_field_name("consequence"), node.child_by_field_name("alternative")
    header = after(node, "(", ")")
    if child_of_type(node, "case") is not None:
        matched = after(node, "case", ")")
        value = value_of(b, after(node, "(", "case"))
        with scope(b):
            _bind(b, matched[:1], value)
            value_of(b, matched[1:])
            b.visit(then)
        return b.visit(otherwise)
    value_of(b, header)
    last = (parts(then) or [then])[-1] if then is not None and then.type == "block" else then
    leaves = last is not None and b.source.startswith(EXITS, last.start_byte)
    return narrowing.branches(b, next(iter(header), None), then, otherwise, leaves=leaves)


@HANDLERS.on("try_statement")
def _try(b: Builder, node: Node) -> int:
    clause: list[Node] = []
    for part in parts(node):
        clause.append(part)
        if part.type in ("block", "finally_clause"):
            caught = [name for c in clause if c.type == "catch_clause" for name in parts(first_part(c))]
            declared = declared_type(b, clause) or UNKNOWN
            with scope(b, [(b.text(name), UNKNOWN if index else declared) for index, name in enumerate(caught)]):
                b.visit(part)
            clause = []
    return NOTHING

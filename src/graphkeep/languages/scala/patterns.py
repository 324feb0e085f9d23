"""Patterns, and the `match` and `for` expressions that bind names through them."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.scala.types import named_type
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed import expressions as typed

HANDLERS = Handlers()

# What each of these finds in the value that it is matched against.
EXTRACTORS = {"Some": f.ELEMENT, "Success": f.ELEMENT, "Right": f.ELEMENT, "Left": f.KEY}


def match(b: Builder, pattern: Node | None, value: int) -> int:
    """Bind the pattern's names. Gives what it shows the value to be."""
    if pattern is None:
        return value
    pieces, named = parts(pattern), pattern.child_by_field_name("type")
    if pattern.type == "identifier" and b.text(pattern)[:1].islower():
        b.bind(b.text(pattern), value, variable=True)
    elif pattern.type == "typed_pattern":
        return match(b, pieces[0], b.visit(named))
    elif pattern.type == "capture_pattern":
        return match(b, pieces[0], match(b, pieces[-1], value))
    elif pattern.type == "case_class_pattern" and named is not None:
        return _extracted(b, named, pieces[1:], value)
    elif pattern.type == "infix_pattern" and len(pieces) == 3 and b.text(pieces[1]) in ("::", "+:"):
        match(b, pieces[0], b.member(value, f.ELEMENT))
        match(b, pieces[2], value)
    elif pattern.type.endswith(("_pattern", "identifiers")):
        for index, piece in enumerate(pieces):
            match(b, piece, b.position(value, index) if pattern.type == "tuple_pattern" else UNKNOWN)
    else:
        b.visit(pattern)
    return value


def _extracted(b: Builder, extractor: Node, patterns: list[Node], value: int) -> int:
    made, held = named_type(b, extractor), EXTRACTORS.get(b.text(extractor))
    for index, pattern in enumerate(patterns):
        match(b, pattern, b.member(value, held) if held else b.position(made, index))
    return value if held else made


def _cases(b: Builder, block: Node | None, value: int) -> int:
    results = []
    for clause in [part for part in parts(block) if part.type == "case_clause"]:
        pattern = clause.child_by_field_name("pattern")
        with typed.scope(b):
            match(b, pattern, value)
            results.append([NOTHING, *[b.visit(part) for part in parts(clause) if part != pattern]][-1])
    return typed.agreed(b, results)


@HANDLERS.on("match_expression")
def _match(b: Builder, node: Node) -> int:
    return _cases(b, node.child_by_field_name("body"), b.visit_field(node, "value"))


@HANDLERS.on("case_block", "indented_cases")
def _partial_function(b: Builder, node: Node) -> int:
    given = b.parameter_of(b.expected(node), 0)
    return b.add(f.Signature((given,), _cases(b, node, given)))


@HANDLERS.on("catch_clause")
def _catch(b: Builder, node: Node) -> int:
    return _cases(b, node, UNKNOWN) if node.child_by_field_name("pattern") else b.visit_children(node)


@HANDLERS.on("for_expression")
def _for(b: Builder, node: Node) -> int:
    """A generator gives what its `map` would hand to a function."""
    any_function, mappers = (b.add(f.Signature((UNKNOWN,), UNKNOWN)),), []
    with typed.scope(b):
        for enumerator in parts(child_of_type(node, "enumerators")):
            pattern, *rest = parts(enumerator) or [enumerator]
            value = b.visit(rest[0]) if rest else UNKNOWN
            if child_of_type(enumerator, "<-") is not None:
                mappers.append(places.look_up(b, "map", f.FUNCTIONS, owner=value, arguments=any_function))
                handed = b.parameter_of(b.parameter_of(mappers[-1], 0), 0)
                value = b.fallback(b.member(value, f.ELEMENT), handed)
            match(b, pattern, value)
            for guard in rest[1:]:
                b.visit(guard)
        yielded = b.add(f.Signature((UNKNOWN,), b.visit_field(node, "body")))
    return b.add(f.Call(mappers[0], (yielded,))) if mappers and child_of_type(node, "yield") else NOTHING

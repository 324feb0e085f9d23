"""Ruby's control flow: which assignments and type tests reach a use, and what value a body ends with."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import NOTHING, UNKNOWN
from graphkeep.languages.ruby.expressions import assign
from graphkeep.languages.ruby.narrowing import narrow, narrow_by
from graphkeep.languages.syntax import Handlers, first_part, parts

HANDLERS = Handlers()


@HANDLERS.on("body_statement", "begin")
def _body(b: Builder, node: Node) -> int:
    results, rescued = NOTHING, []
    for statement in parts(node):
        value = b.visit(statement)
        if statement.type == "rescue":
            rescued.append(value)
        elif statement.type not in ("ensure", "heredoc_body"):
            results = value
    return b.either([results, *rescued])


@HANDLERS.on("if", "elsif", "unless", "conditional", "if_modifier", "unless_modifier")
def _conditional(b: Builder, node: Node) -> int:
    test = node.child_by_field_name("condition")
    b.visit(test)
    sides = [node.child_by_field_name("consequence") or node.child_by_field_name("body")]
    results = []
    for side in [*sides, node.child_by_field_name("alternative")]:
        with b.branch():
            holds = (side in sides) != node.type.startswith("unless")
            narrow_by(b, test if holds else None)
            results.append(NOTHING if side is None else b.visit(side))
    return b.either(results)


@HANDLERS.on("case", "case_match")
def _case(b: Builder, node: Node) -> int:
    tested, results = node.child_by_field_name("value"), []
    b.visit(tested)
    for clause in (part for part in parts(node) if part != tested):
        with b.branch():
            patterns = clause.children_by_field_name("pattern")
            for pattern in patterns:
                _bind_pattern(b, pattern, UNKNOWN)
            narrow(b, tested, [pattern for pattern in patterns if pattern.is_named])
            b.visit_field(clause, "guard")
            results.append(b.visit(clause.child_by_field_name("body") if patterns else clause))
    return b.either(results)


@HANDLERS.on("match_pattern", "test_pattern")
def _match(b: Builder, node: Node) -> int:
    _bind_pattern(b, node.child_by_field_name("pattern"), b.visit_field(node, "value"))
    return UNKNOWN


def _bind_pattern(b: Builder, pattern: Node | None, value: int) -> None:
    if pattern is None:
        return
    if pattern.type == "identifier":
        assign(b, pattern, value)
    elif pattern.type == "keyword_pattern" and pattern.child_by_field_name("value") is None:
        b.bind(b.text(first_part(pattern)), UNKNOWN, variable=True)
    elif pattern.type.endswith(("_pattern", "_parameter")) and "reference" not in pattern.type:
        for part in parts(pattern):
            _bind_pattern(b, part, UNKNOWN)
    else:
        b.visit(pattern)


@HANDLERS.on("while", "until", "while_modifier", "until_modifier", "rescue_modifier")
def _optional(b: Builder, node: Node) -> int:
    b.visit_field(node, "condition")
    with b.branch():
        b.visit_field(node, "body")
        b.visit_field(node, "handler")
    return UNKNOWN


@HANDLERS.on("for")
def _for(b: Builder, node: Node) -> int:
    b.visit_field(node, "value")
    with b.branch():
        assign(b, node.child_by_field_name("pattern"), UNKNOWN)
        b.visit_field(node, "body")
    return UNKNOWN


@HANDLERS.on("rescue")
def _rescue(b: Builder, node: Node) -> int:
    caught = [b.add(f.InstanceOf(b.visit(named))) for named in parts(node.child_by_field_name("exceptions"))]
    with b.branch():
        assign(b, first_part(node.child_by_field_name("variable")), b.either(caught or [UNKNOWN]))
        body = node.child_by_field_name("body")
        return NOTHING if body is None else b.visit(body)


@HANDLERS.on("return")
def _return(b: Builder, node: Node) -> int:
    values = [b.visit(value) for value in parts(first_part(node))]
    b.frame.returns += values if len(values) < 2 else [UNKNOWN]
    return NOTHING


@HANDLERS.on("yield")
def _yield(b: Builder, node: Node) -> int:
    given = tuple([b.visit(value) for value in parts(first_part(node))])
    b.frame.yields.append(b.add(f.Signature(given, UNKNOWN)))
    return UNKNOWN

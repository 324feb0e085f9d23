"""Valid Kotlin that the grammar rejects or misreads, respelled at the same positions."""

import re

from tree_sitter import Language, Node, Parser

from graphkeep.languages.syntax import child_of_type

# `class A` with `private constructor(` on the next line.
LATE_CONSTRUCTOR = re.compile(
    rb"(\bclass \w+(?:<[^\n{(]*>)?)(\n(?:\s*(?:@\w+|private|internal|public|protected))*\s*constructor\()"
)
# A body that ends on the line of its last member. A string's template is matched only to be left alone.
UNENDED_BODY = re.compile(rb"(\$\{[^\n]*?\})|(?<=[\w)}\"'?!>\]])(?<!->) \}")
# A guard in a branch of `when`, which is read as one more condition.
GUARD = re.compile(rb"^([ \t]*(?:!?is [\w.<>*?, ]+?|[\w.]+)(?<!else)(?<!return) )if(?= [^\n]*->)", re.MULTILINE)
# Context parameters, and the dollars that say how a string marks its templates.
UNKNOWN_PREFIX = re.compile(rb'^[ \t]*context\(\w+: [^\n()]*\)|(?<=[\s(])\$\$+(?=")', re.MULTILINE)
# A call of `get` after a variable, which is read as its getter. Only comments stand between the two statements.
CALL_OF_GET = re.compile(
    rb"(?m)^([ \t]*+(?:[^\s/*][^\n]*)?[\w)}\]\"!]\r?\n(?:[ \t]*+(?:[/*][^\n]*+|\r)?\n){0,40}[ \t]*)[ \t]"
    rb"(?=get ?(?:\((?!\))|[{<]))"
)
BODY_START = b"class A{"


def repaired(code: bytes, root: Node) -> bytes:
    if not root.has_error:
        return code
    code = UNKNOWN_PREFIX.sub(lambda found: b" " * len(found[0]), GUARD.sub(rb"\1, ", code))
    code = CALL_OF_GET.sub(rb"\1;", LATE_CONSTRUCTOR.sub(_joined, code))
    return UNENDED_BODY.sub(lambda found: found[1] or b";}", code)


def _joined(match: re.Match[bytes]) -> bytes:
    return match[1] + b"(" + re.sub(rb"\S", b" ", match[2])[:-1]


def with_annotated_declarations(nodes: list[Node], code: bytes, grammar: Language) -> list[Node]:
    """`@Preview private fun card() {}` may be taken for an infix call, but not in a class, which holds no calls."""
    found: list[Node] = []
    run: list[Node] = []
    for node in nodes:
        run.append(node)
        # Comments and a stray annotation belong to what follows them.
        if not (node.is_extra or node.type == "annotated_expression") or node == nodes[-1]:
            is_misread = any(each.type == "annotated_expression" for each in run)
            found += (is_misread and _as_members(run, code, grammar)) or run
            run = []
    return found


def _as_members(run: list[Node], code: bytes, grammar: Language) -> list[Node]:
    start, (row, column) = run[0].start_byte, run[0].start_point
    before = BODY_START.ljust(start - row - column) + b"\n" * row + b" " * column
    root = Parser(grammar).parse(before + code[start : run[-1].end_byte] + b"\n}").root_node
    body = child_of_type(root.children[0], "class_body") if len(before) == start and not root.has_error else None
    return body.named_children if body else []

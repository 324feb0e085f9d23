"""The process that parses for an edit. It speaks as the one that parses for the graph does, and is as free to crash."""

import re
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

import msgspec
from tree_sitter import Node

from graphkeep.edit.mentions import NAMES_FILE, Traced, occurrences
from graphkeep.edit.tracer import Tracer
from graphkeep.index.worker import serve_facts
from graphkeep.languages.extract import extract
from graphkeep.languages.mention import CODE, COMMENT, STRING, Mention
from graphkeep.languages.spelling import spelling_of

TEXT_MARKS = ("string", "heredoc", "nowdoc", "regex", "jsx_text", "text_block", "quoted_content", "sigil", "charlist")
DOC_TYPE_LEAD = re.compile(
    rb"@(?:param|returns?|type|typedef|this|var|throws|property(?:-\w+)?|mixin|extends|implements|class|field|link|see|import)"
    rb"(?: \w+:?)?? *[{\[]?(?:[\w?|<\[\](),]|import\([^()]*\)\.|(?<=[,|]) )*(?<![\w$])$"
)

# A name that is being followed is a subclass of `str`.
_encode = msgspec.msgpack.Encoder(enc_hook=str).encode


def trace_file(root: Path, path: str, text: str) -> bytes:
    return _encode(_trace(path, text, (root.parent / NAMES_FILE).read_text("utf-8").split()))


def _trace(path: str, text: str, names: list[str]) -> Traced:
    starts = [0, *accumulate(len(line) + 1 for line in text.encode().split(b"\n"))]
    mentions = {starts[o.line - 1] + o.column: Mention(o.name, o.line, o.column) for o in occurrences(text, names)}
    tracers: list[Tracer] = []

    def new_tracer(*arguments: Any) -> Tracer:
        tracers.append(Tracer(mentions, *arguments))
        return tracers[0]

    root = extract(path, text, new_tracer).root
    tracer = tracers[0]
    nodes = {
        at: root.named_descendant_for_byte_range(at, at + len(m.name.encode())) or root for at, m in mentions.items()
    }
    for offset, mention in mentions.items():
        mention.in_markup = nodes[offset].start_byte != offset
        _place(mention, tracer.read_at.get(offset, nodes[offset]), tracer.source[offset - mention.column : offset])
    tracer.settle(nodes)
    errors = [*_error_lines(root), *filter(None, [spelling_of(path).rejected_line(text)])]
    literal_lines = [] if names else sorted(set(_literal_lines(root)))
    comments = {} if names else dict(_comments(root))
    return Traced(list(mentions.values()), tracer.extents, literal_lines, comments, errors, _encode(tracer.facts))


def _is_text(node: Node) -> bool:
    return node.is_named and any(mark in node.type for mark in TEXT_MARKS)


def _place(mention: Mention, node: Node, lead: bytes) -> None:
    is_remark = "comment" in node.type or (node.parent is not None and "comment" in node.parent.type)
    if is_remark or (_is_text(node) and node.parent is not None and _is_docstring(node.parent)):
        mention.place = COMMENT
    else:
        mention.place = STRING if _is_text(node) else CODE
    mention.is_doc_type = is_remark and DOC_TYPE_LEAD.search(lead) is not None
    mention.syntax = _syntax_of(node)
    longer = (node.text or b"").decode(errors="replace")
    # `$cart` and `empty?` are names of their own.
    if "identifier" in node.type and not node.child_count and longer.strip("`") != mention.name and not mention.nodes:
        mention.is_local = not mention.declares


def _syntax_of(node: Node) -> str:
    parent = node.parent
    if parent is None or not node.is_named:
        return ""
    is_alone = parent.type == "pair" and parent.named_child_count == 1
    field = "alone" if is_alone else parent.field_name_for_named_child(parent.named_children.index(node))
    return f"{parent.type}.{field or ''} {node.type}"


def _is_docstring(string: Node) -> bool:
    return _is_text(string) and string.parent is not None and string.parent.type == "expression_statement"


def _error_lines(node: Node) -> Iterator[int]:
    if node.is_error or node.is_missing:
        yield node.start_point[0] + 1
    elif node.has_error:
        below = [line for child in node.children for line in _error_lines(child)]
        yield from below or [node.start_point[0] + 1]


def _comments(root: Node) -> Iterator[tuple[int, int]]:
    waiting = [root]
    while waiting:
        node = waiting.pop()
        if "comment" in node.type:
            yield node.start_byte, node.end_byte
        else:
            waiting += node.children


def _literal_lines(node: Node) -> Iterator[int]:
    (first, _), (last, end) = node.start_point, node.end_point
    if _is_text(node) and "concatenated" not in node.type:
        yield from () if _is_docstring(node) else range(first + 2, last + 1 + (end > 0))
    elif last > first:
        yield from (line for child in node.children for line in _literal_lines(child))


if __name__ == "__main__":
    serve_facts(trace_file)

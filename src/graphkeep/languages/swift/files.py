"""One file from end to end, without the little that the grammar cannot read."""

import re

from tree_sitter import Language as Grammar
from tree_sitter import Node

from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.language import Embedded
from graphkeep.languages.native import OBJC_NAMESPACE, PROTOCOLS, SWIFT_NAMESPACE

# Every branch of a conditional is read.
UNREAD = re.compile(
    rb"^[ \t]*#(?:if|elseif|else|endif|error|warning)\b.*|\bnonisolated\(\w+\)|\bsending(?= [\w(\[@])", re.MULTILINE
)
EMPTY_ARGUMENT = re.compile(rb"(?:(?<=\w\()|(?<=value: )|(?<=returning: ))\(\)(?=[,)])")


def read(source: bytes) -> Embedded:
    code = UNREAD.sub(lambda match: b" " * len(match[0]), source)
    return Embedded(EMPTY_ARGUMENT.sub(b"[]", code), "swift", _walk)


def _walk(b: Builder, nodes: list[Node], _grammar: Grammar) -> None:
    roots = [places.namespace(b, name) for name in (SWIFT_NAMESPACE, OBJC_NAMESPACE, PROTOCOLS)]
    places.open_level(b, *roots, namespace=SWIFT_NAMESPACE)
    for node in nodes:
        b.visit(node)
    b.finish()

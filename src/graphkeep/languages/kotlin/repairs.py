"""Valid Kotlin that the grammar rejects, respelled at the same positions."""

import re

from tree_sitter import Node

# `class A` with `private constructor(` on the next line.
LATE_CONSTRUCTOR = re.compile(
    rb"(\bclass \w+(?:<[^\n{(]*>)?)(\n(?:\s*(?:@\w+|private|internal|public|protected))*\s*constructor\()"
)
# A body that ends on the line of its last member. A string's template is matched only to be left alone.
UNENDED_BODY = re.compile(rb"(\$\{[^\n]*?\})|(?<=[\w)}\"'?!>\]])(?<!->) \}")


def repaired(code: bytes, root: Node) -> bytes:
    if not root.has_error:
        return code
    code = LATE_CONSTRUCTOR.sub(_joined, code)
    return UNENDED_BODY.sub(lambda found: found[1] or b";}", code)


def _joined(match: re.Match[bytes]) -> bytes:
    return match[1] + b"(" + re.sub(rb"\S", b" ", match[2])[:-1]

"""Valid Kotlin that the grammar rejects, respelled at the same positions."""

import re

from tree_sitter import Node

# `class A` with `private constructor(` on the next line.
LATE_CONSTRUCTOR = re.compile(
    rb"(\bclass \w+(?:<[^\n{(]*>)?)(\n(?:\s*(?:@\w+|private|internal|public|protected))*\s*constructor\()"
)
# The last member of a body that ends on its line.
UNENDED_MEMBER = re.compile(rb"\{[^\n]*\b(?:fun|val|var) [^\n]*")
SPACED_BRACE = re.compile(rb"(?<=[\w)}\"?>\]]) \}")


def repaired(code: bytes, root: Node) -> bytes:
    if not root.has_error:
        return code
    code = LATE_CONSTRUCTOR.sub(_joined, code)
    return UNENDED_MEMBER.sub(lambda line: SPACED_BRACE.sub(b";}", line[0]), code)


def _joined(match: re.Match[bytes]) -> bytes:
    return match[1] + b"(" + re.sub(rb"\S", b" ", match[2])[:-1]

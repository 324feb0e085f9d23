"""Valid Java that the grammar rejects, respelled at the same positions."""

import re

from tree_sitter import Node

# The annotations in `Object @Nullable ... parts`.
BEFORE_DOTS = re.compile(rb"(?:@\w++(?>\.\w++)*+(?:\([^()]*+\))?\s*+){1,8}(?=\.\.\.)")


def repaired(code: bytes, root: Node) -> bytes:
    return BEFORE_DOTS.sub(lambda found: re.sub(rb"\S", b" ", found[0]), code) if root.has_error else code

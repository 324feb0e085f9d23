"""Valid TypeScript that the grammar rejects, rewritten in place into what it accepts."""

import re

from tree_sitter import Node

# Without a semicolon before it, a generic call signature reads as type arguments of the line above.
GENERIC_CALL_SIGNATURE = re.compile(
    rb"""^([ \t]*+(?![/*]).*[\w>\])}'"]\r?\n(?:[ \t]*+(?:(?://|/?\*).*|\r)?\n)*+[ \t]*)[ \t](?=<(?:\r?$|.*>\())""",
    re.MULTILINE,
)
TYPE_WILDCARD = re.compile(rb"^export type \*", re.MULTILINE)


def mend(code: bytes, root: Node) -> bytes:
    if not root.has_error:
        return code
    # Twice, since a signature on one line both ends a match and starts the next.
    for _ in range(2):
        code = GENERIC_CALL_SIGNATURE.sub(rb"\1;", code)
    return TYPE_WILDCARD.sub(b"export      *", code)

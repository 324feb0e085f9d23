"""Valid TypeScript that the grammar rejects, rewritten in place into what it accepts."""

import re

from tree_sitter import Node

# Without a semicolon before it, a generic call signature reads as type arguments of the line above.
GENERIC_CALL_SIGNATURE = re.compile(
    rb"""^([ \t]*+(?![/*]).*[\w>\])}'"]\r?\n(?>[ \t]*+(?:(?://|/?\*).*|\r)?\n)*+[ \t]*)[ \t](?=<(?:\r?$|.*>\())""",
    re.MULTILINE,
)
TYPE_WILDCARD = re.compile(rb"^export type \*", re.MULTILINE)
# `await importOriginal<typeof import("./module")>()`, as Vitest has it.
MODULE_TYPE_ARGUMENT = re.compile(rb"""(?<=<)typeof import\(['"][^'"\n]*['"]\)(?=>\()""")
# An ampersand that starts no entity, in the text between two tags.
TEXT_WITH_AMPERSAND = re.compile(rb"(?<=[\w\"}/]>)[^<>{}()=;]*&[^<>{}()=;]*(?=</)")


def mend(code: bytes, root: Node) -> bytes:
    if not root.has_error:
        return code
    # Twice, since a signature on one line both ends a match and starts the next.
    for _ in range(2):
        code = GENERIC_CALL_SIGNATURE.sub(rb"\1;", code)
    code = MODULE_TYPE_ARGUMENT.sub(lambda found: b"unknown".ljust(len(found[0])), code)
    code = TEXT_WITH_AMPERSAND.sub(lambda found: found[0].replace(b"&", b" "), code)
    return TYPE_WILDCARD.sub(b"export      *", code)

"""Single tokens: escapes in a string, the classes of a regular expression, and names that KGLite reserves."""

import re

from graphkeep.cypher.tokens import QueryTokens

# Before any other character, Cypher keeps the backslash and KGLite drops it.
ESCAPED = "tnru'\"\\"
BY_NUMBER = {"b": r"\u0008", "f": r"\u000C"}
# They hold only ASCII in Cypher, and all of Unicode in KGLite.
CLASSES = {
    "w": "[[:word:]]",
    "W": "[[:^word:]]",
    "d": "[[:digit:]]",
    "D": "[[:^digit:]]",
    "s": "[[:space:]]",
    "S": "[[:^space:]]",
}
# Cypher has no use for these words, so each is a name.
RESERVED = ("EXCEPT", "EXPLAIN", "HAVING", "INTERSECT", "NULLS", "OVER", "PARTITION", "PROFILE", "YIELD")
ESCAPE = re.compile(r"\\(.)", re.DOTALL)
# As a string spells an escape of the expression: the backslash is doubled.
REGEX_ESCAPE = re.compile(r"\\\\(\\\\|.)", re.DOTALL)


def with_plain_spelling(query: QueryTokens) -> str:
    texts = query.texts()
    for at, token in enumerate(query.all):
        if token["text"]:
            texts[at] = ESCAPE.sub(_escape, token[0])
            if query.word(at - 1) == "~":
                texts[at] = REGEX_ESCAPE.sub(lambda found: CLASSES.get(found[1], found[0]), texts[at])
        elif query.word(at) in RESERVED and query.word(at - 1) != "$":
            texts[at] = f"`{token[0]}`"
    return query.with_tokens(texts)


def _escape(found: re.Match[str]) -> str:
    return found[0] if found[1] in ESCAPED else BY_NUMBER.get(found[1], f"\\{found[0]}")

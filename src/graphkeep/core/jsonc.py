"""JSON as editors let people write it: with a byte order mark, comments and trailing commas."""

import re
from functools import lru_cache

STRING = r'"(?:\\.|[^"\\\n])*"'
STRING_OR_COMMENT = rf"{STRING}|(//[^\r\n]*|/\*[\s\S]*?\*/)"
STRING_OR_TRAILING_COMMA = rf"{STRING}|(,)(?=\s*[\]}}])"


# One edit asks about the same text many times.
@lru_cache(maxsize=8)
def _blanked(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda match: re.sub(r"[^\r\n]", " ", match[0]) if match[1] else match[0], text)


def without_comments(text: str) -> str:
    """Spaces take their place, so that all else keeps its position."""
    return _blanked(STRING_OR_COMMENT, " " + text[1:] if text.startswith("\ufeff") else text)


def as_strict_json(text: str) -> str:
    return _blanked(STRING_OR_TRAILING_COMMA, without_comments(text))

"""Parts of a project that repeat one another on purpose, since each must be free to change alone."""

import re

VERSION = re.compile(r"(?i)(?:api)?_?v\d+(?:[._]\d+|(?:alpha|beta)\d*)*")
# Each folder in one of these is chosen instead of the others.
ALTERNATIVES = re.compile(r"(?i)themes|skins|starters|scaffolds|boilerplates")


def are_editions(one: str, other: str) -> bool:
    """Whether two paths part into two versions of an API, or into two themes."""
    above = ""
    for first, second in zip(one.split("/")[:-1], other.split("/")[:-1], strict=False):
        if first != second:
            return bool(ALTERNATIVES.fullmatch(above) or (VERSION.fullmatch(first) and VERSION.fullmatch(second)))
        above = first
    return False

"""Adding whole lines to the end of a text, and taking them out again."""

import re

from graphkeep.agents.install.syntax import newline_of

LAST_NEWLINE = re.compile(r"\r?\n\Z")


def appended(text: str, lines: str, *, gap: bool) -> str:
    """A text that ends without a newline still does, which is how `removed` knows to restore that."""
    newline = newline_of(text)
    added = lines.replace("\n", newline)
    if not text.removeprefix("\ufeff"):
        return text + added + newline
    blank_line = newline if gap else ""
    return text + blank_line + (added + newline if text.endswith("\n") else newline + added)


def removed(text: str, start: int, end: int, *, gap: bool) -> str:
    """Without the lines that run from `start` to just before the newline at `end`."""
    before, after = text[:start], text[end:]
    if gap and (not after or re.search(r"(?:\A\ufeff?|\n)\r?\n\Z", before)):
        before = LAST_NEWLINE.sub("", before)
    if not after:
        return LAST_NEWLINE.sub("", before)
    return before + re.sub(r"\A\r?\n", "", after)

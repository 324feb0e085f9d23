"""Adding whole lines to the end of a text, and taking them out again."""

import re

from graphkeep.agents.install.syntax import newline_of


def appended(text: str, lines: str, *, gap: bool) -> str:
    """A text that ends without a newline still does, which is how `removed` knows to restore that."""
    newline = newline_of(text)
    added = lines.replace("\n", newline)
    if not text.removeprefix("\ufeff"):
        return text + added + newline
    return text + newline * gap + (added + newline if text.endswith("\n") else newline + added)


def removed(text: str, start: int, end: int, *, gap: bool) -> str:
    """Without the lines that run from `start` to just before the newline at `end`."""
    before, after = text[:start], text[end:]
    for _ in range(gap + (not after)):
        if not after or re.search(r"(?:\A\ufeff?|\n)\r?\n\Z", before):
            before = re.sub(r"\r?\n\Z", "", before)
    return before + re.sub(r"\A\r?\n", "", after)

"""Which readers a file shows a sign of.

To search the text for each of a hundred patterns costs as much as to parse it. So a pattern is tried, and compiled,
only if the first word that it spells is part of one of the file's words, which without repeats are few.
"""

import re
from collections import defaultdict
from functools import cache

from graphkeep import languages
from graphkeep.frameworks.table import TABLE
from graphkeep.languages.names import Family
from graphkeep.worktree.sources import is_test

_PLAIN_START = re.compile(r"(?:[^\\.^$*+?{}\[\]|()]|\\\W)*(?![*?{])")
_WORD = re.compile(r"\w+", re.ASCII)
_ONLY_WORDS = bytes(code if _WORD.match(chr(code)) else ord(" ") for code in range(256))
_compiled = cache(re.compile)


def readers_for(path: str, text: str) -> list[str]:
    """Their modules, in the order of the table."""
    family, in_test = languages.family_of(path), is_test(path)
    words = b" ".join(set(text.encode().translate(_ONLY_WORDS).split())).decode()
    in_text, in_path = _signs(family, in_test)
    shown = {row for sign, row in in_path if _compiled(sign).search("/" + path)}
    for word, sign, rows in in_text:
        if word in words and not rows <= shown and _compiled(sign).search(text):
            shown |= rows
    return list(dict.fromkeys(TABLE[row].module for row in sorted(shown)))


def needed_word(sign: str) -> str:
    """The longest word in the plain text that a sign starts with. Every match has it, and it may be empty."""
    start = _PLAIN_START.match(sign)
    return max(_WORD.findall(start[0] if start else ""), key=len, default="")


@cache
def _signs(family: Family, in_test: bool) -> tuple[list[tuple[str, str, set[int]]], list[tuple[str, int]]]:
    """Those of the text, each with its word and its rows in the table, and those of the path."""
    rows: dict[str, set[int]] = defaultdict(set)
    in_path = []
    for row, entry in enumerate(TABLE):
        if family in entry.families and (entry.reads_tests or not in_test):
            for sign in entry.signs:
                rows[sign].add(row)
            if entry.path_sign:
                in_path.append((entry.path_sign, row))
    return [(needed_word(sign), sign, rows[sign]) for sign in rows], in_path

"""One file's masked text, with what can be told of it without a parser: its kind, its strings and its comments."""

import re
from bisect import bisect_right
from functools import cache, cached_property
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.document_kinds import Role
from graphkeep.core.model import Symbol
from graphkeep.documents.purposes import is_history, is_prose
from graphkeep.masking import suffixes
from graphkeep.query.lookup import innermost
from graphkeep.query.names.templates import is_template
from graphkeep.store.graph import File

# Each may stay open, so that no text is searched twice for an end that it lacks.
STRINGS = (
    r'"""(?s:.*?)(?:"""|\Z)',
    r"'''(?s:.*?)(?:'''|\Z)",
    r'"(?>[^"\\\n]|\\.)*+"?',
    r"'(?>[^'\\\n]|\\.)*+'?",
    r"`(?>[^`\\]|\\(?s:.))*+`?",
    r"""<<[<~-]["']?(?P<mark>[A-Z_]++)(?s:.*?)(?:^[ \t]*+(?P=mark)\b|\Z)""",
)
# It may hold quotes, and the marks of a comment.
REGEX_LITERAL = r"(?<=[(,=:]) ?/(?![*/])(?>[^/\\\n\[]|\\.|\[[^\]\n]*+\])++/"
SLASH_COMMENTS = (r"//(?<!://).*", r"/\*(?s:.*?)(?:\*/|\Z)")
# `#[` starts an attribute, and `#{` a hole.
HASH_COMMENT, DASH_COMMENT = r"#(?![\[{]).*", r"--.*"
LONG_QUOTES = ('"""', "'''")
SQL = re.compile(
    r"\b(?:SELECT|WHERE|JOIN|VALUES|RETURNING|(?:ORDER|GROUP) BY|INSERT\s+INTO|DELETE\s+FROM|UPDATE\s+\S+\s+SET"
    r"|(?:CREATE|ALTER|DROP)\s+(?:TABLE|INDEX|UNIQUE|VIEW))\b"
    r"|\A\W*(?:select\s.{1,400}?\sfrom\s|insert\s+into|delete\s+from|update\s+\S+\s+set|(?:create|alter|drop)\s+table)",
    re.DOTALL,
)


class Region(NamedTuple):
    start: int
    end: int
    is_comment: bool  # or a string that stands alone, as documentation
    is_sql: bool


class Text:
    def __init__(self, file: File, content: str, symbols: list[Symbol]) -> None:
        self.file, self.path, self.content, self.symbols = file, file.path, content, symbols
        self.suffix = languages.suffix_told_by(file.path, content) or languages.suffix_of(file.path).lower()
        self.is_template = is_template(file)
        # A shell's values need no quotes, so its lines are read as those of configuration are.
        self.is_code = bool(file.language) and self.suffix not in suffixes.SHELL
        self.is_prose = is_prose(file.path) and not self.is_template
        self.is_history = is_history(file.path)
        self.is_translation = file.role is Role.TRANSLATION
        self._regions: dict[int, Region] = {}

    @cached_property
    def lines(self) -> list[str]:
        return self.content.split("\n")

    def region_at(self, offset: int) -> Region | None:
        """The string or comment of code that holds the offset. All of an SQL file is one region."""
        if not self.is_code:
            return Region(0, len(self.content), False, True) if self.suffix == "sql" else None
        index = bisect_right(self._spans, (offset, len(self.content))) - 1
        if index < 0 or offset >= self._spans[index][1]:
            return None
        if index not in self._regions:
            self._regions[index] = self._region(*self._spans[index])
        return self._regions[index]

    @cached_property
    def _spans(self) -> list[tuple[int, int]]:
        return [match.span() for match in _strings_and_comments(self.suffix).finditer(self.content)]

    def _region(self, start: int, end: int) -> Region:
        text = self.content[start:end]
        if text.startswith(("//", "#", "--", "/*")):
            # One that never ends was something else.
            return Region(start, end, not text.startswith("/*") or text.endswith("*/"), False)
        if SQL.search(text):
            return Region(start, end, False, True)
        before = self.content[max(start - 80, 0) : start].rstrip()
        return Region(start, end, text.startswith(LONG_QUOTES) and not before.endswith(tuple("=(,[+")), False)

    def symbol_at(self, line: int) -> Symbol:
        return innermost(self.symbols, line) or self.symbols[0]

    def declares(self, name: str, line: int) -> Symbol | None:
        return next((symbol for symbol in self._by_name.get(name, ()) if symbol.line == line), None)

    @cached_property
    def _by_name(self) -> dict[str, list[Symbol]]:
        found: dict[str, list[Symbol]] = {}
        for symbol in self.symbols[1:]:
            found.setdefault(symbol.name, []).append(symbol)
        return found


@cache
def _strings_and_comments(suffix: str) -> re.Pattern[str]:
    comments = [] if suffix in suffixes.NO_SLASH_COMMENTS else [REGEX_LITERAL, *SLASH_COMMENTS]
    comments += [HASH_COMMENT] if suffix in suffixes.HASH_COMMENTS else []
    comments += [DASH_COMMENT] if suffix in suffixes.DASH_COMMENTS else []
    return re.compile("|".join([*STRINGS, *comments]), re.MULTILINE)

"""A file's text, with just enough syntax to tell its strings and comments from its code."""

import re
from bisect import bisect_right
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from graphkeep.masking import suffixes
from graphkeep.masking.paths import Format, syntax_of

Span = tuple[int, int]

# How far a rule looks around a word. It keeps the time linear on a long line.
REACH = 200

_BODY = r"(?>[^\\\n{0}]|\\(?s:.))*+"
LITERAL = re.compile(
    r"""(?P<prefix>[bBrRuUfFLsN]{1,2}(?=["'])|u8(?=")|[@$]{1,2}(?=")|r#(?=")|~[sScC](?=")|)(?:"""
    r'''"""(?s:(.{0,8000}?))"""|\'\'\'(?s:(.{0,8000}?))\'\'\''''
    rf"""|"({_BODY.format('"')})"|'((?>[^\\\n']|\\.|'')*+)'|`([^`]{{0,8000}}+)`"""
    # Quotes inside another string.
    r"""|\\"([^\\\n"]*+)\\"|\\'([^\\\n']*+)\\'"""
    r"|%[qQ]?[({]([^\n)}]{0,200}+)[)}]|\[\[([^\n\]\"']{0,200}+)\]\]"
    r"""|<<<?[-~]?['"]?(?P<tag>[A-Z_]{2,30})['"]?[^\n]{0,80}\n(?s:(.{0,8000}?))\n[ \t]*(?P=tag)\b)"""
)
STRINGS = (
    r'"""(?s:.*?)(?:"""|\Z)',
    r"'''(?s:.*?)(?:'''|\Z)",
    f'"{_BODY.format(chr(34))}"?',
    # In Rust, Scala and markup an apostrophe often opens nothing.
    rf"'(?<![\w&<]')(?>[^\\\n']|\\.){{0,2000}}+'|'(?<=\W[bBrRuUfF]'){_BODY.format(chr(39))}'",
    r"`(?>[^`\\]|\\(?s:.))*+`?",
    r"""<<<?[-~]?['"]?([A-Z_]{2,30})['"]?[^\n]{0,80}\n(?s:.*?)(?:\n[ \t]*\1\b|\Z)""",
)
_BRACES = r"\{(?>[^{}\n]|\{[^{}\n]{0,200}\}){0,200}+\}"
_MUSTACHE = r"\$?\{\{[^\n{}]{0,200}+\}\}"
# A quote in interpolated code seems to end the string, so code that is left open runs to the end.
HOLES = {
    "dollar": rf"\\.|({_MUSTACHE}|\${_BRACES}|"
    rf"\{{\$[^\n{{}}]{{0,200}}+\}}|\$\([^\n)]{{0,200}}+\)+|\$[{{(].*|\$\w+(?:->\w+)?)",
    "template": rf"\\.|(\${_BRACES}|\$\{{.*)",
    "braces": rf"({_BRACES}|\{{.*)",
    "hash": rf"\\.|(#{_BRACES}|#\{{.*|#[@$]\w+)",
    "backslash": r"(\\\([^\n)]{0,200}\)+|\\\(.*)",
}


class Literal(NamedTuple):
    start: int  # of the text between the quotes
    end: int
    after: int  # past the closing quote
    opening: str  # the prefix and the quote


class Document:
    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self.format, self.suffix = syntax_of(path, text[:REACH].partition("\n")[0])
        self.is_code = self.format is Format.CODE
        # Both have the text's own offsets, which lowering some letters would shift.
        self.ascii = text.encode("ascii", "replace")
        self.lowered = self.ascii.lower().decode()

    def places_of(self, *words: str) -> list[tuple[int, str]]:
        """In any case, and in order."""
        return sorted(
            (match.start(), match[0]) for finder in _finders(words) for match in finder.finditer(self.lowered)
        )

    def before(self, place: int, reach: int = REACH) -> str:
        """The text that leads up to a place on its line."""
        return self.text[max(place - reach, 0) : place].rpartition("\n")[2]

    def literal_at(self, place: int) -> Literal | None:
        match = LITERAL.match(self.text, place)
        if match is None:
            return None
        start, end = match.span(match.lastindex or 0)
        return Literal(start, end, match.end(), self.text[place:start])

    def quoted_around(self, place: int) -> Span | None:
        """The string or comment that holds a place, with its quotes."""
        index = bisect_right(self._quoted, (place, len(self.text))) - 1
        return self._quoted[index] if index >= 0 and place < self._quoted[index][1] else None

    def is_text(self, place: int) -> bool:
        """Whether a bare word there is a value, and no name in code."""
        return not self.is_code or self.quoted_around(place) is not None

    def opening_around(self, place: int) -> str:
        """The prefix and quote of the string that holds a place."""
        quoted = self.quoted_around(place)
        if quoted is None:
            return ""
        prefix = self.before(quoted[0], 2)
        return prefix[len(prefix.rstrip("fFrR$@")) :] + self.text[quoted[0]]

    def without_code(self, start: int, end: int, opening: str) -> list[Span]:
        """The parts of a value around what is interpolated in it."""
        style = self._interpolation(opening)
        parts = []
        for hole in re.compile(HOLES[style]).finditer(self.text, start, end) if style else ():
            if hole[1]:
                parts.append((start, hole.start()))
                start = hole.end()
        return [*parts, (start, end)]

    def _interpolation(self, opening: str) -> str:
        is_single = opening.endswith("'")
        if not self.is_code:
            return "" if is_single else "dollar"
        if opening[:2].lower().strip("r@\"'") in ("f", "$"):
            return "braces"
        is_plain = is_single and self.suffix not in suffixes.HOLES_IN_SINGLE_QUOTES
        if self.suffix in suffixes.DOLLAR_HOLES:
            return "" if is_plain else "dollar"
        if self.suffix in suffixes.HASH_HOLES:
            return "" if is_plain else "hash"
        if self.suffix in suffixes.BACKSLASH_HOLES:
            return "backslash"
        return "template" if opening == "`" else ""

    @cached_property
    def _quoted(self) -> list[Span]:
        """Most files never need this."""
        return [match.span() for match in _lexer(self.suffix if self.is_code else "").finditer(self.text)]


@cache
def _finders(words: tuple[str, ...]) -> list[re.Pattern[str]]:
    """One for each first letter. A pattern that starts with a fixed one is searched many times quicker."""
    by_letter = groupby(sorted(words, reverse=True), itemgetter(0))
    return [re.compile("|".join(map(re.escape, alike))) for _, alike in by_letter]


@cache
def _lexer(suffix: str) -> re.Pattern[str]:
    if not suffix:
        return re.compile(r""""(?>[^\\\n"]|\\.)*+"?|'(?<!\w')[^\n']{0,2000}+'""")
    patterns = list(STRINGS)
    if suffix in suffixes.HASH_COMMENTS:
        patterns.append(r"#(?!\[).*")
    if suffix in suffixes.DASH_COMMENTS:
        patterns.append(r"--.*")
    if suffix not in suffixes.NO_SLASH_COMMENTS:
        patterns += [r"//.*", r"/\*(?s:.*?)(?:\*/|\Z)"]
    return re.compile("|".join(patterns))

"""The inside of one tag, as tokens that a reader takes one by one."""

import re
from typing import NamedTuple

NAME, STRING, NUMBER, MARK, END = "name", "string", "number", "mark", ""

_QUOTED = r""""(?>[^"\\]|\\.)*+"?|'(?>[^'\\]|\\.)*+'?|`[^`]*+`?"""
_TOKEN = re.compile(
    rf"(?P<{NAME}>\$?[^\W\d]\w*+)|(?P<{STRING}>{_QUOTED})|(?P<{NUMBER}>\d++)|(?P<{MARK}>[=!<>:]=|::|\?\.|\.\.|=>|\S)",
    re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    text: str
    start: int
    is_attached: bool = False  # no space stands before it

    @property
    def string(self) -> str:
        """What a string holds. Any other token holds nothing."""
        return self.text[1:-1] if self.kind == STRING else ""


class Tokens:
    def __init__(self, text: str, start: int, end: int) -> None:
        self._end = Token(END, "", end)
        self._waiting = [
            Token(match.lastgroup or MARK, match[0], match.start(), not text[match.start() - 1].isspace())
            for match in _TOKEN.finditer(text, start, end)
        ][::-1]

    def __bool__(self) -> bool:
        return bool(self._waiting)

    def peek(self, ahead: int = 0) -> Token:
        return self._waiting[-1 - ahead] if ahead < len(self._waiting) else self._end

    def take(self) -> Token:
        return self._waiting.pop() if self._waiting else self._end

    def skip(self, *texts: str) -> bool:
        """Takes the next token if it is one of these."""
        is_next = self.peek().text in texts
        if is_next:
            self.take()
        return is_next

    def names(self) -> list[Token]:
        """Takes names with commas between them."""
        found = []
        while self.peek().kind == NAME:
            found.append(self.take())
            if not self.skip(","):
                break
        return found

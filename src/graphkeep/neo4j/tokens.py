"""A checked query's tokens, read by position."""

from typing import NoReturn

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.guard import TOKEN, checked

CLOSERS = {"(": ")", "[": "]", "{": "}"}


class QueryTokens:
    def __init__(self, text: str, origin: str) -> None:
        self.text, self._origin = checked(text, origin), origin
        self.all = list(TOKEN.finditer(self.text))

    def word(self, at: int) -> str:
        """In upper case, and empty beyond either end."""
        return self.all[at][0].upper() if 0 <= at < len(self.all) else ""

    def name(self, at: int) -> str:
        """Without backticks, and empty for what is no name."""
        return (self.all[at]["word"] or self.all[at]["quoted"] or "") if self.word(at) else ""

    def is_keyword(self, at: int, words: tuple[str, ...]) -> bool:
        """The end of the query counts as the empty word."""
        word = self.word(at)
        return word in words and not (word and self.word(at - 1) in (".", "$", "STARTS", "ENDS"))

    def with_tokens(self, texts: list[str]) -> str:
        """The query with one of these in place of each token."""
        new = iter(texts)
        return TOKEN.sub(lambda _: next(new), self.text)

    def starts_relationship(self, at: int) -> bool:
        return "".join(map(self.word, range(at, at + 3))).startswith(
            ("-[", "--(", "-->", "--{", "--+", "--*", "<-[", "<--")
        )

    def fail(self, at: int, problem: str) -> NoReturn:
        line = self.text.count("\n", 0, self.all[min(at, len(self.all) - 1)].start()) + 1
        raise GraphkeepError(f"{self._origin}:{line}: {problem}" if self._origin else f"line {line}: {problem}")

    def end(self, at: int) -> int:
        """The token after the bracket that closes this one."""
        opener, depth = self.word(at), 0
        for index in range(at, len(self.all)):
            depth += (self.word(index) == opener) - (self.word(index) == CLOSERS[opener])
            if not depth:
                return index + 1
        return self.fail(at, f"{opener} is not closed.")

"""A checked query's tokens, read by position."""

from collections.abc import Collection, Iterator
from typing import NoReturn

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.guard import OPENERS, TOKEN

CLOSERS = {"(": ")", "[": "]", "{": "}"}
# What may follow a clause's condition or its last column. The empty word is the end of the query.
AFTER_CLAUSE = (*OPENERS, "UNION", "}", "")


class QueryTokens:
    """Of a text that `guard.checked` has returned, so there is no comment among them."""

    def __init__(self, text: str, origin: str) -> None:
        self.text, self.origin = text, origin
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
        return word in words and not (word.isalpha() and self.word(at - 1) in (".", "$", "AS", "STARTS", "ENDS"))

    def is_call(self, at: int, names: Collection[str]) -> bool:
        return self.word(at) in names and self.word(at + 1) == "(" and self.word(at - 1) != "."

    def source(self, span: range) -> str:
        return self.text[self.all[span[0]].start() : self.all[span[-1]].end()] if span else ""

    def inline(self, span: range, texts: list[str] | None = None) -> str:
        """Its source or its new texts on one line, for a copy that is to move no later line."""
        parts = []
        for at in span:
            gap = " " if self.all[at].start() > self.all[at - 1].end() else ""
            parts.append(gap + (texts[at] if texts else self.all[at][0]))
        return "".join(parts)

    def texts(self) -> list[str]:
        """One for each token, to be changed and given to `with_tokens`."""
        return [token[0] for token in self.all]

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
        raise GraphkeepError(f"{self.origin}:{line}: {problem}")

    def end(self, at: int) -> int:
        """The token after the bracket that closes this one."""
        opener, depth = self.word(at), 0
        for index in range(at, len(self.all)):
            depth += (self.word(index) == opener) - (self.word(index) == CLOSERS[opener])
            if not depth:
                return index + 1
        return self.fail(at, f"{opener} is not closed.")

    def outermost(self, span: range) -> Iterator[int]:
        """Its positions, without those inside brackets."""
        at = span.start
        while at in span:
            yield at
            at = self.end(at) if self.word(at) in CLOSERS else at + 1

    def next_keyword(self, at: int, words: tuple[str, ...]) -> int:
        """Outside brackets. Without one, it is the end of the query."""
        return next(
            (found for found in self.outermost(range(at, len(self.all))) if self.is_keyword(found, words)),
            len(self.all),
        )

    def split(self, span: range) -> list[range]:
        """At its commas outside brackets."""
        commas = [at for at in self.outermost(span) if self.word(at) == ","]
        starts = [span.start, *(comma + 1 for comma in commas)]
        return [range(start, stop) for start, stop in zip(starts, [*commas, span.stop], strict=True) if start < stop]

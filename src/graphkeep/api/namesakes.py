"""The symbols that a name fits, of which a caller may want only the first answered."""

from typing import TypeVar

from graphkeep.core.model import Symbol
from graphkeep.query.lookup import merged
from graphkeep.results.namesakes import MAX_IN_TEXT, NamedResult

R = TypeVar("R", bound=NamedResult)


class Namesakes:
    def __init__(self, found: list[list[Symbol]], most: int | None, limit: int = 0) -> None:
        self._found, self._limit = found, limit
        self.declarations = found[:most]  # of each symbol that is answered
        self.symbols = [merged(parts) for parts in self.declarations]

    def lines_for(self, place: int) -> int:
        """How many lines each list of that symbol has in the text, which answers only the first few."""
        return self._limit if place < MAX_IN_TEXT else 0

    def named_in(self, result: R) -> R:
        firsts, answered = tuple(parts[0] for parts in self._found), len(self.symbols)
        return result._replace(answered=firsts[:answered], passed_over=firsts[answered:], limit=self._limit)

"""What the commands that take a symbol share: a name may fit several, and each is answered."""

from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.results.record import CommandResult, extra

# Text for more namesakes than this would bury the one that was meant.
MAX_IN_TEXT = 8


class NamedResult(CommandResult):
    answered: tuple[Symbol, ...] = extra(default=())  # the first declaration of each
    passed_over: tuple[Symbol, ...] = extra(default=())  # the same, of those past the number that was asked for
    limit: int = extra(default=0)  # lines of each list in the text

    @property
    def unanswered(self) -> tuple[SymbolId, ...]:
        return tuple(symbol.id for symbol in self.passed_over)

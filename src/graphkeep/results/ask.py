"""The result of `ask`."""

from graphkeep.results.record import CommandResult, extra
from graphkeep.results.symbols import SymbolRecord


class RankedSymbol(SymbolRecord):
    score: float


class AskResult(CommandResult):
    results: tuple[RankedSymbol, ...]
    text: str = extra(default="")  # the code, packed to the budget

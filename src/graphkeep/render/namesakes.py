"""The text for a name that fits several symbols."""

from collections.abc import Iterable, Sequence

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.query.lookup import MAX_LISTED
from graphkeep.query.text import heading
from graphkeep.render.limits import at_most
from graphkeep.results.namesakes import MAX_IN_TEXT, NamedResult

CROWDED_LINES = 3


def lines_for(result: NamedResult, symbol: Symbol) -> int:
    """How long each list of one symbol is. Many types have a field of one name, and only one of them was meant."""
    is_crowded = symbol.kind is SymbolKind.FIELD and len(result.answered) + len(result.passed_over) > MAX_IN_TEXT
    return min(result.limit, CROWDED_LINES) if is_crowded else result.limit


def result_texts(result: NamedResult, texts: Iterable[str]) -> str:
    return each_text([*result.answered, *result.passed_over], texts)


def each_text(symbols: Sequence[Symbol], texts: Iterable[str]) -> str:
    """`texts` are those of the first symbols. The others are listed."""
    blocks: list[str] = []
    said_for: dict[str, Symbol] = {}
    for symbol, text in zip(symbols[:MAX_IN_TEXT], texts, strict=False):
        head, _, body = text.partition("\n")
        # The overrides of one method share its callers.
        first = said_for.setdefault(body, symbol)
        is_repeat = first is not symbol and "\n" in body
        blocks.append(f"{head}\nThe same as for {first.qualified_name} above." if is_repeat else text)
    if rest := symbols[len(blocks) :]:
        title = f"{count(len(rest), 'more symbol')} by this name; ask for one as path:line:"
        blocks.append("\n  ".join([title, *at_most([heading(symbol) for symbol in rest], MAX_LISTED, "…")]))
    return "\n\n".join(blocks)

"""`ask`, and `explore`, which gives its text alone."""

from graphkeep.api.access import Access
from graphkeep.context.answer import answer_text, leads_of, matches_of
from graphkeep.context.asked import Asked
from graphkeep.core.errors import GraphkeepError
from graphkeep.results.ask import AskResult, RankedSymbol
from graphkeep.results.record import TextResult
from graphkeep.store.graph import Graph


def ask_result(access: Access, question: str, limit: int, budget: int) -> AskResult:
    def answer(graph: Graph) -> AskResult:
        asked = Asked(graph, question, limit)
        leads = leads_of(asked, budget)
        ranked = tuple(RankedSymbol.of(symbol, score=round(score, 4)) for symbol, score in matches_of(asked, leads))
        return AskResult(results=ranked, text=answer_text(asked, leads, budget) if budget else "")

    _require_words(question)
    return access.answer(answer)


def explore_result(access: Access, question: str, limit: int, budget: int) -> TextResult:
    def answer(graph: Graph) -> TextResult:
        asked = Asked(graph, question, limit)
        return TextResult(text=answer_text(asked, leads_of(asked, budget), budget))

    _require_words(question)
    return access.answer(answer)


def _require_words(question: str) -> None:
    if not question.strip():
        raise GraphkeepError('The question is empty. Try: graphkeep ask "how are sessions expired?"')

"""`ask`, and `explore`, which gives its text alone."""

from graphkeep.api.access import Access
from graphkeep.context.ask import Inquiry
from graphkeep.core.errors import GraphkeepError
from graphkeep.results.ask import AskResult, RankedSymbol
from graphkeep.results.record import TextResult
from graphkeep.store.graph import Graph


def ask_result(access: Access, question: str, limit: int, budget: int) -> AskResult:
    def answer(graph: Graph) -> AskResult:
        inquiry = Inquiry(graph, question, limit)
        ranked = tuple(RankedSymbol.of(symbol, score=round(score, 4)) for symbol, score in inquiry.matches())
        return AskResult(results=ranked, text=inquiry.text(budget) if budget else "")

    _require_words(question)
    return access.answer(answer)


def explore_result(access: Access, question: str, limit: int, budget: int) -> TextResult:
    _require_words(question)
    return access.answer(lambda graph: TextResult(text=Inquiry(graph, question, limit).text(budget)))


def _require_words(question: str) -> None:
    if not question.strip():
        raise GraphkeepError('The question is empty. Try: graphkeep ask "how are sessions expired?"')

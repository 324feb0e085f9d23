"""Answer a question in one step."""

from graphkeep.know.pack import pack
from graphkeep.know.question import parse_question
from graphkeep.know.rank import rank
from graphkeep.store.graph import Graph

DEFAULT_BUDGET = 8000


def answer_text(graph: Graph, text: str, budget: int) -> str:
    return pack(graph, rank(graph, parse_question(text), 20), budget).text

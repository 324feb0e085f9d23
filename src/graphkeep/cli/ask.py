"""`ask`."""

import sys
from argparse import Namespace

from graphkeep.cli.answering import Answer, argument_text, print_answer
from graphkeep.errors import GraphkeepError
from graphkeep.know.export import symbol_data
from graphkeep.know.pack import pack
from graphkeep.know.question import parse_question
from graphkeep.know.rank import rank
from graphkeep.store.graph import Graph


def ask(options: Namespace) -> None:
    from_stdin = options.question == ["-"]
    text = sys.stdin.buffer.read().decode(errors="replace") if from_stdin else argument_text(" ".join(options.question))
    if not text.strip():
        raise GraphkeepError('The question is empty. Try: graphkeep ask "how are sessions expired?"')

    def answer(graph: Graph) -> Answer:
        ranking = rank(graph, parse_question(text), options.limit)
        if options.format == "json":
            return {"results": [symbol_data(symbol) | {"score": round(score, 4)} for symbol, score in ranking.matches]}
        if not ranking.matches:
            return "No code has the words of that question."
        return pack(graph, ranking, options.budget).text or "The best match does not fit the budget."

    print_answer(options, answer)

"""`ask`."""

from argparse import Namespace

from graphkeep.cli.answering import Answer, argument_text, print_answer
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.query.context.ask import answer_text, results
from graphkeep.query.structure.export import symbol_data
from graphkeep.store.graph import Graph


def ask(options: Namespace) -> None:
    from_stdin = options.question == ["-"]
    text = read_stdin().decode(errors="replace") if from_stdin else argument_text(" ".join(options.question))
    if not text.strip():
        raise GraphkeepError('The question is empty. Try: graphkeep ask "how are sessions expired?"')

    def answer(graph: Graph) -> Answer:
        if options.format == "text":
            return answer_text(graph, text, options.budget, options.limit)
        found = results(graph, text, options.limit)
        return {"results": [symbol_data(symbol) | {"score": round(score, 4)} for symbol, score in found]}

    print_answer(options, answer)

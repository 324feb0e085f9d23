"""`export`."""

from argparse import Namespace
from pathlib import Path

from graphkeep.cli.answering import Answer, print_answer
from graphkeep.cli.console import root_of
from graphkeep.errors import GraphkeepError
from graphkeep.know import export as exporting
from graphkeep.know.text import count
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import find_store


def export(options: Namespace) -> None:
    if options.out is not None and options.format != "cards":
        raise GraphkeepError("--out is for --format cards. The other formats go to stdout.")

    def answer(graph: Graph) -> Answer:
        if options.format == "json":
            return exporting.export(graph)
        from graphkeep.know import cards, diagrams

        if options.format != "cards":
            return diagrams.graphml(graph) if options.format == "graphml" else diagrams.mermaid(graph)
        folder = Path(options.out).resolve() if options.out else find_store(root_of(options)) / cards.FOLDER
        return f"{count(cards.write_cards(graph, folder), 'card')} in {folder}"

    # Cards are files that any agent can open.
    print_answer(options, answer, for_all_agents=options.format == "cards")

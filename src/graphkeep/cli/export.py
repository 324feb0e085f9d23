"""`export`."""

import sys
from argparse import Namespace
from pathlib import Path

from graphkeep.agents.table import calling_agents
from graphkeep.cli.answering import Answer, print_answer
from graphkeep.cli.console import print_note, print_text, progress_line, root_of, write_out
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path
from graphkeep.core.text import count
from graphkeep.index.refresh import query
from graphkeep.query.structure import export as exporting
from graphkeep.query.text import stale_note
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import find_store, open_workspace


def export(options: Namespace) -> None:
    if options.out is not None and options.format not in ("cards", "html"):
        raise GraphkeepError("--out is for --format cards and html. The other formats go to stdout.")
    if options.source and options.format != "html":
        raise GraphkeepError("--source is for --format html.")
    if options.format == "html":
        _export_page(options)
        return

    def answer(graph: Graph) -> Answer:
        if options.format == "json":
            return exporting.export(graph)
        from graphkeep.query.structure import cards, diagrams

        if options.format != "cards":
            return diagrams.graphml(graph) if options.format == "graphml" else diagrams.mermaid(graph)
        folder = real_path(options.out) if options.out else find_store(root_of(options)) / cards.FOLDER
        return f"{count(cards.write_cards(graph, folder), 'card')} in {folder}"

    # Cards are files that any agent can open.
    print_answer(options, answer, for_all_agents=options.format == "cards")


def _export_page(options: Namespace) -> None:
    from graphkeep.agents.denied import hide_denied
    from graphkeep.web.offline import offline_page

    if options.out is None and sys.stdout.isatty():
        raise GraphkeepError("Name the file to write, as in: graphkeep export --format html --out graph.html")
    workspace = open_workspace(root_of(options))

    def page_of(graph: Graph) -> tuple[str, list[str]]:
        hide_denied(graph, Path.cwd(), calling_agents())
        return offline_page(workspace, graph, progress, with_source=options.source), graph.stale

    with progress_line() as progress:
        page, stale = query(workspace, page_of, progress)
    content = page.encode(errors="replace")
    if options.out is None:
        sys.stdout.buffer.write(content)
    else:
        write_out(workspace.root, options.out, content)
        held = "with" if options.source else "without"
        print_text(f"Wrote {options.out}: {len(content) / 1e6:.1f} MB, {held} source.")
    if stale:
        print_note(stale_note(stale))

"""What the commands that read the graph share: getting it fresh, and printing the answer."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphkeep.agents.table import calling_agents
from graphkeep.cli.console import print_json, print_text, progress_line, root_of
from graphkeep.index.refresh import query
from graphkeep.know.lookup import find
from graphkeep.know.text import count, harmless, heading, stale_note
from graphkeep.model import Symbol
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace

# Text for more namesakes than this would bury the one that was meant.
MAX_ANSWERED = 8
MAX_LISTED = 40

Answer = str | dict[str, Any]


def print_answer(options: Namespace, answer: Callable[[Graph], Answer]) -> None:
    def with_staleness(graph: Graph) -> tuple[Answer, list[str]]:
        if agents := calling_agents():
            from graphkeep.agents.denied import hide_denied

            hide_denied(graph, Path.cwd(), agents)
        return answer(graph), graph.stale

    with progress_line() as progress:
        result, stale = query(open_workspace(root_of(options)), with_staleness, progress)
    if isinstance(result, str):
        print_text(result)
    else:
        print_json(result | {"stale": stale} if stale else result)
    if stale:
        print(harmless(stale_note(stale)), file=sys.stderr)


def argument_text(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")


def print_for_each(
    options: Namespace,
    as_text: Callable[[Graph, list[Symbol]], str],
    as_data: Callable[[Graph, list[Symbol]], dict[str, list[Any]]],
) -> None:
    def answer(graph: Graph) -> Answer:
        found = find(graph, argument_text(options.symbol), Path.cwd())
        if options.format == "json":
            answers = [as_data(graph, parts) for parts in found]
            return {key: [row for data in answers for row in data[key]] for key in answers[0]}
        texts = [as_text(graph, parts) for parts in found[:MAX_ANSWERED]]
        if rest := found[MAX_ANSWERED:]:
            listed = [f"  {heading(parts[0])}" for parts in rest[:MAX_LISTED]] + ["  …"] * (len(rest) > MAX_LISTED)
            texts.append(
                "\n".join([f"{count(len(rest), 'more symbol')} by this name; ask for one as path:line:", *listed])
            )
        return "\n\n".join(texts)

    print_answer(options, answer)

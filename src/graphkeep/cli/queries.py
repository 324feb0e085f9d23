"""The commands that read the graph."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphkeep.agents.table import calling_agents
from graphkeep.cli.console import print_json, print_text, progress_line, root_of
from graphkeep.errors import GraphkeepError
from graphkeep.index.refresh import query
from graphkeep.know import export as exporting
from graphkeep.know import relations
from graphkeep.know.export import symbol_data
from graphkeep.know.lookup import find, merged
from graphkeep.know.pack import pack
from graphkeep.know.question import parse_question
from graphkeep.know.rank import rank
from graphkeep.know.relations_text import callees_text, callers_text
from graphkeep.know.show import show as show_symbol
from graphkeep.know.show import shown_text
from graphkeep.know.text import count, harmless, heading, stale_note
from graphkeep.model import Symbol
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace

# Text for more namesakes than this would bury the one that was meant.
MAX_ANSWERED = 8
MAX_LISTED = 40

Answer = str | dict[str, Any]


def _print_answer(options: Namespace, answer: Callable[[Graph], Answer]) -> None:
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


def _as_text(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")


def _print_for_each(
    options: Namespace,
    as_text: Callable[[Graph, list[Symbol]], str],
    as_data: Callable[[Graph, list[Symbol]], dict[str, list[Any]]],
) -> None:
    def answer(graph: Graph) -> Answer:
        found = find(graph, _as_text(options.symbol), Path.cwd())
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

    _print_answer(options, answer)


def ask(options: Namespace) -> None:
    from_stdin = options.question == ["-"]
    text = sys.stdin.buffer.read().decode(errors="replace") if from_stdin else _as_text(" ".join(options.question))
    if not text.strip():
        raise GraphkeepError('The question is empty. Try: graphkeep ask "how are sessions expired?"')

    def answer(graph: Graph) -> Answer:
        ranking = rank(graph, parse_question(text), options.limit)
        if options.format == "json":
            return {"results": [symbol_data(symbol) | {"score": round(score, 4)} for symbol, score in ranking.matches]}
        if not ranking.matches:
            return "No code has the words of that question."
        return pack(graph, ranking, options.budget).text or "The best match does not fit the budget."

    _print_answer(options, answer)


def show(options: Namespace) -> None:
    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        shown = [show_symbol(graph, part) for part in parts]
        return {
            "symbols": [
                symbol_data(s.symbol) | {"source": s.source, "outline": list(map(symbol_data, s.outline))}
                for s in shown
            ]
        }

    _print_for_each(
        options, lambda graph, parts: "\n\n".join(shown_text(show_symbol(graph, part)) for part in parts), as_data
    )


def callers(options: Namespace) -> None:
    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        found = relations.callers(graph, merged(parts))
        lists = {"callers": found.calls + found.possible, "references": found.references}
        return {key: [use._asdict() | {"target": found.symbol.id} for use in uses] for key, uses in lists.items()}

    _print_for_each(
        options,
        lambda graph, parts: callers_text(graph, relations.callers(graph, merged(parts)), options.limit),
        as_data,
    )


def callees(options: Namespace) -> None:
    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        found = relations.callees(graph, merged(parts))
        return {
            "callees": [use._asdict() | {"source": found.symbol.id} for use in found.calls],
            "unresolved": [{"name": call.name, "path": call.path, "line": call.line} for call in found.unresolved],
        }

    _print_for_each(
        options,
        lambda graph, parts: callees_text(graph, relations.callees(graph, merged(parts)), options.limit),
        as_data,
    )


def export(options: Namespace) -> None:
    _print_answer(options, exporting.export)

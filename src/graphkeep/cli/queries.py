"""The commands that answer for one symbol."""

from argparse import Namespace
from typing import Any

from graphkeep.cli.answering import Answer, print_answer, print_for_each
from graphkeep.core.model import SUBSYSTEM_PREFIX, Symbol
from graphkeep.query.lookup import merged
from graphkeep.query.relations import calls
from graphkeep.query.relations.calls_text import callees_text, callers_text
from graphkeep.query.relations.hidden import hidden_uses
from graphkeep.query.structure.export import symbol_data
from graphkeep.query.structure.show import show as show_symbol
from graphkeep.query.structure.show import shown_text
from graphkeep.store.graph import Graph


def show(options: Namespace) -> None:
    if options.symbol.startswith(SUBSYSTEM_PREFIX):
        _show_subsystem(options)
        return

    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        shown = [show_symbol(graph, part) for part in parts]
        return {
            "symbols": [
                symbol_data(s.symbol)
                | {"source": s.source, "outline": list(map(symbol_data, s.outline))}
                | _annotations(graph, s.symbol)
                for s in shown
            ]
        }

    print_for_each(
        options, lambda graph, parts: "\n\n".join(shown_text(show_symbol(graph, part)) for part in parts), as_data
    )


def _annotations(graph: Graph, symbol: Symbol) -> dict[str, Any]:
    if not graph.annotations:
        return {}
    from graphkeep.query.notes.annotations_text import annotations_data

    return annotations_data(graph, symbol.id)


def _show_subsystem(options: Namespace) -> None:
    from graphkeep.query.notes.annotations_text import subsystem_data, subsystem_text

    def answer(graph: Graph) -> Answer:
        if options.format == "text":
            return subsystem_text(graph, options.symbol)
        return {"symbols": [], "subsystems": [subsystem_data(graph, options.symbol)]}

    print_answer(options, answer)


def callers(options: Namespace) -> None:
    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        found = calls.callers(graph, merged(parts))
        lists = {"callers": found.calls + found.possible, "references": found.references}
        data = {key: [use._asdict() | {"target": found.symbol.id} for use in uses] for key, uses in lists.items()}
        hidden = hidden_uses(graph, [found.symbol.id])
        return data | {"not_shown": [{"target": found.symbol.id, "uses": hidden}]} if hidden else data

    print_for_each(
        options,
        lambda graph, parts: callers_text(graph, calls.callers(graph, merged(parts)), options.limit),
        as_data,
    )


def callees(options: Namespace) -> None:
    def as_data(graph: Graph, parts: list[Symbol]) -> dict[str, list[Any]]:
        found = calls.callees(graph, merged(parts))
        return {
            "callees": [use._asdict() | {"source": found.symbol.id} for use in found.calls],
            "unresolved": [{"name": call.name, "path": call.path, "line": call.line} for call in found.unresolved],
        }

    print_for_each(
        options,
        lambda graph, parts: callees_text(graph, calls.callees(graph, merged(parts)), options.limit),
        as_data,
    )

"""The commands that look over the whole repository."""

from argparse import Namespace
from pathlib import Path

from graphkeep.cli.answering import Answer, argument_text, print_answer
from graphkeep.query.lookup import find_folder
from graphkeep.query.relations.routes import broken_route_files, listed_routes, route_data, routes_text
from graphkeep.query.search import grep as searching
from graphkeep.query.structure.export import symbol_data
from graphkeep.query.structure.overview import map_text, overview
from graphkeep.store.graph import Graph


def map(options: Namespace) -> None:
    def answer(graph: Graph) -> Answer:
        folder = find_folder(graph, argument_text(options.folder), Path.cwd()) if options.folder else ""
        if options.format == "text":
            return map_text(graph, options.budget, folder)
        from graphkeep.query.notes.annotations_text import annotations_data

        found, annotations = overview(graph, options.budget, folder), annotations_data(graph, folder)
        return found._asdict() | {
            "subsystems": annotations["subsystems"],
            "notes": annotations["notes"],
            "parts": [part._asdict() for part in found.parts],
            "hubs": [symbol_data(symbol) | {"users": users} for symbol, users in found.hubs],
        }

    print_answer(options, answer)


def grep(options: Namespace) -> None:
    pattern = searching.compiled(argument_text(options.pattern), fixed=options.fixed, ignore_case=options.ignore_case)

    def answer(graph: Graph) -> Answer:
        hits = searching.grep(graph, pattern)
        if options.format == "text":
            return searching.grep_text(hits, options.limit)
        return {"matches": [{"id": s.id, "path": s.path, "line": line, "text": text} for s, line, text in hits]}

    print_answer(options, answer)


def routes(options: Namespace) -> None:
    wanted = argument_text(" ".join(options.filter))

    def answer(graph: Graph) -> Answer:
        found = listed_routes(graph, wanted)
        if options.format == "text":
            return "\n".join([routes_text(found, wanted), *broken_route_files(graph)])
        return {"routes": [route_data(route) for route in found]}

    print_answer(options, answer)

"""The commands that follow calls further than one step."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from graphkeep.cli.answering import Answer, argument_text, print_answer, print_answer_in
from graphkeep.cli.console import progress_line, root_of
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import each_text, find, merged
from graphkeep.query.relations import impact as impacts
from graphkeep.query.relations.impact_text import impact_markdown, impact_text
from graphkeep.query.relations.path import way_between, way_text
from graphkeep.query.relations.routes import route_data
from graphkeep.query.structure.export import symbol_data
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def path(options: Namespace) -> None:
    names = [argument_text(options.start), argument_text(options.end)]

    def answer(graph: Graph) -> Answer:
        starts, ends = ([merged(parts) for parts in find(graph, name, Path.cwd())] for name in names)
        way = way_between(graph, starts, ends)
        if options.format == "text":
            return way_text(way, *names)
        return {
            "steps": [step._asdict() for step in way.steps],
            "reversed": way.is_reversed,
            "complete": way.is_complete,
        }

    print_answer(options, answer)


def impact(options: Namespace) -> None:
    if (options.symbol is None) == (options.diff is None):
        raise GraphkeepError("Name a symbol or a file, or give --diff for what has changed; not both.")
    as_text = impact_markdown if options.format == "markdown" else impact_text
    widened = _across(options) if options.across else lambda graph, found: found
    # After the server has answered, which may take a while.
    workspace = open_workspace(root_of(options))

    def of(graph: Graph, parts: list[Symbol]) -> impacts.Impact:
        return widened(graph, impacts.impact_of(graph, merged(parts)))

    def answer(graph: Graph) -> Answer:
        if options.diff is not None:
            from graphkeep.index.past import edited_since

            edited = edited_since(workspace, graph, options.diff)
            found = widened(graph, impacts.impact(graph, edited))
            return _impact_data([found]) if options.format == "json" else as_text(found, options.limit)
        named = find(graph, argument_text(options.symbol), Path.cwd())
        if options.format == "json":
            return _impact_data([of(graph, parts) for parts in named])
        return each_text(named, lambda parts: as_text(of(graph, parts), options.limit))

    print_answer_in(workspace, answer)


def _across(options: Namespace) -> Callable[[Graph, impacts.Impact], impacts.Impact]:
    from graphkeep.cli.engine import chosen_server

    workspace = open_workspace(root_of(options))
    with chosen_server(options, workspace) as server, progress_line() as progress:
        from graphkeep.neo4j.cross_repository import cross_repository_impact, others_on

        assert server
        others = others_on(server, workspace, progress)
    return lambda graph, found: found._replace(across=cross_repository_impact(graph, found, others))


def _impact_data(answers: list[impacts.Impact]) -> dict[str, Any]:
    def rows(dependents: list[impacts.Dependent]) -> list[dict[str, Any]]:
        return [step._asdict() | {"distance": distance} for step, distance in dependents]

    data = {
        "changed": [symbol_data(symbol) | {"how": how} for found in answers for symbol, how in found.changed],
        "dependents": [row for found in answers for row in rows(found.dependents)],
        "routes": [route_data(route) for found in answers for route in found.routes],
        "tests": [row for found in answers for row in rows(found.tests)],
        "complete": all(found.is_complete and not found.hidden for found in answers),
    }
    if across := [found.across for found in answers if found.across]:
        uses = [(name, dependents) for found in across for name, dependents in found.dependents.items()]
        data["across"] = [{"repository": name} | row for name, dependents in uses for row in rows(dependents)]
        data["repositories"] = [{"name": name, "synced": time} for name, time in across[0].synced.items()]
        data["complete"] = data["complete"] and not any(found.unlinked for found in across)
    return data

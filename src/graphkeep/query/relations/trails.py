"""An impact or a path as the steps that a picture lights up."""

from typing import Any

from graphkeep.query.relations.impact import impact_of
from graphkeep.query.relations.path import way_between
from graphkeep.query.relations.routes import route_data
from graphkeep.query.structure.details import exactly
from graphkeep.store.graph import Graph


def impact_trail(graph: Graph, key: str) -> dict[str, Any]:
    found = impact_of(graph, exactly(graph, key))
    steps = [
        {"id": step.id, "target": step.target, "confidence": step.confidence, "distance": distance, "is_test": is_test}
        for is_test, dependents in ((False, found.dependents), (True, found.tests))
        for step, distance in dependents
    ]
    routes = [route_data(route) for route in found.routes]
    return {"steps": steps, "routes": routes, "complete": found.is_complete, "reversed": False}


def path_trail(graph: Graph, start: str, end: str) -> dict[str, Any]:
    way = way_between(graph, [exactly(graph, start)], [exactly(graph, end)])
    steps = [
        {"id": step.id, "target": step.target, "confidence": step.confidence, "distance": distance, "is_test": False}
        for distance, step in enumerate(way.steps, 1)
    ]
    return {"steps": steps, "routes": [], "complete": way.is_complete, "reversed": way.is_reversed}

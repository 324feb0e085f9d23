"""The page's questions about the graph. Each is one call into `know`."""

from collections.abc import Callable, Mapping
from typing import Any

from graphkeep.query.notes.annotations_text import annotations_data
from graphkeep.query.relations import trails
from graphkeep.query.search.suggestions import suggestions
from graphkeep.query.structure import details
from graphkeep.query.structure.picture import Picture, Pictures
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

Asked = Mapping[str, str]


def picture_data(picture: Picture) -> dict[str, Any]:
    parts, links = [part._asdict() for part in picture.parts], [link._asdict() for link in picture.links]
    return picture._asdict() | {"parts": parts, "links": links}


def _picture(workspace: Workspace, graph: Graph, asked: Asked) -> dict[str, Any]:
    return picture_data(Pictures(graph, workspace.config).of(asked["scope"], tests=bool(asked["tests"])))


ANSWERS: dict[str, Callable[[Workspace, Graph, Asked], dict[str, Any]]] = {
    "picture": _picture,
    "details": lambda _, graph, asked: details.details(graph, details.exactly(graph, asked["id"]), graph.routes()),
    "annotations": lambda _, graph, asked: annotations_data(graph, asked["id"]),
    "source": lambda _, graph, asked: details.source_of(graph, asked["path"]),
    "search": lambda _, graph, asked: {"found": suggestions(graph, asked["text"])},
    "impact": lambda _, graph, asked: trails.impact_trail(graph, asked["id"]),
    "path": lambda _, graph, asked: trails.path_trail(graph, asked["id"], asked["to"]),
}


def project_data(workspace: Workspace) -> dict[str, Any]:
    return {"name": workspace.root.name, "layers": [name for name, _ in workspace.config.layers]}

"""The page's questions about the graph. Each is one call, whose result goes out as JSON."""

from collections.abc import Callable, Mapping

from graphkeep.api import page
from graphkeep.api.annotations import annotations_on
from graphkeep.context.suggestions import suggestions
from graphkeep.query.structure.picture import Pictures
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

Asked = Mapping[str, str]


def _picture(workspace: Workspace, graph: Graph, asked: Asked) -> object:
    return Pictures(graph, workspace.config).of(asked["scope"], tests=bool(asked["tests"]))


ANSWERS: dict[str, Callable[[Workspace, Graph, Asked], object]] = {
    "picture": _picture,
    "details": lambda _, graph, asked: page.symbol_details(graph, asked["id"], graph.routes(), with_text=True),
    "annotations": lambda _, graph, asked: annotations_on(graph, asked["id"]),
    "source": lambda _, graph, asked: page.file_source(graph, asked["path"]),
    "search": lambda _, graph, asked: {"found": list(map(tuple, suggestions(graph, asked["text"])))},
    "impact": lambda _, graph, asked: page.impact_trail(graph, asked["id"]),
    "path": lambda _, graph, asked: page.path_trail(graph, asked["id"], asked["to"]),
}

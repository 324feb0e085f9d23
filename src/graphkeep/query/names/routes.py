"""What the graph's routes and their edges say of the lines that spell a route's name."""

import re

from graphkeep.core.model import Route
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.search import text_at
from graphkeep.store.graph import Graph

RAILS_ENDING = re.compile(r"_(?:path|url)$")
WORD = re.compile(r"\w+")


def routes_named(graph: Graph, name: str) -> list[Route]:
    return graph.routes(name) or (graph.routes(RAILS_ENDING.sub("", name)) if RAILS_ENDING.search(name) else [])


def linking_lines(routes: list[Route]) -> set[tuple[str, int]]:
    """The lines that have an edge to one of the routes."""
    return {(caller.path, caller.line) for route in routes for caller in route.callers}


def is_linked_name(graph: Graph, hit: Hit) -> bool:
    """Whether the hit is part of a route's name, and its file has an edge to that route, if on another line."""
    before, after = hit.token
    return any(path == hit.path for path, _ in linking_lines(routes_named(graph, before + hit.name + after)))


def declarations(graph: Graph, routes: list[Route]) -> list[Hit]:
    """A group or a resource makes up a name that no line spells, so the line's first word stands for it."""
    hits = []
    for path, line in dict.fromkeys((route.file, route.line) for route in routes):
        if file := graph.file_at(path):
            text = text_at(graph, file)
            start = sum(len(above) + 1 for above in text.lines[: line - 1])
            if word := WORD.search(text.content, start):
                hits.append(Hit(text, word[0], word.start(), line))
    return hits

"""Strings that a route in another file may take its path or prefix from."""

from graphkeep.frameworks.routing.reader import RouteCollector
from graphkeep.frameworks.trace import TracedFile


def read(file: TracedFile) -> None:
    """A collector notes the constants of its file by itself."""
    file.shared(RouteCollector)

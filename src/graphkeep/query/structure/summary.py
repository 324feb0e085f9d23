"""What the graph holds, and what it had to leave out."""

from collections import Counter
from typing import NamedTuple

from graphkeep import languages
from graphkeep.store.graph import Graph


class Summary(NamedTuple):
    files: dict[str, int]  # by language
    symbols: int
    edges: dict[str, int]  # by kind
    unresolved_calls: int
    skipped: dict[str, str]  # the reason, by path
    syntax_errors: dict[str, int]  # the first line, by path


def summarise(graph: Graph) -> Summary:
    files = list(graph.files.values())
    indexed = [file for file in files if file.language and not file.skipped]
    return Summary(
        dict(Counter(file.language for file in indexed).most_common()),
        graph.symbol_total(),
        graph.edge_counts(),
        graph.unresolved_count(),
        {file.path: file.skipped for file in files if file.skipped and languages.is_indexed(file.path)},
        {file.path: file.error_line for file in files if file.error_line},
    )

"""The uses of a symbol in files that have edges but that no tracer reads: templates, and scripts without a suffix."""

from collections import Counter
from collections.abc import Iterator, Mapping

from graphkeep.core.model import Edge
from graphkeep.edit.mentions import occurrences
from graphkeep.edit.texts import Saved
from graphkeep.edit.verdicts import Verdicts
from graphkeep.languages import entry_for
from graphkeep.worktree.sources import is_notebook

# A path, a line, and a character as an editor counts.
Position = tuple[str, int, int]


def linked_uses(judged: Verdicts, files: Mapping[str, Saved]) -> set[Position]:
    """Those that spell the name, and that lead to nothing but the symbol."""
    old, found = judged.symbol.name, set()
    sites = {(edge.path, edge.line, edge.column) for edge in _edges_to_family(judged)}
    for path in {path for path, _, _ in sites}.intersection(files):
        file = files[path]
        # A notebook's edges stand in a view of its cells.
        if not is_notebook(path) and judged.graph.true_lines(path) == file.lines:
            spelled = {(path, at.line, at.column) for at in occurrences(file.text, [old])}
            found |= {
                (path, line, file.column(line, column)) for _, line, column in sites & spelled - _shared(judged, path)
            }
    return found


def _shared(judged: Verdicts, path: str) -> set[tuple[str, int, int]]:
    """The sites that may be something else on another path."""
    graph, last = judged.graph, len(judged.graph.true_lines(path) or ())
    others = {(path, edge.line, edge.column) for edge in graph.edges_in(path, 1, last) if edge.target not in judged.ids}
    return others | {(path, site.line, site.column) for site in graph.unresolved_in(path, 1, last)}


def lines_cut_off(before: Verdicts, after: Verdicts) -> set[tuple[str, int]]:
    """Those with fewer uses of the symbol than they had."""
    was, now = (Counter((edge.path, edge.line) for edge in _edges_to_family(state)) for state in (before, after))
    return set(was - now)


def _edges_to_family(judged: Verdicts) -> Iterator[Edge]:
    for symbol in judged.ids:
        yield from (edge for edge in judged.graph.edges_to(symbol) if not entry_for(edge.path))

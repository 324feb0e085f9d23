"""What both edits need of the symbol that they are given."""

from collections.abc import Iterable

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Symbol
from graphkeep.edit.texts import Saved
from graphkeep.query.lookup import MAX_LISTED
from graphkeep.query.text import heading
from graphkeep.store.graph import Graph


def several(found: Iterable[list[Symbol]]) -> GraphkeepError:
    rows = [f"  {heading(parts[0])}" for parts in found]
    listed = [*rows[:MAX_LISTED], "  …"] if len(rows) > MAX_LISTED else rows
    return GraphkeepError("\n".join([f"{len(rows)} declarations fit. Give one as path:line:", *listed]))


def require_current(graph: Graph, file: Saved) -> None:
    if graph.true_lines(file.path) != file.lines:
        raise GraphkeepError(f"{file.path} changed meanwhile. Run the command again.")

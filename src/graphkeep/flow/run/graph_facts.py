"""How far the changes of a run reach in the code graph."""

import time
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.index.past import edited_since
from graphkeep.index.refresh import query_by_deadline
from graphkeep.query.impact.impact import impact
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def impact_size(root: Path, base: str, paths: list[str], seconds: float) -> int | None:
    """The changed symbols and all that depend on them, tests aside. None where the graph cannot tell in time."""

    def count(graph: Graph) -> int | None:
        changed = [edited for edited in edited_since(workspace, graph, base) if edited.symbol.path in paths]
        found = impact(graph, changed)
        return len(changed) + len(found.dependents) if found.is_complete and not graph.stale else None

    try:
        workspace = open_workspace(root)
        return query_by_deadline(workspace, count, time.monotonic() + seconds)
    except GraphkeepError:
        return None

"""The commands for the tests that a run's changes reach, where those can stand in for all tests."""

import time
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.text import count
from graphkeep.index.past import edited_since
from graphkeep.index.refresh import query_by_deadline
from graphkeep.query.impact.commands import commands_for
from graphkeep.query.impact.impact import impact
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace

GRAPH_SECONDS = 30


class Narrowed(NamedTuple):
    lines: list[str]  # none if all tests must run
    note: str  # which tests run, and why


def _all(reason: str) -> Narrowed:
    return Narrowed([], f"all tests ran, since {reason}")


def narrowed(root: Path, base: str, paths: list[str], folder: str, seconds: float) -> Narrowed:
    """For the changes in `paths` since the commit `base`, and the tests below `folder`."""

    def choose(graph: Graph) -> Narrowed:
        changed = [edited for edited in edited_since(workspace, graph, base) if edited.symbol.path in paths]
        if set(paths) - {edited.symbol.path for edited in changed}:
            return _all("a changed file has no changed code to follow")
        found = impact(graph, changed)
        tests = [step.id for step, _ in found.tests if step.path.startswith(f"{folder}/" if folder else "")]
        if graph.stale or not found.is_complete:
            return _all("the search for those that the change reaches was cut short")
        if not tests or found.untested:
            return _all("no test is seen to reach some change")
        lines, unknown = commands_for(graph, tests, folder)
        if unknown:
            return _all("the runner of a test is not known")
        return Narrowed(lines, f"only the tests that the change reaches ran, in {count(len(lines), 'command')}")

    try:
        workspace = open_workspace(root)
        return query_by_deadline(workspace, choose, time.monotonic() + min(seconds, GRAPH_SECONDS))
    except GraphkeepError:
        return _all("the graph could not tell in time what has changed")

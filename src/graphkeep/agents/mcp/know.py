"""The tools that answer questions about the code."""

from pathlib import Path

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import SUBSYSTEM_PREFIX, Symbol
from graphkeep.query.context.ask import DEFAULT_BUDGET, answer_text
from graphkeep.query.lookup import each_text, find, merged
from graphkeep.query.relations import impact as impacts
from graphkeep.query.relations.calls import callees, callers
from graphkeep.query.relations.calls_text import callees_text, callers_text
from graphkeep.query.relations.impact_text import impact_text
from graphkeep.query.structure.show import show, shown_text
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

LINES_PER_LIST = 30
# Source for more namesakes than this would bury the one that was meant.
MAX_SHOWN = 3


def explore(workspace: Workspace, graph: Graph, question: str) -> str:
    return answer_text(graph, question, DEFAULT_BUDGET)


def symbol(workspace: Workspace, graph: Graph, name: str) -> str:
    if name.startswith(SUBSYSTEM_PREFIX):
        from graphkeep.query.notes.annotations_text import subsystem_text

        return subsystem_text(graph, name)

    def described(parts: list[Symbol]) -> str:
        whole = merged(parts)
        relations = [callers_text(graph, callers(graph, whole), LINES_PER_LIST)]
        relations += [callees_text(graph, callees(graph, whole), LINES_PER_LIST)] * (whole.kind != SymbolKind.FILE)
        source = [shown_text(show(graph, part)) for part in parts]
        return "\n".join(source + [text.partition("\n")[2] for text in relations])

    return each_text(find(graph, name, Path.cwd()), described, MAX_SHOWN)


def impact(workspace: Workspace, graph: Graph, target: str = "", since: str = "") -> str:
    if target.strip():
        found = find(graph, target, Path.cwd())
        return each_text(
            found, lambda parts: impact_text(impacts.impact_of(graph, merged(parts)), LINES_PER_LIST), MAX_SHOWN
        )
    from graphkeep.index.past import edited_since

    return impact_text(impacts.impact(graph, edited_since(workspace, graph, since or "HEAD")), LINES_PER_LIST)

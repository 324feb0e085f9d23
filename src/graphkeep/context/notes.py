"""The notes and summaries that go with an answer. Where there are none, nothing of them is loaded."""

from collections.abc import Set
from typing import TYPE_CHECKING

from graphkeep.context.asked import Packed
from graphkeep.core.ids import SymbolId
from graphkeep.store.graph import Graph

if TYPE_CHECKING:
    from graphkeep.context.remarks import Remarks

# What those that go with one match may take.
REMARKS_SHARE = 0.2


def remarks_of(graph: Graph, sent: Set[int]) -> "Remarks | None":
    if not graph.annotations:
        return None
    from graphkeep.context.remarks import Remarks

    return Remarks(graph, sent)


def notes_on(graph: Graph, subjects: list[SymbolId], budget: int, sent: Set[int]) -> Packed:
    """For an answer that names code and shows none of it."""
    remarks = remarks_of(graph, sent)
    return Packed(remarks.notes_text(subjects, budget * REMARKS_SHARE), remarks.shown) if remarks else Packed()

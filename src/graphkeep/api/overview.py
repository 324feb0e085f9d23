"""`map`."""

from graphkeep.api.access import Access
from graphkeep.core.text import clipped
from graphkeep.query.lookup import find_folder
from graphkeep.query.structure.overview import overview
from graphkeep.render.overview import annotations_ending, overview_text
from graphkeep.results.browse import Hub, MapResult
from graphkeep.results.notes import AnnotationsRecord
from graphkeep.store.graph import Graph


def map_result(access: Access, folder: str | None, budget: int) -> MapResult:
    return access.answer(
        lambda graph: map_of(graph, budget, find_folder(graph, folder, access.folder) if folder else "")
    )


def map_of(graph: Graph, budget: int, folder: str = "") -> MapResult:
    found, told, ending = overview(graph, budget, folder), AnnotationsRecord(), ""
    if graph.annotations:
        from graphkeep.api.annotations import annotations_on, notes_on_parts

        told = annotations_on(graph, folder)
        ending = annotations_ending(notes_on_parts(graph, folder), told.subsystems, budget)
    room = budget - len(ending)
    return MapResult(
        files=found.files,
        tests=found.tests,
        parts=tuple(found.parts),
        hubs=tuple(Hub.of(symbol, users=users) for symbol, users in found.hubs),
        subsystems=told.subsystems,
        notes=told.notes,
        text=clipped(overview_text(overview(graph, room, folder) if ending else found, room) + ending, budget),
    )

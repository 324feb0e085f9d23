"""The notice of a half-done rename: a name has lost its last definition or read, and other files still spell it."""

import re
from collections.abc import Callable, Collection, Iterator

from graphkeep.context.edits.remnants import Remnant, remnants
from graphkeep.core.text import some_of
from graphkeep.query.names.places import Place
from graphkeep.query.names.rules import NameKind, Usage
from graphkeep.render.places import place_row
from graphkeep.store.former import former_files
from graphkeep.store.graph import Graph

ROWS, NAMED_FILES = 5, 6
# More than this is a checkout or a formatter at work, not an edit.
MAX_CHANGED_FILES = 25


def half_done(
    graph: Graph, since: int, told: Collection[str], said: str, arrived: Callable[[str], bool]
) -> Iterator[tuple[str, str]]:
    """Each name with its notice, without the lines that are `said`. Git itself wrote a file that has `arrived`."""
    formers = former_files(graph, since)
    if len(formers) > MAX_CHANGED_FILES:
        return
    for remnant in remnants(graph, formers, graph.former_routes(since), told):
        places = [place for place in remnant.places if f"  {place.path}:{place.line} " not in said]
        if (places or remnant.template) and not arrived(remnant.path):
            is_named = re.search(rf"(?m)\b{re.escape(remnant.name)} \({re.escape(remnant.path)}\) is gone", said)
            title = f"{remnant.name} is also still spelled at:" if is_named else _title(remnant, places)
            yield remnant.name, "\n  ".join([title, *_rows(places)])


def _title(remnant: Remnant, places: list[Place]) -> str:
    subject = f"The {remnant.noun} {remnant.name}"
    if remnant.template:
        also = ", and still spelled at:" if places else "."
        return f"{subject} is no longer rendered, but it is still there as {remnant.template}{also}"
    if remnant.name == remnant.path:
        return f"{subject} is gone, but is still spelled at:"
    lost = "linked to" if remnant.noun == NameKind.ROUTE and remnant.lost is Usage.READ else remnant.lost
    return f"{subject} is no longer {lost} after the edit of {remnant.path}, but is still spelled at:"


def _rows(places: list[Place]) -> list[str]:
    """Each file gets a row before any gets a second, and the surest uses come first."""
    firsts = {place.path: place for place in reversed(places)}

    def order(place: Place) -> tuple[bool, ...]:
        return place is not firsts[place.path], place.hit.text.file.is_test, not place.kind, place.hit.text.is_prose

    ordered = sorted(places, key=order)
    shown, rest = sorted(ordered[:ROWS], key=places.index), ordered[ROWS:]
    more = f"and {len(rest)} more in {some_of(list(dict.fromkeys(place.path for place in rest)), NAMED_FILES)}"
    return [*map(place_row, shown), *([more] if rest else [])]

"""What a search box offers for the text so far: names that hold it, then what answers it as a question."""

from typing import NamedTuple

from graphkeep.context.answer import leads_of, matches_of
from graphkeep.context.asked import Asked
from graphkeep.languages.language import upwards
from graphkeep.query.structure.picture import file_kind
from graphkeep.store.graph import Graph

MAX_PLACES = 4
MAX_NAMES = 12
MAX_SUGGESTIONS = 20


class Suggestion(NamedTuple):
    id: str
    kind: str


def places(graph: Graph, *, documents: bool) -> list[Suggestion]:
    """Every folder and file: code and production first, and the shortest path first."""
    files = [file for file in graph.files.values() if (file.language or documents) and not file.skipped]
    found: dict[Suggestion, None] = {}
    for file in sorted(files, key=lambda file: (file.is_test, not file.language, len(file.path))):
        found |= {Suggestion(f"{above}/", "folder"): None for above in upwards(file.path)[1:] if above}
        found[Suggestion(file.path, file_kind(file))] = None
    return list(found)


def suggestions(graph: Graph, text: str) -> list[Suggestion]:
    text = text.strip()
    if not text:
        return []
    keys = graph.structure.keys_spelling(text, MAX_NAMES)
    by_key = graph.symbols_by_key(keys)
    named = [Suggestion(by_key[key].id, by_key[key].kind) for key in keys]
    wanted, everywhere = text.lower(), places(graph, documents=True)
    located = [place for place in everywhere if wanted in _spelling(place.id, wanted).lower()][:MAX_PLACES]
    whole = [place for place in located if wanted in (place.id.lower(), _spelling(place.id, "").lower())]
    kinds = dict(everywhere)
    asked = Asked(graph, text, MAX_SUGGESTIONS)
    matches = matches_of(asked, leads_of(asked, 0))
    answers = [Suggestion(symbol.id, kinds.get(symbol.id, symbol.kind)) for symbol, _ in matches]
    return list(dict.fromkeys([*whole, *named, *located, *answers]))[:MAX_SUGGESTIONS]


def _spelling(path: str, wanted: str) -> str:
    return path if "/" in wanted else path.rstrip("/").rpartition("/")[2]

"""The places of a question's exact names as text: a line each, within a share of the budget."""

from collections import Counter

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.text import clipped, count
from graphkeep.query.names.rules import Usage
from graphkeep.query.search.exact import ExactName, NameLine
from graphkeep.query.text import locales_note, part_around

LINE_CHARS = 110
OWNER_CHARS = 60
# Kept back for the line that counts what is cut.
REST_CHARS = 90


def places_text(names: list[ExactName], room: int) -> tuple[str, set[tuple[str, int]]]:
    """With the path and number of each line in it. What a short list leaves goes to the longer ones."""
    texts: dict[str, str] = {}
    listed: set[tuple[str, int]] = set()
    for done, name in enumerate(sorted(names, key=lambda name: len(name.places))):
        if shown := _fitting(name, room // (len(names) - done)):
            texts[name.name] = _text(name, shown)
            room -= len(texts[name.name]) + 1
            listed.update((place.path, place.line) for place in shown)
    return "\n".join(texts[name.name] for name in names if name.name in texts), listed


def _fitting(name: ExactName, room: int) -> list[NameLine]:
    """Every file gets a line before any gets a second, and a test or a manual gets no second."""
    room -= len(_title(name)) + REST_CHARS
    seen: Counter[str] = Counter()
    turns = {}
    for place in name.places:
        turns[place] = seen[place.path]
        seen[place.path] += 1
    for place in name.asides:
        if place.path not in seen:
            turns[place] = seen[place.path] = 0
    chosen = []
    for place in sorted(turns, key=turns.__getitem__):
        room -= len(_row(name, place)) + 1
        if room < 0:
            break
        chosen.append(place)
    order = {path: index for index, path in enumerate(seen)}
    return sorted(chosen, key=lambda place: (order[place.path], place.line))


def _text(name: ExactName, shown: list[NameLine]) -> str:
    rows = [_title(name), *(_row(name, place) for place in shown)]
    rest = {*name.places, *name.asides}.difference(shown)
    files = len({place.path for place in rest})
    if name.unread_files:
        rows.append(
            f"  … and more, in about {count(files + name.unread_files, 'file')}: `graphkeep callers` shows them"
        )
    elif rest:
        rows.append(
            f"  … and {count(len(rest), 'more line')} in {count(files, 'file')}: `graphkeep callers` shows them"
        )
    return "\n".join(rows)


def _title(name: ExactName) -> str:
    return f"`{name.name}` and its uses:" if name.by_edges else f"The lines that spell `{name.name}`:"


def _row(name: ExactName, place: NameLine) -> str:
    symbol = place.symbol
    is_plain = symbol.kind is SymbolKind.FILE or symbol.qualified_name in place.text
    owner = "" if is_plain else f"  {clipped(symbol.qualified_name, OWNER_CHARS)}"
    text = " ".join(place.text.split())
    text = part_around(text, text.find(name.name.rpartition(".")[2]), LINE_CHARS)
    note = " (possible)" if name.by_edges and place.usage is Usage.MENTIONED else locales_note(place.other_locales)
    return f"  {place.path}:{place.line}{note}{owner}  {text}"

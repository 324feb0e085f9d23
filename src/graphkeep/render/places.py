"""The places that spell a name, as text: by their use, or apart from a symbol's edges."""

import shlex
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from graphkeep.core.kinds import PART_KINDS
from graphkeep.core.name_words import is_common, is_compound
from graphkeep.core.text import clipped, count, some_of
from graphkeep.query.names.places import Place, Spelled
from graphkeep.query.names.rules import Usage
from graphkeep.render.by_file import FileList, Row, Sized

TEXT_CHARS = 100
# A single word is mostly something else, so only its likeliest places get a line.
ROWS_FOR_ONE_WORD = 6
ROWS_FOR_DOCUMENT, NAMED_FILES = 4, 5
TITLES = {Usage.DEFINED: "Defined", Usage.SET: "Set", Usage.READ: "Read", Usage.MENTIONED: "Mentioned"}

Quote = Callable[[str], str]
# A title, and its rows. A title with rows ends in a colon. One without is a sentence.
Section = tuple[str, list[str]]


def name_heading(found: Spelled, quote: Quote = str) -> str:
    files = len({place.path for place in found.places})
    extent = f"{count(len(found.places), 'place')} in {count(files, 'file')}"
    return f"{quote(found.name)}  {found.kind or 'no symbol'}, spelled at {extent}"


def name_text(found: Spelled, limit: int) -> str:
    return "\n".join([name_heading(found), *section_lines(name_sections(found, limit))])


def lines_of(found: Spelled | None) -> set[tuple[str, int]]:
    return {(place.path, place.line) for place in found.places} if found else set()


def section_lines(sections: Iterable[Section]) -> list[str]:
    return ["\n  ".join([title, *rows]) for title, rows in sections]


def name_sections(found: Spelled, limit: int, quote: Quote = str) -> Iterator[Section]:
    for title, places, is_noise in _by_usage(found):
        most = min(limit, ROWS_FOR_ONE_WORD) if is_noise else limit
        yield title, _rows(_without_repeats(places)[:most], places, quote)
    yield from _remarks(found, quote)


def sized_name(found: Spelled) -> Sized:
    command = f"graphkeep callers {shlex.quote(found.name)}"
    lists = [
        (title, FileList([_listed(place) for place in places], command), is_noise)
        for title, places, is_noise in _by_usage(found)
    ]

    def text(room: int, _: int) -> str:
        lines = [name_heading(found)]
        for title, own, is_noise in lists:
            lines += [title, *own.lines(min(room, ROWS_FOR_ONE_WORD * TEXT_CHARS) if is_noise else room)]
        return "\n".join(lines + section_lines(_remarks(found, str)))

    return text


def _by_usage(found: Spelled) -> Iterator[tuple[str, list[Place], bool]]:
    """Each title with its places, and whether most of them only share a word."""
    for usage, title in TITLES.items():
        if places := sorted((place for place in found.places if place.usage is usage), key=_order):
            is_among_uses = not is_compound(found.name) and len(places) < len(found.places)
            is_noise = usage is Usage.MENTIONED and (is_common(found.name) or is_among_uses)
            yield f"{title}, {len(places):,}:", places, is_noise


def _listed(place: Place) -> Row:
    text = place_row(place).removeprefix(f"{place.path}:{place.line}  ")
    return Row(place.path, place.line, text, _text(place), place.hit.text.file.is_test)


def _remarks(found: Spelled, quote: Quote) -> Iterator[Section]:
    yield from _limits([found], quote)
    if found.near:
        yield "Symbols with a near name:", list(map(quote, found.near))


def unlinked_sections(
    found: Sequence[Spelled], limit: int, quote: Quote = str, said: set[tuple[str, int]] | None = None
) -> Iterator[Section]:
    """For some symbols' names, each with its likeliest places first. `said` are those that a namesake has shown."""
    by_line = {(place.path, place.line): place for own in found for place in own.places}
    places = [place for line, place in by_line.items() if line not in (said or ())]
    if said is not None:
        said.update(by_line)
    if is_repeat := len(places) < len(by_line):
        places = [place for place in places if is_compound(place.hit.name)]
        yield f"{count(len(by_line) - len(places), 'place')} with no link, like those of a namesake, may be this.", []
    words = [place for place in places if not is_compound(place.hit.name)]
    rare = [place for place in places if is_compound(place.hit.name)]
    likeliest = [place for place in words if len(words) <= ROWS_FOR_ONE_WORD or not place.hit.text.is_prose]
    shown = [*_without_repeats(rare), *_without_repeats(likeliest)[:ROWS_FOR_ONE_WORD]][:limit]
    if places:
        names = some_of([quote(name) for name in dict.fromkeys(own.name for own in found if own.places)], 3)
        title = f"{count(len(places), 'place')} with no link {'spells' if len(places) == 1 else 'spell'} {names}:"
        yield title, _rows(shown, places, quote, with_usage=True)
    yield from () if is_repeat else _limits(found, quote)


def place_row(place: Place, quote: Quote = str, *, with_usage: bool = False) -> str:
    usage = f"({place.usage})" if with_usage and place.usage is not Usage.MENTIONED else ""
    locales = f"(and {count(place.other_locales, 'other locale')})" if place.other_locales else ""
    around = quote(clipped(name, TEXT_CHARS // 2)) if (name := _around(place)) else ""
    return "  ".join(filter(None, [quote(f"{place.path}:{place.line}"), around, quote(_text(place)), usage, locales]))


def _around(place: Place) -> str:
    """What the line does not say itself: the symbol that it is in, or the keys above it."""
    symbol = place.symbol
    if symbol.kind not in PART_KINDS:
        return symbol.qualified_name
    if place.hit.text.is_template or symbol.qualified_name in place.text:
        return ""
    return symbol.qualified_name.removesuffix(f".{symbol.name}") if symbol.line == place.line else symbol.qualified_name


def _text(place: Place) -> str:
    text = " ".join(place.text.split())
    start = text.find(place.hit.name)
    if start + len(place.hit.name) >= TEXT_CHARS:
        text = "…" + text[max(start - TEXT_CHARS // 3, 0) :]
    return clipped(text, TEXT_CHARS)


def _order(place: Place) -> tuple[bool, ...]:
    text = place.hit.text
    return text.file.is_test, not place.kind, text.is_history, text.is_prose, not place.hit.is_whole


def _without_repeats(places: list[Place]) -> list[Place]:
    """A document may have the name on line after line, as in rows of data."""
    counts = Counter[str]()
    kept = []
    for place in places:
        counts[place.path] += not (place.hit.text.is_code or place.hit.text.is_template)
        if counts[place.path] <= ROWS_FOR_DOCUMENT:
            kept.append(place)
    return kept


def _rows(shown: list[Place], places: list[Place], quote: Quote, *, with_usage: bool = False) -> list[str]:
    rows = [place_row(place, quote, with_usage=with_usage) for place in shown]
    hits = {place.hit for place in shown}
    if rest := [place for place in places if place.hit not in hits]:
        files = [quote(path) for path in dict.fromkeys(place.path for place in rest)]
        rows.append(f"{f'… and {len(rest):,} more' if shown else 'all'} in {some_of(files, NAMED_FILES)}")
    return rows


def _limits(found: Sequence[Spelled], quote: Quote) -> Iterator[Section]:
    if cut := [own.name for own in found if own.is_cut]:
        yield f"More files may spell {quote(cut[0])} than were read: `graphkeep grep` searches all.", []
    if unread := sorted({quote(path) for own in found for path in own.unread}):
        yield f"Not indexed, and may use it: {some_of(unread, NAMED_FILES)}.", []
    if hidden := max((own.hidden for own in found), default=0):
        yield f"Not shown: {count(hidden, 'file')} that the agent's settings deny may spell it.", []

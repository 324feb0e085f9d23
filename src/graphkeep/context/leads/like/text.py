"""A feature's places as text: its own files, then a line for each place in shared ones, by kind of file."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from graphkeep.core.text import count
from graphkeep.query.features.parts import PLAUSIBLE, USUAL, Feature, Shared, is_numbered
from graphkeep.query.features.spelling import Name
from graphkeep.query.genres import Genre, genre_of, is_manual_page, text_name
from graphkeep.query.line_kinds import is_comment_or_import
from graphkeep.query.text import part_around
from graphkeep.store.graph import File, Graph

LINE_CHARS = 110
# Lines this close are one place.
NEAR_LINES = 3
OWN_SHARE = 0.25
UNSPELLED_SHARE = 0.12
# Kept back for the headings, and for the line that counts what is cut.
FRAME_CHARS = 200
# Where other files are shown to belong, one that only spells the name gets a single line, some turns later.
WEAK_TURN = 2
MAX_WEAK_FILES = 10

HEADINGS = CODE, TEMPLATES, CONFIGURATION, TRANSLATIONS, TESTS, DOCS = (
    "Code:",
    "Templates:",
    "Configuration:",
    "Translations:",
    "Tests:",
    "Docs:",
)


def feature_text(graph: Graph, feature: Feature, title: str, room: int) -> tuple[str, set[tuple[str, int]]]:
    """With the path and number of each line in it."""
    own = _paths("Its own files:", graph, feature.own, room * OWN_SHARE)
    heading = "Changed with it or its siblings, without its name:"
    unspelled = _paths(heading, graph, feature.unspelled, room * UNSPELLED_SHARE)
    free = room - len("\n".join([title, *own, *unspelled])) - FRAME_CHARS
    chosen: dict[File, dict[int, str]] = {}
    for file, number in _by_turns(graph, feature.shared):
        row = _row(graph, feature.name, file, number)
        free -= len(row) + 1 + (0 if file in chosen else len(_label(graph, file)) + 1)
        if free < 0:
            break
        chosen.setdefault(file, {})[number] = row
    groups: dict[str, list[str]] = {heading: [] for heading in HEADINGS}
    for file, rows in chosen.items():
        groups[_heading(graph, file)] += [_label(graph, file), *(rows[number] for number in sorted(rows))]
    shared = [row for heading, rows in groups.items() if rows for row in (heading, *rows)]
    text = "\n".join([title, *own, *shared, *_rest(feature, chosen), *unspelled])
    return (text, {(file.path, n) for file, rows in chosen.items() for n in rows}) if len(text) <= room else ("", set())


def gaps_text(graph: Graph, name: Name, gaps: list[Shared]) -> str:
    rows = ["In order of name, the new one goes after:"] if gaps else []
    for each in gaps:
        rows += [_label(graph, each.file), *(_row(graph, name, each.file, number) for number in each.lines)]
    return "\n".join(rows)


def _paths(heading: str, graph: Graph, files: list[File], room: float) -> list[str]:
    rows: list[str] = []
    for file in files:
        room -= len(row := _label(graph, file)) + 1
        if room < 0:
            rows.append(f"  … and {count(len(files) - len(rows), 'more file')}")
            break
        rows.append(row)
    return [heading, *rows] if rows else []


def _label(graph: Graph, file: File) -> str:
    text = text_name(file)
    start, _, end = text.partition("*")
    others = graph.files.values() if file.role else ()
    locales = sum(f.path.startswith(start) and f.path.endswith(end) and text_name(f) == text for f in others)
    return f"  {file.path} (one of {locales} locales)" if locales > 1 else f"  {file.path}"


def _by_turns(graph: Graph, shared: list[Shared]) -> Iterator[tuple[File, int]]:
    """Every file gets a line before any gets a second. Files that only spell the name wait for those that belong."""
    has_usual = any(each.support >= USUAL for each in shared)
    left_out = _earlier_migrations([each.file.path for each in shared])
    weak = [each.file.path for each in shared if has_usual and each.support < PLAUSIBLE]
    left_out.update(weak[MAX_WEAK_FILES:])
    turns = []
    for rank, each in enumerate(each for each in shared if each.file.path not in left_out):
        numbers = _places(graph.lines(each.file.path) or [], each.lines)
        timed = [(WEAK_TURN, numbers[0])] if each.file.path in weak else enumerate(numbers)
        turns += [(turn, rank, each.file, number) for turn, number in timed]
    return ((file, number) for _, _, file, number in sorted(turns))


def _places(lines: list[str], numbers: list[int]) -> list[int]:
    """A line for each run of near ones. A statement says more than an import or a comment."""

    def is_aside(number: int) -> bool:
        return is_comment_or_import(lines[number - 1])

    runs = [[numbers[0]]]
    for above, number in pairwise(numbers):
        if number - above > NEAR_LINES or is_aside(above) != is_aside(number):
            runs.append([])
        runs[-1].append(number)
    return sorted((run[0] for run in runs), key=is_aside)


def _earlier_migrations(paths: list[str]) -> set[str]:
    """Numbered files repeat a list each time that it grows, and none is edited again. The last one shows how."""
    numbered = sorted(filter(is_numbered, paths))
    return {path for path, later in pairwise(numbered) if path.rpartition("/")[0] == later.rpartition("/")[0]}


def _row(graph: Graph, name: Name, file: File, number: int) -> str:
    line = (graph.lines(file.path) or [])[number - 1].strip()
    start, _ = name.span_in(line) or (0, 0)
    return f"    {number}\t{part_around(line, start, LINE_CHARS)}"


def _rest(feature: Feature, chosen: dict[File, dict[int, str]]) -> list[str]:
    cut = +Counter({each.file: len(each.lines) - len(chosen.get(each.file, ())) for each in feature.shared})
    unlisted = len(cut.keys() - chosen.keys())
    where = ["these files"] if cut.keys() & chosen.keys() else []
    where += [count(unlisted, "other file")] if unlisted else []
    lines = f"{count(cut.total(), 'more line')} in {' and '.join(where)}"
    unread = f"{count(feature.unread, 'unread file')} with its words"
    parts = [part for part, number in ((lines, len(cut)), (unread, feature.unread)) if number]
    return [f"… and {', and '.join(parts)}"] if parts else []


def _heading(graph: Graph, file: File) -> str:
    genre = genre_of(graph, file)
    if file.is_test:
        return TESTS
    if genre in (Genre.PROSE, Genre.HISTORY) or is_manual_page(file):
        return DOCS
    if genre is Genre.CODE:
        return TEMPLATES if file.format else CODE
    return TRANSLATIONS if genre is Genre.TRANSLATION else CONFIGURATION

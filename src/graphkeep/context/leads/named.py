"""The places of a question's names as text: all of them for its subject, and a short list for a name in passing."""

import shlex
from itertools import islice

from graphkeep.context.asked import Asked, Lead, Spot, once
from graphkeep.context.leads.fitting import fitted, room_for
from graphkeep.context.phrasing.subject import asks_for_no_more, is_renaming
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.core.words import searchable
from graphkeep.query.search.exact import ExactName, NameLine, Standing, exact_name
from graphkeep.query.search.meant import Meant
from graphkeep.query.search.terms import Form
from graphkeep.query.text import locales_note, part_around
from graphkeep.render.by_file import FileList, Row

MAX_NAMES = 3
MAX_SUBJECTS = 6
LINE_CHARS, BRIEF_CHARS = 120, 70
# For all the names in passing together.
PASSING_CHARS = 900
WORDED_IN_PASSING = 2
# What the subject's lines may take when the question asks for more than them.
SUBJECT_SHARE = 0.7
STEM_CHARS = 5


def lead_for(asked: Asked, meant: list[Meant], budget: int) -> Lead | None:
    text = asked.question.text
    subjects = _found(asked, [one for one in meant if one.term.is_subject], MAX_SUBJECTS)
    names = subjects or _found(asked, [one for one in meant if not one.term.is_subject], MAX_NAMES)
    if not names:
        return None
    is_sure = any(name.is_sure for name in names)
    # A file has code of its own, and a plain word may also stand for a feature.
    is_wider = any(one.is_file or (one.term.form is Form.WORD and not one.sought.isupper()) for one in meant)
    is_whole = bool(subjects) and is_sure and asks_for_no_more(text, [name.term for name in names])
    is_whole = is_whole and (is_renaming(text) or not is_wider)
    share = budget if is_whole else int(budget * SUBJECT_SHARE) if subjects else min(PASSING_CHARS, budget // 2)
    lists = [_list(asked, name) for name in names]

    def sized(room: int, _: int) -> str:
        return "\n".join(line for name, own in zip(names, lists, strict=True) for line in _lines(name, own, room))

    listed = {(row.path, row.line) for own in lists for row in own.worded(room_for(sized, share))}
    spots = [] if is_whole and is_renaming(text) else _spots(names)
    return Lead(once(fitted(sized, share, 0), asked.sent), listed, spots, is_whole, is_sure)


def _spots(names: list[ExactName]) -> list[Spot]:
    """Each symbol once."""
    spots: dict[Symbol, int] = {}
    for symbol, line in (spot for name in names for spot in name.spots):
        spots[symbol] = spots.get(symbol) or line
    return [Spot(*spot) for spot in spots.items()][:MAX_NAMES]


def _found(asked: Asked, meant: list[Meant], most: int) -> list[ExactName]:
    """`Cart.total` and `total` may be the same."""
    apart = {one.sought: one for one in reversed(meant)}.values()
    names = (exact_name(asked.graph, one) for one in meant if one in apart)
    return list(islice(filter(None, names), most))


def _list(asked: Asked, name: ExactName) -> FileList:
    lines = name.lines if name.term.is_subject else _by_relevance(asked, name)
    pattern = shlex.quote(name.sought)
    if name.by_edges:
        command = f"graphkeep callers {shlex.quote(name.term.text)}"
    else:
        command = f"graphkeep grep --fixed {'-- ' if name.term.form is Form.FLAG else ''}{pattern}"
    return FileList(list(map(_row, lines)), command, worded=0 if name.term.is_subject else WORDED_IN_PASSING)


def _by_relevance(asked: Asked, name: ExactName) -> list[NameLine]:
    """Of lines that stand alike, first those whose path, owner and text have more of the question's other words."""
    stems = {word[:STEM_CHARS] for word in asked.question.words} - _stems(name.sought)

    def order(line: NameLine) -> tuple[Standing, int]:
        hit = line.hit
        around = f"{hit.path} {hit.symbol.qualified_name} {hit.head} {hit.tail}"
        return line.standing, -len(stems & _stems(around)) if line.standing < Standing.ASIDE else 0

    return sorted(name.lines, key=order)


def _stems(text: str) -> set[str]:
    return {word[:STEM_CHARS] for word in searchable(text).split()}


def _lines(name: ExactName, own: FileList, room: int) -> list[str]:
    sure = [row for row in own.rows if not row.is_possible]
    extent = f"{count(len(sure), 'line')} in {count(len({row.path for row in sure}), 'file')}"
    extent = f"at least {extent}" if name.is_cut else extent
    if possible := len(own.rows) - len(sure):
        extent += f", and {count(possible, 'possible line')}"
    shown = f'"{name.term.text}"' if name.term.form is Form.MESSAGE else f"`{name.term.text}`"
    keys = " and its key" if any(line.note for line in name.lines) else ""
    lines = [f"{shown}{' and its uses' if name.by_edges else keys}, {extent}:", *own.lines(room)]
    if name.hidden:
        lines.append(f"  Not shown: {count(name.hidden, 'file')} that the agent's settings deny may spell it.")
    return lines


def _row(line: NameLine) -> Row:
    hit = line.hit
    text = " ".join(hit.text.lines[hit.line - 1].split())
    middle = text.find(hit.name) + len(hit.name) // 2
    notes = locales_note(line.other_locales) + (f" (key {line.note})" if line.note not in text else "")

    def within(width: int) -> str:
        width = max(width, len(hit.name))
        is_at_start = middle + len(hit.name) // 2 < width
        return part_around(text, 0 if is_at_start else middle, width) + notes

    whole = within(LINE_CHARS) + (" (possible)" if line.is_possible else "")
    return Row(hit.path, hit.line, whole, within(BRIEF_CHARS), line.standing >= Standing.TEST, line.is_possible)

"""Spend a budget of characters on the passages that are most likely meant, and no more of it than they are worth."""

import math
from collections.abc import Iterator
from functools import cache, partial
from itertools import islice

from graphkeep.context.asked import Asked, Listed, Packed, Spot, one_after_other, room_beside
from graphkeep.context.excerpts import Excerpts
from graphkeep.context.spots import Chances, add_spots
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped
from graphkeep.query.search.in_file import FileText
from graphkeep.query.search.passages import Passage
from graphkeep.query.search.scoring import rarity
from graphkeep.query.text import MAX_LINE_CHARS
from graphkeep.store.graph import File

# Where ranked code follows them, the spots of a lead may take this much.
SPOTS_SHARE = 0.7
# So many tell a story of their own, as the steps of a flow do. The ranking then adds only pointers.
MANY_SPOTS = 5
READ_FILES = 8
ROOM_PER_FILE = 800
# A change often edits several files and several places in each, so lesser chances count for more than they say.
FILE_EXPONENT = 0.7
# What a passage must promise for each 1,000 characters. A prompt did not ask for code, and pays for it at every turn.
PROMPT_PRICE = 0.034
ASKED_PRICE = 0.02
HEADING_CHARS = 80
# So many of the best passages come with their function's first line, which has its parameters.
WITH_SIGNATURE = 2
# A match is sure if one symbol has this share of the prompt's words, or of a long one the worth of many rare words.
SURE_SHARE = 0.4
MANY_RARE_WORDS = 2.5
# And if those words are worth about one that is rare, and the best file stands out.
FEW_RARE_WORDS = 0.8
SURE_CHANCE = 0.18
# With less sureness than this, a prompt gets only a few pointers.
LEAST_SURENESS = 0.45
FEW_POINTERS = 4
POINTERS = 7
POINTER_CHANCE = 0.008
POINTER_SHARE = 0.12
POINTER_CHARS, USUAL_POINTER_CHARS = 200, 70
# These get a pointer also where other code of their file is shown.
LEADING_MATCHES = 3


def pack(asked: Asked, spots: list[Spot], budget: int, listed: Listed, *, ranked: bool) -> Packed:
    """The code of the spots, then that of the ranking. Source that the session has is only pointed to."""
    kept_back = min(int(budget * POINTER_SHARE), POINTERS * USUAL_POINTER_CHARS) if ranked else 0
    excerpts = Excerpts(asked.graph, budget - kept_back, listed, asked.sent)
    chances_in = cache(partial(_chances_in, asked))
    has_more = ranked and len(spots) < MANY_SPOTS
    left_out = add_spots(asked.graph, chances_in, excerpts, spots, excerpts.room * (SPOTS_SHARE if has_more else 1))
    sureness = _sureness(asked) if has_more else 0
    if sureness >= LEAST_SURENESS:
        for place, (owner, first, last) in enumerate(_worth_sending(asked, chances_in, sureness, excerpts.room)):
            if excerpts.add(owner, first, last) and place < WITH_SIGNATURE and owner.kind in CALLABLE_KINDS:
                excerpts.add(owner, owner.line, owner.line)
    code = excerpts.packed()
    others = islice(_unshown(asked, excerpts), POINTERS if code.text and has_more else FEW_POINTERS) if ranked else ()
    title = "Also relevant:" if code.text else "Perhaps relevant:"
    return one_after_other(
        code._replace(text=code.text[:budget]),
        Packed(_pointers(title, [*left_out, *others], room_beside(code.text, budget))),
    )


def _chances_in(asked: Asked, file: File) -> dict[Passage, float]:
    lines = asked.graph.lines(file.path)
    return FileText(asked.graph, asked.question, asked.ranking, file, lines).chances() if lines else {}


def _sureness(asked: Asked) -> float:
    """Some file always matches best. This says whether that is a match at all, up to 1."""
    ranking = asked.ranking
    if ranking.mentions.is_sure or not asked.is_prompt:
        return 1
    leading = (ranking.signals[file] for file in islice(ranking.chances, LEADING_MATCHES))
    share = max((max(found.symbol_share, found.named_file) for found in leading), default=0)
    rare_words = share * sum(ranking.wording.worths.values()) / rarity(1, len(asked.graph.code_files))
    measures = (
        max(share / SURE_SHARE, rare_words / MANY_RARE_WORDS),
        rare_words / FEW_RARE_WORDS,
        max(ranking.chances.values(), default=0) / SURE_CHANCE,
    )
    return math.prod(min(measure, 1) for measure in measures)


def _worth_sending(asked: Asked, chances_in: Chances, sureness: float, room: int) -> list[Passage]:
    """The best value for their size first."""
    price = (PROMPT_PRICE if asked.is_prompt else ASKED_PRICE) / 1000
    values: dict[Passage, float] = {}
    for file, chance in islice(asked.ranking.chances.items(), min(READ_FILES, 1 + max(room, 0) // ROOM_PER_FILE)):
        weight = sureness * chance**FILE_EXPONENT
        if weight > price * 4 * HEADING_CHARS:
            lines = asked.graph.lines(file.path) or []
            for passage, share in chances_in(file).items():
                size = sum(min(len(line), MAX_LINE_CHARS) + 5 for line in lines[passage.first - 1 : passage.last])
                values[passage] = weight * share / (size + HEADING_CHARS)
    ordered = sorted(values, key=lambda passage: -values[passage])
    return ordered[: max(sum(value >= price for value in values.values()), not asked.is_prompt)]


def _unshown(asked: Asked, excerpts: Excerpts) -> Iterator[Symbol]:
    """The leading matches that have no code in the answer, and the best of each likely file that has none."""
    paths = excerpts.paths
    likely = {file.path for file, chance in asked.ranking.chances.items() if chance >= POINTER_CHANCE}
    for place, (symbol, _) in enumerate(asked.ranking.matches):
        is_new = symbol.path in likely and symbol.path not in paths
        is_leading = place < LEADING_MATCHES and symbol.qualified_name and not excerpts.has_some_of(symbol)
        if (is_new or is_leading) and not excerpts.has_all(symbol.path, symbol.line, symbol.end_line):
            paths.add(symbol.path)
            yield symbol


def _pointers(title: str, symbols: list[Symbol], room: int) -> str:
    text = title
    for symbol in dict.fromkeys(symbols):
        name = f"{symbol.kind} {symbol.qualified_name}" if symbol.kind in PART_KINDS else symbol.qualified_name
        row = symbol.path if symbol.kind is SymbolKind.FILE else f"{symbol.path}:{symbol.line}  {name}"
        if len(longer := f"{text}\n{clipped(row, POINTER_CHARS)}") <= room:
            text = longer
    return "" if text == title else text

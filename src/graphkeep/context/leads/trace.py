"""A stack trace gets its frames in this repository, their code, and the types that its message names."""

from graphkeep.context.asked import Asked, Lead, Spot, once
from graphkeep.query.text import short_name

FRAMES_SHARE = 0.25
TITLE = "The trace's frames in this repository, innermost first:"


def lead(asked: Asked, budget: int) -> Lead | None:
    if not asked.question.frames or not (frames := asked.ranking.mentions.trace):
        return None
    text = TITLE
    for symbol, line in frames if len(frames) > 1 else ():
        row = f"\n  {symbol.path}:{line or symbol.line}  {short_name(symbol.id)}"
        if len(text + row) > budget * FRAMES_SHARE:
            break
        text += row
    leading = {match.symbol.id for match in asked.ranking.matches[: len(frames)]}
    spots = [Spot(symbol, line) for symbol, line in frames if symbol.id in leading]
    if spots:
        spots[1:1] = [spot for spot in _named(asked, spots[0]) if spot.symbol not in dict(spots)]
    return Lead(once("" if text == TITLE else text, asked.sent), spots=spots)


def _named(asked: Asked, innermost: Spot) -> list[Spot]:
    """What the exception's message names, unless the trace is only part of an issue."""
    from graphkeep.query.failures.prose import paste_in

    if not (paste := paste_in(asked.text)) or not paste.is_alone:
        return []
    from graphkeep.query.failures.declarations import named_by_exception

    return list(map(Spot, named_by_exception(asked.graph, innermost.symbol.path, innermost.line, paste.lines)))

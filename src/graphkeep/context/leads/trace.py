"""A stack trace gets its frames in this repository, and their code."""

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
    return Lead(once("" if text == TITLE else text, asked.sent), spots=spots)

"""The answer to "add X like Y": Y's places, and then its main code."""

from graphkeep.context.asked import Asked, Lead, Spot, once, room_beside
from graphkeep.context.leads.like.text import feature_text, gaps_text
from graphkeep.context.leads.like.wording import Addition, Likeness
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.query.features.model import kinds_meant, model_named
from graphkeep.query.features.order import gaps_for
from graphkeep.query.features.parts import feature_named, main_code
from graphkeep.query.features.sibling import latest_sibling
from graphkeep.query.features.spelling import name_of

LIST_SHARE = 0.55
# All that goes with a request whose model is our own choice.
UNASKED_CHARS = 3000
HEADING_CHARS = 150


def named_model(asked: Asked, likeness: Likeness, budget: int) -> Lead | None:
    if not (name := model_named(asked.graph, likeness.model)):
        return None
    kinds = kinds_meant(likeness.kinds)
    feature = feature_named(asked.graph, name, kinds)
    text, listed = feature_text(asked.graph, feature, f"What makes up `{name.text}`:", int(budget * LIST_SHARE))
    if not text or not (feature.own or feature.shared):
        return None
    code = main_code(asked.graph, feature, kinds)
    ids = [symbol.id for symbol in code]
    return Lead(once(text, asked.sent), listed, [Spot(symbol) for symbol in code], likeness.is_all, ids=ids)


def unnamed_model(asked: Asked, addition: Addition, budget: int) -> Lead | None:
    if not (found := latest_sibling(asked.graph, addition.kind, addition.new)):
        return None
    name, family = found
    kinds = kinds_meant(addition.kind)
    feature = feature_named(asked.graph, name, kinds, family)
    siblings = f"{count(len(family.members), 'sibling')} in {family.pattern}"
    title = f"There are {siblings}. Taking `{name.text}` as the model, here is what makes it up:"
    new, room = name_of(" ".join(addition.new)), min(budget, UNASKED_CHARS)
    beside = gaps_text(asked.graph, new, gaps_for(asked.graph, feature, family, new)) if addition.new else ""
    text, listed = feature_text(asked.graph, feature, title, room_beside(beside, room))
    if not text:
        return None
    text = f"{text}\n{beside}".rstrip()
    code = main_code(asked.graph, feature, kinds)[:1]
    spots = [Spot(symbol) for symbol in code if len(text) + _chars(asked, symbol) <= room]
    return Lead(once(text, asked.sent), listed, spots, is_whole=True, ids=[symbol.id for symbol in code])


def _chars(asked: Asked, symbol: Symbol) -> int:
    lines = (asked.graph.lines(symbol.path) or [])[symbol.first_line - 1 : symbol.end_line]
    return HEADING_CHARS + sum(len(f"{symbol.end_line}\t{line}\n") for line in lines)

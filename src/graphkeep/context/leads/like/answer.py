"""The answer to "add X like Y": Y's places, and then its main code."""

from graphkeep.context.asked import Asked, Lead, Spot, once, room_beside
from graphkeep.context.leads.like.text import feature_text, gaps_text
from graphkeep.context.leads.like.wording import Addition, Likeness, Part
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.core.words import searchable_prose
from graphkeep.query.features.model import kinds_meant, model_named
from graphkeep.query.features.order import gaps_for
from graphkeep.query.features.owned import counterpart_files, part_of, types_named
from graphkeep.query.features.parts import feature_named, main_code
from graphkeep.query.features.sibling import latest_sibling
from graphkeep.query.features.spelling import Name, name_of

LIST_SHARE = 0.55
# All that goes with a request whose model is our own choice.
UNASKED_CHARS = 3000
HEADING_CHARS = 150
# Most of the room is for the code that is to get the part.
PART_SHARE = 0.2
TARGET_TYPES = 2
# The part's words, like its owner's, would only find that owner again.
OWNED_WORD_WEIGHT = 0.2


def named_model(asked: Asked, likeness: Likeness, budget: int) -> Lead | None:
    if not (name := model_named(asked.graph, likeness.model)):
        return None
    if likeness.part:
        if found := _owned_part(asked, name, likeness.part, budget):
            return found
        if likeness.part.is_owned and likeness.part.target and not _is_new(asked, likeness.part):
            return None
    kinds = kinds_meant(likeness.kinds)
    feature = feature_named(asked.graph, name, kinds)
    text, listed = feature_text(asked.graph, feature, f"What makes up `{name.text}`:", int(budget * LIST_SHARE))
    if not text or not (feature.own or feature.shared):
        return None
    code = main_code(asked.graph, feature, kinds)
    ids = [symbol.id for symbol in code]
    return Lead(once(text, asked.sent), listed, [Spot(symbol) for symbol in code], likeness.is_all, ids=ids)


def _is_new(asked: Asked, part: Part) -> bool:
    """As Zulip is in "add Zulip to the senders like Slack has": it is a sibling of the model, and no part of it."""
    return part.name[0].istitle() and not model_named(asked.graph, part.name[:1])


def _owned_part(asked: Asked, owner: Name, part: Part, budget: int) -> Lead | None:
    """The owner's lines with the part. The ranking is turned from the owner to what is to get one."""
    graph = asked.graph
    target = model_named(graph, part.target) if part.target else None
    if not (part.is_owned or target) or _is_new(asked, part):
        return None
    if not (found := part_of(graph, owner, part.name, loosely=part.is_owned)):
        return None
    feature, holders = found
    title = f"Where `{owner.text}` has `{' '.join(part.name)}`:"
    text, listed = feature_text(graph, feature, title, int(budget * PART_SHARE))
    if not text:
        return None
    paths = counterpart_files(graph, feature, owner, target) if target else []
    question, others = asked.question, searchable_prose(" ".join([owner.text, *part.name])).split()
    asked.question = question._replace(
        words=question.words | {word: OWNED_WORD_WEIGHT for word in others if word in question.words},
        topic=dict.fromkeys(paths, 1),
    )
    types = types_named(graph, target, [holders[0][0].path, *paths]) if target else []
    spots = [Spot(*holders[0]), *map(Spot, types[:TARGET_TYPES])]
    return Lead(once(text, asked.sent), listed, spots, ids=[spot.symbol.id for spot in spots])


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

"""A request to add X like Y gets the places that make up Y. If it names only X's kind, Y is the latest sibling."""

from graphkeep.context.asked import Asked, Lead
from graphkeep.core.text import word_set

# The request stands at the start, and has one of these.
OPENING_CHARS = 500
MAKING_WORDS = word_set(
    """add adds added adding implement implements implementing create build write make introduce support new need want
    another mirror copy clone replicate same i'd we'd"""
)


def lead(asked: Asked, budget: int) -> Lead | None:
    opening = asked.text[:OPENING_CHARS]
    if MAKING_WORDS.isdisjoint(opening.lower().replace(":", " ").replace("\u2019", "'").split()):
        return None
    from graphkeep.context.leads.like.wording import addition_in, likenesses_in

    likenesses, addition = likenesses_in(opening), addition_in(opening)
    if not likenesses and not addition:
        return None
    from graphkeep.context.leads.like.answer import named_model, unnamed_model

    named = next((found for likeness in likenesses if (found := named_model(asked, likeness, budget))), None)
    return named or (unnamed_model(asked, addition, budget) if addition else None)

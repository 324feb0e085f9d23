"""A question that spells a name gets the lines that have it."""

from graphkeep.context.asked import Asked, Lead, once

# What those lines may take. In a long question, the name is only a part of what is asked.
PLACES_SHARE = 0.5
LONG_QUESTIONS_PLACES_SHARE = 0.25
SHORT_QUESTION_CHARS = 160


def lead(asked: Asked, budget: int) -> Lead | None:
    if not asked.question.exact:
        return None
    from graphkeep.query.search.exact import exact_names

    if not (names := exact_names(asked.graph, asked.question)):
        return None
    from graphkeep.context.leads.named import places_text

    share = PLACES_SHARE if len(asked.question.text) <= SHORT_QUESTION_CHARS else LONG_QUESTIONS_PLACES_SHARE
    text, listed = places_text(names, int(budget * share))
    return Lead(once(text, asked.sent), listed, is_sure=any(name.is_sure for name in names))

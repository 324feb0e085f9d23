"""A question that spells a name, a key or a message gets the lines that have it."""

from graphkeep.context.asked import Asked, Lead
from graphkeep.context.leads.terms import terms_in

MAX_TERMS = 12


def lead(asked: Asked, budget: int) -> Lead | None:
    terms = terms_in(asked.question.text)
    if len(asked.question.frames) > 1:
        terms = [term for term in terms if term.is_subject]
    if not terms:
        return None
    from graphkeep.query.search.meant import meant_by

    terms.sort(key=lambda term: not term.is_subject)
    if not (meant := [one for term in terms[:MAX_TERMS] if (one := meant_by(asked.graph, term))]):
        return None
    from graphkeep.context.leads.named import lead_for

    return lead_for(asked, meant, budget)

"""A question that spells a name, a key or a message gets the lines that have it."""

from graphkeep.context.asked import Asked, Lead
from graphkeep.context.phrasing.terms import terms_in
from graphkeep.core.words import searchable
from graphkeep.query.search.terms import Term
from graphkeep.store.graph import Graph

MAX_TERMS = 12
# Of a name in passing that more files have, a few lines would be any few. Ranking finds its definition.
WIDESPREAD_FILES = 60


def lead(asked: Asked, budget: int) -> Lead | None:
    terms = terms_in(asked.question.text)
    if len(asked.question.frames) > 1:
        terms = [term for term in terms if term.is_subject]
    terms = [term for term in terms if term.is_subject or not _is_widespread(asked.graph, term)]
    if not terms:
        return None
    from graphkeep.query.search.meant import meant_by

    terms.sort(key=lambda term: not term.is_subject)
    if not (meant := [one for term in terms[:MAX_TERMS] if (one := meant_by(asked.graph, term))]):
        return None
    from graphkeep.context.leads.named import lead_for

    found, question = lead_for(asked, meant, budget), asked.question
    if found is None or question.title != question.text:
        return found
    # In a short question, what stands in backticks is the answer whatever the other words match.
    return found._replace(ids=[symbol.id for symbol, _ in found.spots if f"{symbol.name}`" in question.text])


def _is_widespread(graph: Graph, term: Term) -> bool:
    words = searchable(term.text)
    return bool(words) and len(graph.words.code.files_with_phrases([words])) > WIDESPREAD_FILES

"""A question for callers, callees, heirs, impact or a path is answered by edges."""

from graphkeep.context.asked import Asked, Lead, once, one_after_other, room_beside
from graphkeep.context.leads.intent import relations_in
from graphkeep.context.notes import notes_on

# What a relation may take when the question asks for more than that.
RELATION_SHARE = 0.4


def lead(asked: Asked, budget: int) -> Lead | None:
    for relation in relations_in(asked.text):
        from graphkeep.context.leads.related import fitted, related

        if not (answer := related(asked.graph, relation)):
            continue
        if not answer.is_whole:
            return Lead(once(fitted(answer.text, int(budget * RELATION_SHARE)), asked.sent), ids=answer.ids)
        notes = notes_on(asked.graph, list(answer.subjects), budget, asked.sent)
        listing = once(fitted(answer.text, room_beside(notes.text, budget)), asked.sent)
        return Lead(one_after_other(listing, notes), is_whole=True, ids=answer.ids)
    return None

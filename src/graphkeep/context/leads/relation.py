"""A question for callers, callees, heirs, impact or a path is answered by edges."""

from graphkeep.context.asked import Asked, Lead, Spot, once, one_after_other, room_beside
from graphkeep.context.notes import notes_on
from graphkeep.context.phrasing.intent import relations_in
from graphkeep.core.kinds import SymbolKind

# When the question asks for more, the rest is left for code, unless the direct uses need it to be named at all.
RELATION_SHARE = 0.4
SHORT_LISTS = 4


def lead(asked: Asked, budget: int) -> Lead | None:
    for relation in relations_in(asked.text):
        from graphkeep.context.leads.fitting import fitted, fitted_to_share
        from graphkeep.context.leads.relation_answer import related

        if not (answer := related(asked.graph, relation)):
            continue
        if not answer.is_whole:
            text = fitted_to_share(answer.text, int(budget * RELATION_SHARE), budget, SHORT_LISTS)
            spots = [Spot(symbol) for symbol in answer.subjects if symbol.kind is not SymbolKind.FILE]
            return Lead(once(text, asked.sent), spots=spots, ids=answer.ids)
        notes = notes_on(asked.graph, [symbol.id for symbol in answer.subjects], budget, asked.sent)
        listing = once(fitted(answer.text, room_beside(notes.text, budget)), asked.sent)
        return Lead(one_after_other(listing, notes), is_whole=True, ids=answer.ids)
    return None

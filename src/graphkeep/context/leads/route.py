"""A request, such as `POST /api/orders/42`, gets its route and who sends it."""

from graphkeep.context.asked import Asked, Lead, Spot, once
from graphkeep.core.text import clipped
from graphkeep.query.routes import handlers_of

ROUTES_SHARE = 0.25


def lead(asked: Asked, budget: int) -> Lead | None:
    if not asked.question.requests or not (routes := asked.ranking.mentions.routes):
        return None
    from graphkeep.render.routes import requested_text

    spots = [Spot(handler) for handler in handlers_of(asked.graph, routes, asked.question.requests)]
    return Lead(once(clipped(requested_text(routes), int(budget * ROUTES_SHARE)), asked.sent), spots=spots)

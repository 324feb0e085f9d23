"""A question about how something works gets the calls that connect its best matches."""

import re

from graphkeep.context.asked import Asked, Lead, once

CHAIN_SHARE = 0.25
CHAINS = 10
ASKS_FOR_FLOW = re.compile(
    r"\bhow (?:does|do(?! [iy])|is|are|did)\b|\bwhat happens\b|\bwalk me\b|\b(?:flow|lifecycle|explain|trace)\b"
    r"|어떻게|흐름|과정|如何|怎么|怎样|怎麼|流程|どのよう|どうやっ|流れ|仕組み",
    re.IGNORECASE,
)


def lead(asked: Asked, budget: int) -> Lead | None:
    if not ASKS_FOR_FLOW.search(asked.question.text.partition("\n")[0]):
        return None
    from graphkeep.context.leads.chain import chains, chains_text

    text = chains_text(chains(asked.graph, asked.ranking, CHAINS, through_hits=False), budget * CHAIN_SHARE)
    return Lead(once(text, asked.sent), is_sure=False) if text else None

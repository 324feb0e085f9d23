"""A question about how something works gets the chain of calls from its entry to its effect."""

import re

from graphkeep.context.asked import Asked, Lead, once

CHAIN_SHARE = 0.4
# A request that only has such a word, as "fix the login flow" does, wants the place to edit.
ASKS_FOR_FLOW = (
    r"\bhow do (?!(?:i|you|we)\b)"
    r"|(?:^|[.,:?] |\b(?:please|you) )(?:explain|trace)\b|\b(?:what|show|describe)\b.{0,80}\b(?:flow|lifecycle)\b"
)
SIGNS = ("how do ", "explain", "trace", "flow", "lifecycle")
PHRASES = ("how does ", "how is ", "how are ", "how did ", "what happens", "walk me ", "walk us ")
ASIAN_PHRASES = "어떻게 흐름 과정 如何 怎么 怎样 怎麼 流程 どのよう どうやっ 流れ 仕組み".split()


def lead(asked: Asked, budget: int) -> Lead | None:
    if not _asks_for_flow(asked.question.text.partition("\n")[0].lower()):
        return None
    from graphkeep.context.chains.chain import chains_for, spots_of
    from graphkeep.context.chains.text import chains_text

    chains = chains_for(asked)
    for kept in (chains, [chain._replace(side={}) for chain in chains[:1]]):
        if kept and len(text := chains_text(kept)) <= budget * CHAIN_SHARE:
            return Lead(once(text, asked.sent), spots=spots_of(kept), is_sure=False)
    return None


def _asks_for_flow(title: str) -> bool:
    if any(f" {phrase}" in f" {title}" for phrase in PHRASES) or any(phrase in title for phrase in ASIAN_PHRASES):
        return True
    return any(sign in title for sign in SIGNS) and re.search(ASKS_FOR_FLOW, title) is not None

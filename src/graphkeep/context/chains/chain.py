"""From a question to its chain, and to the code of each step."""

from itertools import pairwise, zip_longest

from graphkeep.context.asked import Asked, Spot
from graphkeep.context.chains.handlers import with_handlers
from graphkeep.context.chains.neighbourhood import Neighbourhood
from graphkeep.context.chains.screens import with_form
from graphkeep.context.chains.search import Chain, ChainSearch
from graphkeep.context.chains.steps import Step
from graphkeep.context.chains.subject import Subject
from graphkeep.context.chains.wording import words_of_flow
from graphkeep.core.model import Symbol
from graphkeep.store.graph import Graph


def chains_for(asked: Asked) -> list[Chain]:
    if not (words := words_of_flow(asked)):
        return []
    graph, subject = asked.graph, Subject(words, asked.ranking.words)
    near = Neighbourhood(graph, subject, asked.ranking.relevance)
    found = ChainSearch(with_handlers(graph, near, subject), subject).chains()
    chains = [chain._replace(steps=with_form(graph, near, chain.steps)) for chain in found]
    for chain in chains:
        for step, callee in pairwise(chain.steps):
            step.symbol = _declaration_at(graph, step, step.calls[callee].line)
    return chains


def _declaration_at(graph: Graph, step: Step, line: int) -> Symbol:
    """Overloads share an id, and so a step."""
    if step.symbol.first_line <= line <= step.symbol.end_line:
        return step.symbol
    return next((s for s in graph.symbols_with_id(step.id) if s.first_line <= line <= s.end_line), step.symbol)


def spots_of(chains: list[Chain]) -> list[Spot]:
    """Each with the line of its call to the next. Side steps come last, where room may have run out."""
    lines: dict[Symbol, int] = {}
    for chain in chains:
        for step, callee in zip_longest(chain.steps, chain.steps[1:]):
            lines.setdefault(step.symbol, step.calls[callee].line if callee else 0)
    sides = [Spot(side.symbol) for chain in chains for side in chain.side]
    return [Spot(symbol, line) for symbol, line in lines.items()] + sides

"""The runs of calls that connect a question's best hits. They say how the code fits together, in few characters."""

from itertools import pairwise
from typing import NamedTuple

from graphkeep.context.leads.neighbourhood import STEP_KINDS, Neighbourhood, neighbourhood
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Symbol
from graphkeep.query.search.rank import Ranking
from graphkeep.store.graph import Graph

MAX_LENGTH = 7
LEADING_MATCHES = 3
# Relevance flows this many calls far. It favours relevant callees, and part of it stays with the caller.
FLOW_STEPS = 3
KEPT_SHARE = 0.5
FLOW_EXPONENT = 0.5
# One telling symbol is worth more than two that are half as telling.
SHARPNESS = 1.5
# What a step must be worth, where the best symbol is worth 1.
STEP_COST = 0.03
REPEAT_COST = 0.04
GUESS_COST = 0.05
# A further chain must add this share of what the first is worth.
MIN_SHARE = 0.1
TITLE = "Calls that connect the best matches (-> calls, ?> may call):"


class Link(NamedTuple):
    symbol: Symbol
    is_sure: bool  # the call that leads to it


Chain = list[Link]
# What some calls in a row are worth, and their symbols.
Run = tuple[float, tuple[SymbolId, ...]]
NO_RUN: Run = (0.0, ())


def chains(graph: Graph, ranking: Ranking, most: int, *, through_hits: bool) -> list[Chain]:
    """Best first. `through_hits` keeps to those that hold one of the leading matches."""
    near = neighbourhood(graph, ranking)
    gains = _gains(near)
    anchors = {symbol.id for symbol, _ in ranking.matches[:LEADING_MATCHES]} if through_hits else set(gains)
    found: list[Chain] = []
    least = 0.0
    while len(found) < most and anchors:
        worth, run = _richest(near, gains, anchors)
        if not run or worth < least:
            break
        least = least or MIN_SHARE * worth
        sure = [True, *(near.calls[caller][callee] for caller, callee in pairwise(run))]
        found.append([Link(near.symbols[key], is_sure) for key, is_sure in zip(run, sure, strict=True)])
        gains |= dict.fromkeys(run, -REPEAT_COST)
        anchors.difference_update(run)
    return found


def _gains(near: Neighbourhood) -> dict[SymbolId, float]:
    """Relevance flows along the calls, and gathers in the few symbols that many relevant ones funnel into."""
    own = {key: near.relevance.get(key, 0) for key, symbol in near.symbols.items() if symbol.kind in STEP_KINDS}
    flow = own
    for _ in range(FLOW_STEPS):
        flow, before = dict(own), flow
        for caller, callees in near.calls.items():
            total = sum(own[callee] for callee in callees) + KEPT_SHARE * own[caller]
            for callee in callees if total else ():
                flow[callee] += before[caller] * own[callee] / total
    worth = {key: own[key] * flow[key] ** FLOW_EXPONENT for key in own}
    best = max(worth.values(), default=0) or 1
    return {key: (value / best) ** SHARPNESS - STEP_COST for key, value in worth.items()}


def _richest(near: Neighbourhood, gains: dict[SymbolId, float], anchors: set[SymbolId]) -> Run:
    """Of each length, only the richest run that ends at a symbol is taken further."""
    steps = {
        caller: [(callee, gains[callee] - (0 if is_sure else GUESS_COST)) for callee, is_sure in callees.items()]
        for caller, callees in near.calls.items()
    }
    runs: dict[SymbolId, Run] = {key: (gains[key], (key,)) for key in steps}
    best = NO_RUN
    for _ in range(MAX_LENGTH - 1):
        longer: dict[SymbolId, Run] = {}
        for end, (worth, run) in runs.items():
            for callee, gain in steps.get(end, ()):
                if worth + gain > longer.get(callee, NO_RUN)[0] and _leads_on(near, run, callee):
                    longer[callee] = worth + gain, (*run, callee)
        runs = longer
        best = max([best, *(pair for pair in runs.values() if pair > best and not anchors.isdisjoint(pair[1]))])
    return best


def _leads_on(near: Neighbourhood, run: tuple[SymbolId, ...], callee: SymbolId) -> bool:
    """A longer way to what an earlier symbol calls itself would be told only for the symbols on it."""
    for earlier in run[:-1]:
        if callee in near.calls[earlier]:
            return False
    return callee not in run


def chains_text(found: list[Chain], room: float) -> str:
    """A symbol's place is given once, and its path only where it differs from the one before."""
    lines = [TITLE]
    placed: set[SymbolId] = set()
    for chain in found:
        line, path = "", ""
        for symbol, is_sure in chain:
            place = "" if symbol.id in placed else f" ({symbol.path if symbol.path != path else ''}:{symbol.line})"
            step = f"{symbol.qualified_name}{place}" if symbol.qualified_name else symbol.path
            line += f"{(' -> ' if is_sure else ' ?> ') if line else '  '}{step}"
            path = symbol.path if place else ""
        if len("\n".join([*lines, line])) <= room:
            lines.append(line)
            placed.update(symbol.id for symbol, _ in chain)
    return "\n".join(lines) if len(lines) > 1 else ""

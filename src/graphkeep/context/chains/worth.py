"""What a step, a call and a start add to a chain, on a scale where all of a question's words are about 1."""

import math
from itertools import pairwise
from typing import NamedTuple

from graphkeep import languages
from graphkeep.context.chains.steps import Call, Step
from graphkeep.context.chains.subject import NAMED, UNATTENDED, UNMAINTAINED, VARIANT, Subject
from graphkeep.core.ids import is_file_id
from graphkeep.core.kinds import CLASS_KINDS
from graphkeep.core.model import REQUEST


class Weights(NamedTuple):
    """Chosen on the tuning half of `benchmarks/flows`, and on questions about Django and gin."""

    name: float  # for having the question's words in its own name
    funnel: float
    fame: float
    famous_start: float
    effect_at_end: float
    sender: float  # for sending something to the goal, or besides going on
    side_lines: int  # how long a side step must be
    further_share: float  # of the question's words, which a further part of the flow must add


APPLICATION = Weights(
    name=0.2, funnel=0.1, fame=0, famous_start=0.15, effect_at_end=0.25, sender=0.1, side_lines=6, further_share=0.25
)
LIBRARY = Weights(
    name=0.15, funnel=0.1, fame=0.25, famous_start=0.3, effect_at_end=0.2, sender=0, side_lines=4, further_share=0.15
)

STEP_COST = 0.05
# Whatever its size and its verb, a step still costs this much.
LEAST_COST = 0.02
RELEVANCE_WORTH = 0.04
EFFECT_WORTH = 0.02
# A lookup gets this share of what its name is worth.
LOOKUP_SHARE = 0.5
LOOKUP_COST = 0.04
SIZE_WORTH = 0.05
FULL_LINES = 30
VARIANT_COST = 0.2
UNMAINTAINED_COST = 0.05
# A chain does not end in a lookup, or in a function of its caller's file that is shorter than this.
HELPER_END_COST = 0.2
HELPER_LINES = 5
ROOT_WORTH = 0.08
ROUTE_WORTH = 0.4
JOB_WORTH = 0.15
API_COST = 0.05
ENTRY_INTEREST_WORTH = 0.2
# A flow that starts with the words of its goal has missed its start.
GOAL_AT_START_COST = 0.6
CLIENT_WORTH = 0.12
DOUBT_COST = 0.01
PASSED_COST = 0.04
# Relevance flows this many calls far. It favours relevant callees, and part of it stays with the caller.
FUNNEL_STEPS = 3
KEPT_SHARE = 0.5
# These take a call from a user's screen, or from another program, to its handler.
REMOTE = frozenset({REQUEST, "Socket.IO", "SignalR", "gRPC", "tRPC", "GraphQL", "Tauri command", "Electron IPC"})


def set_gains(steps: list[Step], subject: Subject, weights: Weights) -> None:
    """Only the question's words, or the relevance that gathers in it, make a step worth more than it costs."""
    funnels = _funnels([step for step in steps if step.relevance])
    for step in steps:
        gain = -STEP_COST
        if step.symbol.kind not in CLASS_KINDS:
            gain += SIZE_WORTH * min(step.size / FULL_LINES, 1) + RELEVANCE_WORTH * step.relevance**2
            gain = min(gain + EFFECT_WORTH * step.is_effect - LOOKUP_COST * step.is_lookup, -LEAST_COST)
            named = weights.name * subject.share(step.found & NAMED)
            gain += named * (LOOKUP_SHARE if step.is_lookup else 1) + weights.funnel * funnels.get(step, 0)
            gain += weights.fame * step.fame * step.relevance
        gain -= UNMAINTAINED_COST if step.found & UNMAINTAINED else 0
        step.gain = gain - VARIANT_COST if step.found & VARIANT else gain


def _funnels(steps: list[Step]) -> dict[Step, float]:
    """Relevance flows along the calls, and gathers in the few steps that many relevant ones lead to. The best has 1."""
    shares = []
    for step in steps:
        total = sum(callee.relevance for callee in step.calls) + KEPT_SHARE * step.relevance
        shares += [(step, callee, callee.relevance / total) for callee in step.calls if callee.relevance]
    flow = own = {step: step.relevance for step in steps}
    for _ in range(FUNNEL_STEPS):
        flow, before = own.copy(), flow
        for step, callee, share in shares:
            flow[callee] += before[step] * share
    gathered = {step: step.relevance * math.sqrt(flow[step] - step.relevance) for step in steps}
    best = max(gathered.values(), default=0) or 1
    return {step: value / best for step, value in gathered.items()}


def start_worth(step: Step, subject: Subject, weights: Weights) -> float:
    """An application's entry is what only a framework calls. A library's is what its tests and users call most."""
    is_called = any(call.is_sure and not is_file_id(caller.id) for caller, call in step.callers.items())
    is_root = step.has_callers and not is_called
    if step.is_handler:
        # Of two routes that do the same, users mean the one behind the page.
        worth = _route_worth(subject) - API_COST * ("/api/" in step.route)
    elif (is_root or subject.is_unattended) and step.found & UNATTENDED:
        worth = JOB_WORTH + ROOT_WORTH * is_root
    else:
        worth = max(ROOT_WORTH * is_root, weights.famous_start * step.fame)
    return worth + ENTRY_INTEREST_WORTH * step.interest - GOAL_AT_START_COST * subject.share(step.found & subject.goal)


def _route_worth(subject: Subject) -> float:
    return 0 if subject.is_unattended else ROUTE_WORTH


def crossing_worth(before: tuple[Step, ...], handler: Step, subject: Subject) -> float:
    """A way from a screen to a handler says more than the handler alone. One from a client library does not."""
    client = before[-1]
    if before[0].is_handler or any(a.calls[b].carrier in REMOTE for a, b in pairwise(before)):
        return 0
    is_foreign = languages.family_of(client.symbol.path) != languages.family_of(handler.symbol.path)
    is_wired = any(call.is_passed or is_file_id(caller.id) for caller, call in before[0].callers.items())
    return _route_worth(subject) + CLIENT_WORTH if is_foreign or is_wired else 0


def call_cost(call: Call) -> float:
    return PASSED_COST if call.is_passed else 0 if call.is_sure else DOUBT_COST


def end_worth(caller: Step, step: Step, subject: Subject, weights: Weights) -> float:
    if step.is_declaration:
        return -HELPER_END_COST
    if step.is_sender and step.found & subject.goal:
        return weights.effect_at_end + weights.sender
    is_helper = step.is_lookup or (step.size < HELPER_LINES and step.symbol.path == caller.symbol.path)
    return weights.effect_at_end if step.is_effect else -HELPER_END_COST * is_helper

"""The few things that a chain's steps do besides going on, and that a full answer needs."""

from collections.abc import Iterator, Set
from itertools import zip_longest

from graphkeep.context.chains.steps import Step, found_on
from graphkeep.context.chains.subject import Subject
from graphkeep.context.chains.worth import Weights, call_cost
from graphkeep.core.kinds import CALLABLE_KINDS
from graphkeep.core.words import searchable_prose

MAX_SIDE_STEPS = 3
LEAST_WORTH = 0.02
SUPPLIER_WORTH = 0.1


def side_steps(steps: tuple[Step, ...], taken: Set[Step], subject: Subject, weights: Weights) -> dict[Step, Step]:
    """Each with the step that calls it."""
    found = found_on(steps)
    worths: dict[Step, float] = {}
    callers: dict[Step, Step] = {}
    for step, following in zip_longest(steps, steps[1:]):
        for side in _other_callees(step, taken):
            worth = side.gain + subject.share(found | side.found) - subject.share(found) - call_cost(step.calls[side])
            worth += SUPPLIER_WORTH if following and _supplies(side, following, step) else 0
            if side.is_sender and side.symbol.path != step.symbol.path:
                worth += weights.sender
            if worth >= LEAST_WORTH and side.size >= weights.side_lines:
                worths[side], callers[side] = worth, step
    return {side: callers[side] for side in sorted(worths, key=lambda side: -worths[side])[:MAX_SIDE_STEPS]}


def _other_callees(step: Step, taken: Set[Step]) -> Iterator[Step]:
    """A further target of one call is only an alternative."""
    sites = {(callee.symbol.name, call.line) for callee, call in step.calls.items() if callee in taken}
    for callee in sorted(step.calls, key=lambda callee: -callee.gain):
        site = callee.symbol.name, step.calls[callee].line
        if site not in sites and callee.symbol.kind in CALLABLE_KINDS:
            sites.add(site)
            yield callee


def _supplies(side: Step, following: Step, caller: Step) -> bool:
    """Where the next call is on a value of unknown type, `get_parser` tells what `Parser.run` is called on."""
    if not side.is_lookup or caller.calls[following].is_sure:
        return False
    owner = following.symbol.qualified_name.removesuffix(following.symbol.name)
    return not set(searchable_prose(side.symbol.name).split()).isdisjoint(searchable_prose(owner).split())

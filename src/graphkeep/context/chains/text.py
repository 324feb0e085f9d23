"""A chain as text, a step to a line."""

from graphkeep.context.chains.search import Chain
from graphkeep.context.chains.steps import Call, Step
from graphkeep.core.model import LINK, REQUEST
from graphkeep.query.text import carried_by

TITLE = "The flow that best fits the question (-> calls, ?> may call):"
FURTHER = "A further part, which no known call joins to the first:"
CARRIERS = {LINK: "form"}


def chains_text(chains: list[Chain]) -> str:
    lines: list[str] = []
    for chain in chains:
        lines.append(FURTHER if lines else TITLE)
        for place, step in enumerate(chain.steps):
            lines.append(f"  {_call_text(chain.steps[place - 1].calls[step], step) if place else _entry_text(chain)}")
            sides = sorted((side for side in chain.side if chain.side[side] is step), key=lambda s: step.calls[s].line)
            lines += [f"       also {_call_text(step.calls[side], side)}" for side in sides]
    return "\n".join(lines)


def _entry_text(chain: Chain) -> str:
    entry, *following = chain.steps
    if following and not entry.name:
        return f"{entry.symbol.path}:{entry.calls[following[0]].line}"
    return _step_text(entry) + (f" (serves {entry.route})" if entry.route and not entry.title else "")


def _call_text(call: Call, step: Step) -> str:
    carrier = CARRIERS.get(call.carrier, call.carrier)
    if call.carrier in (REQUEST, LINK) and step.route and not step.title:
        carrier = f"{carrier}, {step.route}"
    return f"{'->' if call.is_sure else '?>'} {_step_text(step)}{carried_by(carrier)}"


def _step_text(step: Step) -> str:
    return f"{step.name} ({step.symbol.path}:{step.symbol.line})" if step.name else step.symbol.path

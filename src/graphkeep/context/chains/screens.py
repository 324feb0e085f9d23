"""Where a chain starts on a user's screen: at the handler of a click, or at the form in a template."""

import re
from itertools import pairwise

from graphkeep.context.chains.neighbourhood import Neighbourhood
from graphkeep.context.chains.steps import Call, Step
from graphkeep.context.chains.subject import UNMAINTAINED
from graphkeep.context.chains.worth import REMOTE
from graphkeep.core.ids import is_file_id, is_within
from graphkeep.core.kinds import CALLABLE_KINDS
from graphkeep.core.model import LINK
from graphkeep.store.graph import Graph

SUBMITS = r"action\s*=|\bhx-(?:post|put|patch|delete)\b|\b(?:form_with|form_tag|form_for|button_to)\b"
READ_TEMPLATES = 4
# A longer client that nothing is seen to call is taken for a generator's, which writes one for each route.
STUB_LINES = 25


def from_entry(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A chain that sends a request starts at the last handler before it, whatever draws that screen."""
    carriers = [caller.calls[callee].carrier for caller, callee in pairwise(steps)]
    client = next((place for place, carrier in enumerate(carriers) if carrier in REMOTE), None)
    if client is None or steps[0].is_handler:
        return steps
    if bound := [place for place in range(client + 1) if _is_bound(steps[place])]:
        entered = steps[bound[-1] :]
    else:
        callers = [s for s in steps[0].callers if s.symbol.kind in CALLABLE_KINDS and s not in steps and _is_bound(s)]
        entered = (max(callers, key=lambda step: step.interest), *steps) if callers else steps
    return steps[client + 1 :] if _is_no_entry(entered[0], steps[client]) else entered


def _is_no_entry(start: Step, client: Step) -> bool:
    """A generated or deprecated client says less of a flow than the route does, and at length."""
    is_stub = start is client and not start.callers and start.size > STUB_LINES
    return is_stub or bool(start.found & UNMAINTAINED)


def _is_bound(step: Step) -> bool:
    """It is passed on, or named by a template or by the component that declares it."""
    return any(
        call.is_passed or is_within(step.id, caller.id) or (is_file_id(caller.id) and not call.carrier)
        for caller, call in step.callers.items()
    )


def with_form(graph: Graph, near: Neighbourhood, steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """A link only leads to a page. A form sets the flow off."""
    links = [site for site in near.links.get(steps[0].id, ()) if is_file_id(site.source) and not steps[0].title]
    for site in sorted(links, key=lambda site: -near.steps[site.source].interest)[:READ_TEMPLATES]:
        template = near.steps[site.source]
        lines = graph.lines(template.symbol.path)
        if lines and re.search(SUBMITS, lines[site.line - 1]):
            template.add_call(steps[0], Call(site.line, carrier=LINK))
            return template, *steps
    return steps

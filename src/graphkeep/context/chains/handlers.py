"""Mark the steps that serve a route, and give each handler that is written in place a step of its own.

The graph knows such a handler only as the symbol around it, which may hold a hundred others.
"""

import json
import re

from graphkeep.context.chains.neighbourhood import Neighbourhood
from graphkeep.context.chains.steps import Step
from graphkeep.context.chains.subject import NEAR, Subject
from graphkeep.core.carriers import OPERATOR
from graphkeep.core.ids import is_file_id
from graphkeep.core.model import REQUEST
from graphkeep.store.graph import Graph

FIRST_STRING = r"""\(\s*["'`]([^"'`\n]{1,80})["'`]"""
# A sender's name for an event may stand on the line after the call's.
SENDER_LINES = 2


def with_handlers(graph: Graph, near: Neighbourhood, subject: Subject) -> list[Step]:
    handlers = _Handlers(graph, near, subject)
    handlers.add_routes()
    handlers.add_listeners()
    handlers.take_from_wholes()
    return [*near.steps.values(), *handlers.parts.values()]


class _Handlers:
    def __init__(self, graph: Graph, near: Neighbourhood, subject: Subject) -> None:
        self._graph, self._near, self._subject = graph, near, subject
        self.parts: dict[tuple[Step, int], Step] = {}  # by the step around each, and its first line

    def add_routes(self) -> None:
        steps = self._near.steps
        for handler, method, pattern, line, last, callers in self._graph.calls.routes_of(list(steps)):
            step, route = steps[handler], f"{method} {pattern}"
            if not last:
                step.route = step.route or route
                step.found |= self._subject.found_in_text(method) & NEAR
                continue
            part = self._part_of(step, route, line, last)
            part.route = route
            for sender in (steps[key] for key, *_ in json.loads(callers) if key in steps):
                if call := sender.calls.get(step):
                    sender.add_call(part, call)

    def add_listeners(self) -> None:
        for whole in self._near.steps.values():
            for sender, call in list(whole.callers.items()) if whole.calls else ():
                if call.carrier not in ("", REQUEST, OPERATOR) and (
                    span := _listener(self._graph, sender, call.line, whole)
                ):
                    sender.add_call(self._part_of(whole, *span), call)
                    sender.drop_call(whole)

    def take_from_wholes(self) -> None:
        """A message whose own handler was not found must not go on through its neighbours."""
        for (whole, _), part in self.parts.items():
            for callee in part.calls.keys() & whole.calls.keys():
                whole.drop_call(callee)
        wholes = {whole for whole, _ in self.parts} | {s for s in self._near.steps.values() if is_file_id(s.id)}
        for whole in wholes:
            for sender in [sender for sender, call in whole.callers.items() if call.carrier and not whole.route]:
                sender.drop_call(whole)

    def _part_of(self, whole: Step, title: str, first: int, last: int) -> Step:
        if (whole, first) not in self.parts:
            found = self._subject.found_in_text(title)
            part = Step(whole.symbol._replace(line=first, first_line=first, end_line=last), found, 0)
            part.title, part.interest, part.has_callers = title, self._subject.share(found), True
            for site in self._near.sites.get(whole.id, ()):
                for callee, call in self._near.reached_by(site) if first <= site.line <= last else ():
                    part.add_call(callee, call)
            self.parts[whole, first] = part
        return self.parts[whole, first]


def _listener(graph: Graph, sender: Step, line: int, whole: Step) -> tuple[str, int, int] | None:
    """The title and the lines of a call in `whole` that has the event's name and a function for arguments."""
    sending = "\n".join((graph.lines(sender.symbol.path) or [])[line - 1 : line - 1 + SENDER_LINES])
    sent = re.search(FIRST_STRING, sending) if '"' in sending or "'" in sending or "`" in sending else None
    if not sent or not (lines := graph.lines(whole.symbol.path)):
        return None
    for number in range(whole.symbol.line, min(whole.symbol.end_line, len(lines)) + 1):
        text, is_sender = lines[number - 1], (whole.symbol.path, number) == (sender.symbol.path, line)
        has_function = "=>" in text or "function" in text
        if sent[1] in text and has_function and not is_sender and sent[1] in re.findall(FIRST_STRING, text):
            return f'on "{sent[1]}"', number, _end_of_block(lines, number)
    return None


def _end_of_block(lines: list[str], first: int) -> int:
    depth = _indent(lines[first - 1])
    after = (n for n in range(first + 1, len(lines) + 1) if lines[n - 1].strip() and _indent(lines[n - 1]) <= depth)
    end = next(after, first)
    return end if _indent(lines[end - 1]) == depth and lines[end - 1].lstrip().startswith("}") else max(end - 1, first)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())

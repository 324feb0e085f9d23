"""Choose the run of calls that has most of a question."""

from typing import NamedTuple

from graphkeep.context.chains import worth
from graphkeep.context.chains.screens import from_entry
from graphkeep.context.chains.sides import side_steps
from graphkeep.context.chains.steps import Call, Step, found_on
from graphkeep.context.chains.subject import NAMED, Found, Subject
from graphkeep.core.carriers import OPERATOR
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS
from graphkeep.core.model import folders_of

MAX_LENGTH = 9
# Details at the end are cut, down to this length.
MIN_TRIMMED = 3
# A chain has this share of the question's words, and of those that name its goal. Or there is none.
MIN_SHARE = 0.3
MIN_GOAL_SHARE = 0.5
MOST_SHARE = 0.55
# It needs more where none of them is in a name.
MIN_UNNAMED_SHARE = 0.5
# What all of the question's words are worth to the chain, and to a further part, which is only there for them.
FIRST_EMPHASIS = 1.3
FURTHER_EMPHASIS = 3
# With fewer handlers around a question than both of these, it is about a library.
MIN_HANDLERS = 4
HANDLER_SHARE = 0.03


class Run(NamedTuple):
    worth: float
    found: Found
    steps: tuple[Step, ...]


class Chain(NamedTuple):
    steps: tuple[Step, ...]
    side: dict[Step, Step]  # each side step, with the step that calls it


class ChainSearch:
    def __init__(self, steps: list[Step], subject: Subject) -> None:
        self._is_library = sum(step.is_handler for step in steps) < min(MIN_HANDLERS, HANDLER_SHARE * len(steps))
        self._subject, self._weights = subject, worth.LIBRARY if self._is_library else worth.APPLICATION
        worth.set_gains(steps, subject, self._weights)
        entries = [step for step in steps if step.calls and (step.title or step.symbol.kind in CALLABLE_KINDS)]
        self._starts = {step: worth.start_worth(step, subject, self._weights) + step.gain for step in entries}
        self._taken: set[Step] = set()

    def chains(self) -> list[Chain]:
        """One, unless the flow has parts that no call joins."""
        first = self._first()
        if self._subject.share(first.found) < (MIN_SHARE if first.found & NAMED else MIN_UNNAMED_SHARE):
            return []
        self._taken.update(first.steps)
        further = self._further(first)
        parts = [run.steps for run in (first, further) if run]
        self._taken.update(parts[-1])
        if self._misses_goal(self._taken):
            return []
        chains = []
        for steps in parts:
            chains.append(Chain(steps, side_steps(steps, self._taken, self._subject, self._weights)))
            self._taken.update(chains[-1].side)
        return chains

    def _first(self) -> Run:
        """A route outweighs a word, but "how does a plugin send it" is not answered by a flow with no plugin."""
        actor, run = self._subject.actor, self._richest(list(self._starts), 0, set())
        if run.found & actor or not (starts := [step for step in self._starts if step.found & actor]):
            return run
        own = self._richest(starts, 0, set())
        return own if own.found & NAMED & ~actor and self._subject.share(own.found) >= MIN_SHARE else run

    def _misses_goal(self, steps: set[Step]) -> bool:
        """A part of the goal will do for a chain that has most of the question, or that sends something there."""
        share, goal, found = self._subject.share, self._subject.goal, found_on(steps)
        if (found & goal and share(found) >= MOST_SHARE) or any(s.is_sender and s.found & goal for s in steps):
            return False
        return share(found & goal) < MIN_GOAL_SHARE * share(goal)

    def _further(self, first: Run) -> Run | None:
        """A flow may reach its goal through a table or a channel, and a library's user may set it up first."""
        subject = self._subject
        if self._is_library:
            known = first.found & ~subject.unsettled
        else:
            known = NAMED if first.found & subject.goal & NAMED else NAMED & ~subject.goal
        if 1 - subject.share(known) < self._weights.further_share:
            return None
        # Another request is another flow.
        barred = self._taken | {step for step in self._starts if step.is_handler}
        starts = [step for step in self._starts if step not in barred]
        files = {step.symbol.path for step in first.steps}
        if self._is_library:
            folders = {folder for path in files for folder in folders_of(path)[-2:]}
            starts = [step for step in starts if step.symbol.path[: step.symbol.path.rfind("/") + 1] in folders]
        run = self._richest(starts, known, barred)
        is_near = self._is_library or any(step.symbol.path in files for step in run.steps)
        is_needed = subject.share(run.found) - subject.share(known) >= self._weights.further_share
        return run if is_near and is_needed else None

    def _richest(self, starts: list[Step], known: Found, barred: set[Step]) -> Run:
        """Only the richest run to each step is taken further."""
        subject, share = self._subject, self._subject.share
        emphasis = FURTHER_EMPHASIS if barred else FIRST_EMPHASIS
        runs = {s: Run(self._starts[s] + emphasis * share(known | s.found), known | s.found, (s,)) for s in starts}
        fresh, best = runs.copy(), Run(0, known, ())
        for _ in range(MAX_LENGTH - 1):
            longer = {}
            for end, (total, found, steps) in fresh.items():
                rest = total - emphasis * share(found)
                for callee, call in end.calls.items():
                    more = rest + callee.gain - worth.call_cost(call) + emphasis * share(found | callee.found)
                    if call.carrier in worth.REMOTE:
                        more += worth.crossing_worth(steps, callee, subject)
                    is_beaten = callee in runs and more <= runs[callee].worth
                    if is_beaten or callee in barred or not _leads_on(steps, callee, call):
                        continue
                    run = runs[callee] = longer[callee] = Run(more, found | callee.found, (*steps, callee))
                    whole = more + worth.end_worth(end, callee, subject, self._weights)
                    if whole > best.worth and callee.symbol.kind not in CLASS_KINDS:
                        best = run._replace(worth=whole)
            fresh = longer
        return best._replace(steps=_trimmed(from_entry(best.steps)))


def _leads_on(steps: tuple[Step, ...], callee: Step, call: Call) -> bool:
    # Whoever only registers a handler is not its entry, and nor is any one loop over an object.
    if len(steps) == 1:
        return not call.is_passed and call.carrier != OPERATOR
    if call.is_passed and (callee.route or steps[-1].symbol.kind in CLASS_KINDS):
        return False
    # A longer way to what an earlier step calls itself would be told only for the steps on it.
    return callee not in steps and callee.callers.keys().isdisjoint(steps[:-1])


def _trimmed(steps: tuple[Step, ...]) -> tuple[Step, ...]:
    """Without a start that only may lead on and says nothing itself, and without details at the end."""
    if len(steps) > MIN_TRIMMED and not (
        steps[0].calls[steps[1]].is_sure or steps[0].is_handler or steps[0].found & NAMED
    ):
        steps = steps[1:]
    while len(steps) > MIN_TRIMMED and _is_detail(steps[-1], steps[:-1]):
        steps = steps[:-1]
    return steps


def _is_detail(step: Step, before: tuple[Step, ...]) -> bool:
    """A helper in its caller's file, with no effect and no new word of the question."""
    if step.is_effect or before[-1].calls[step].carrier or step.symbol.path != before[-1].symbol.path:
        return False
    named = step.found & NAMED
    return not named or (step.is_lookup and not named & ~found_on(before))

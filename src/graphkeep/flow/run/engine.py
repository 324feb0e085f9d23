"""Moving a run along its flow. Nothing here reads a file or runs a command."""

import time
from collections.abc import Callable
from hashlib import sha256
from typing import Protocol

from graphkeep.core.config.model import matcher
from graphkeep.flow.definition.conditions import RunFacts, holds, in_words, names_file
from graphkeep.flow.definition.model import (
    CHANGES,
    COMMIT,
    EDITS,
    END,
    GRAPHKEEP,
    HUMAN,
    PASSED,
    PLAN,
    REJECTED,
    REVIEW,
    SKIPPED,
    STEP,
    USER,
    Condition,
    Flow,
    Node,
)
from graphkeep.flow.run.records import DECIDING, DONE, FIXING, OPEN, Memory, Run, TrailEntry
from graphkeep.store.flows import Move


class Surroundings(Protocol):
    def facts(self, state: dict[str, str], passed: list[str], is_planned: Callable[[str], bool] | None) -> RunFacts: ...


def digest(text: str) -> str:
    return sha256(text.replace("\r\n", "\n").strip().encode(errors="replace")).hexdigest()


class Engine:
    def __init__(self, flow: Flow, run: Run, memory: Memory, world: Surroundings, root: str) -> None:
        self.flow, self.run, self._memory, self._world, self._root = flow, run, memory, world, root
        self.log: list[Move] = []

    @property
    def node(self) -> Node:
        return self.flow.nodes[self.run.node]

    @property
    def is_running(self) -> bool:
        return self.run.status == OPEN

    @property
    def phase(self) -> str:
        """Of the review that the run is at, if any."""
        review = self.run.reviews.get(self.run.node)
        return review.phase if review else ""

    @property
    def steps(self) -> list[Node]:
        """What the agent has to do here."""
        members = [] if self.run.steps_done or self.run.node == END else self.flow.members(self.node)
        return [node for node in members if node.kind == STEP and (node is self.node or not self.skips(node))]

    @property
    def waits_for_user(self) -> bool:
        return self.run.node != END and (self.node.kind == HUMAN or self.phase == DECIDING)

    def mark(self, subject: str) -> str:
        return {PLAN: digest(self.run.plan), CHANGES: str(self.run.edits)}.get(subject, "")

    def stale(self) -> list[TrailEntry]:
        return [entry for entry in self.run.trail if entry.mark != self.mark(entry.subject)]

    def holding(self, *outcomes: str) -> list[str]:
        """The nodes that ended so, up to the first whose result has lapsed."""
        trail, stale = self.run.trail, self.stale()
        return [e.node for e in trail[: trail.index(stale[0]) if stale else None] if e.outcome in outcomes]

    def is_open(self, action: str) -> bool:
        openers = self.flow.openers(action)
        return not openers or not set(openers).isdisjoint(self.holding(PASSED, SKIPPED))

    def may_edit(self, path: str) -> bool:
        return self.is_open(EDITS) or any(matcher(step.writes)(path) for step in self.steps)

    def holds(self, condition: Condition) -> bool:
        passed = self.holding(PASSED)
        own_files = [matcher(step.writes) for name in passed for step in self.flow.members(self.flow.nodes[name])]

        def is_planned(path: str) -> bool:
            return names_file(self.run.plan, self._root, path) or any(is_own(path) for is_own in own_files)

        is_approved = any(self.flow.nodes[name].kind == HUMAN for name in passed)
        return holds(condition, self._world.facts(self.run.state, passed, is_planned if is_approved else None)) is True

    def skips(self, node: Node) -> bool:
        return node.skip_if is not None and self.holds(node.skip_if)

    def report(self, line: str) -> None:
        for lines in (self._memory.news, self._memory.notices):
            if line not in lines:
                lines.append(line)

    def record(self, who: str, outcome: str, target: str, note: str = "", source: str | None = None) -> None:
        source = self.run.node if source is None else source
        self.log.append(Move(time.time(), who, source, outcome, target, note.encode(errors="replace").decode()))
        self.run.why = f"{source or 'the run'} {outcome}" + (f": {note}" if note else "")
        self.run.visit += 1

    def settle(self) -> None:
        """Make every move that needs no more work of anybody."""
        while self.is_running and self._move():
            pass

    def _move(self) -> bool:
        run = self.run
        node = self.flow.nodes.get(run.node)
        gate = node.subject if node and node.kind == HUMAN else ""
        if gate == COMMIT and run.committed == run.edits:
            self.approve("the commit was made")
        elif (lapsed := self._lapsed()) is not None:
            what = "the plan changed" if lapsed.subject == PLAN else "files changed"
            self.record(GRAPHKEEP, "went back", lapsed.node, what)
            self._enter(lapsed.node, "")
            run.why = f"{what} after it, so it is due again"
        elif node is None:
            run.status = DONE
        elif gate == PLAN and self._memory.accepted_plan == digest(run.plan):
            self._memory.accepted_plan = ""
            self.approve("accepted this plan in the agent's client")
        elif run.is_fresh:
            run.is_fresh = False
            # A review that has found a risk is not skipped on the way back to it.
            if node.skip_if is not None and node.name not in run.reviews and self.holds(node.skip_if):
                self.report(f"Skipped {node.name}: {in_words(node.skip_if)}.")
                self.finish(SKIPPED, GRAPHKEEP, in_words(node.skip_if))
        else:
            return False
        return True

    def _lapsed(self) -> TrailEntry | None:
        stale = self.stale()
        if not stale or any(entry.subject == PLAN for entry in stale):
            return stale[0] if stale else None
        # An edit neither cuts short the step that asks for it, nor takes a question away from the user.
        is_asking = self.waits_for_user and self.node.subject != COMMIT
        return None if self.steps or self.phase == FIXING or is_asking else stale[0]

    def finish(self, outcome: str, who: str, note: str = "", detail: str = "") -> None:
        """Leave by the first edge that fits. With none, a rejection ends the run and a failure stays due."""
        run, node = self.run, self.node
        assert who == USER or not self.waits_for_user
        target = self._follow(node, outcome, note, detail)
        self.record(who, outcome, target or (END if outcome == REJECTED else node.name), note)
        if target is None:
            run.detail, run.status = detail, REJECTED if outcome == REJECTED else OPEN
            return
        if node.subject == COMMIT and outcome == PASSED:
            # What was checked and approved is in the commit, and covers nothing after it.
            run.trail.clear()
        subject = self._subject(node)
        run.trail.append(TrailEntry(node.name, outcome, subject, self.mark(subject)))
        run.reviews.pop(node.name, None)
        self._enter(target, detail)

    def _subject(self, node: Node) -> str:
        if node.kind in (HUMAN, REVIEW):
            return node.subject if node.kind == REVIEW else "" if node.subject == COMMIT else PLAN
        is_check = any(member.kind != STEP and not member.once for member in self.flow.members(node))
        # One that opens edits would be undone by the first of them.
        return CHANGES if is_check and self.is_open(EDITS) and EDITS not in node.opens else ""

    def _follow(self, node: Node, outcome: str, note: str, detail: str) -> str | None:
        for index, edge in enumerate(node.edges):
            if edge.follows(outcome) and (edge.condition is None or self.holds(edge.condition)):
                key = f"{node.name} {index}"
                if not edge.most:
                    return edge.to
                if self.run.taken.get(key, 0) < edge.most:
                    self.run.taken[key] = self.run.taken.get(key, 0) + 1
                    return edge.to
                if outcome not in (PASSED, SKIPPED):
                    self.report(f"Gave up on {node.name} after {edge.most} tries: {note or outcome}.")
        return None

    def _enter(self, name: str, detail: str) -> None:
        run = self.run
        behind = [entry.node for entry in run.trail]
        del run.trail[behind.index(name) if name in behind else len(behind) :]
        run.node, run.detail, run.is_fresh, run.steps_done, run.dialog = name, detail, True, False, []

    def approve(self, note: str) -> None:
        self.run.taken.clear()
        if EDITS in self.node.opens:
            self.run.early, self.run.presumed, self._memory.unseen = {}, [], {}
        self.finish(PASSED, USER, note)

    def reject(self, reason: str) -> None:
        self.run.taken.clear()
        self.finish(REJECTED, USER, reason)
        # The work starts over from an earlier step, and so do its reviews.
        self.run.reviews.clear()

"""Sending a plan: a few requests at a time, within a cap. Each reply is stored as it arrives."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from queue import SimpleQueue
from threading import Event, Thread
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import SUBSYSTEM, Progress
from graphkeep.deep.failures import Refused, TooLarge, Unusable
from graphkeep.deep.plan import Plan
from graphkeep.deep.providers import Provider, Reply
from graphkeep.deep.subjects import Prompt, Subject, checked_reply, prompt_for, subsystem_rows
from graphkeep.store.annotations import AnnotationStore, StoredSummary

MATERIAL_CHARS = 24_000
LEAST_MATERIAL_CHARS = 1500
# On the low side for code, so that a cap errs towards spending less.
BYTES_PER_TOKEN = 3
USUAL_REPLY_TOKENS = 200
# Room for a model that reasons first. Near the cap, a request gets less.
MOST_REPLY_TOKENS = 4096
LEAST_REPLY_TOKENS = 500
FAILURES_IN_A_ROW = 5
# Once the model is known to work. What failed in earlier runs stands first, and must not keep the rest waiting.
FAILURES_OF_A_WORKING_MODEL = 50

CAP, INTERRUPTED, FAILED = "cap", "interrupted", "failed"


@dataclass
class Outcome:
    written: int = 0
    left: int = 0
    dropped: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    estimated: bool = False  # the provider did not count all the tokens
    failures: dict[str, str] = field(default_factory=dict)
    stopped: str = ""
    problem: str = ""


class _Request(NamedTuple):
    subject: Subject
    size: int
    input_tokens: int = 0
    reserved: int = 0


def tokens_in(*texts: str) -> int:
    return sum(len(text.encode(errors="replace")) for text in texts) // BYTES_PER_TOKEN + 1


def estimate(plan: Plan, language: str) -> tuple[int, int]:
    """The tokens that would be read and written."""
    read = sum(tokens_in(*prompt_for(subject, language, MATERIAL_CHARS)) for subject in plan.subjects)
    members = (len(subject.sources) for subject in plan.subjects if subject.kind == SUBSYSTEM)
    read += sum(min(files * USUAL_REPLY_TOKENS, MATERIAL_CHARS // BYTES_PER_TOKEN) for files in members)
    return read, USUAL_REPLY_TOKENS * len(plan.subjects)


class Run:
    def __init__(self, plan: Plan, language: str, provider: Provider, store: AnnotationStore, cap: float) -> None:
        self._plan, self._language, self._provider, self._store, self._cap = plan, language, provider, store, cap
        self._waiting = deque(_Request(subject, MATERIAL_CHARS) for subject in plan.subjects)
        self._flying: dict[str, _Request] = {}
        self._arrivals: SimpleQueue[tuple[str, Reply | Exception] | None] = SimpleQueue()
        self._summaries = dict(plan.summaries)
        self._unstored: list[StoredSummary] = []
        self._stop = Event()
        self._streak = 0
        self._scale = 1.0  # by how much the provider has counted more than was estimated
        self.outcome = Outcome(left=len(plan.subjects))

    def interrupt(self) -> None:
        """For a signal's handler. The replies that are under way are paid for, so they are still awaited."""
        self._arrivals.put(None)

    def to_the_end(self, jobs: int, progress: Progress, on_interrupt: Callable[[int], None]) -> Outcome:
        while True:
            while self._waiting and len(self._flying) < jobs and not self.outcome.stopped and self._send_next():
                pass
            if not self._flying:
                self._store_summaries()
                return self.outcome
            total = len(self._plan.subjects)
            progress("Summarising", total - len(self._waiting) - len(self._flying), total)
            if arrival := self._arrivals.get():
                self._take(self._flying.pop(arrival[0]), arrival[1])
            elif self.outcome.stopped == INTERRUPTED:
                return self.outcome
            else:
                self.outcome.stopped = INTERRUPTED
                self._stop.set()
                on_interrupt(len(self._flying))

    def _send_next(self) -> bool:
        """A subsystem is described from its files' summaries, so it lets others pass while those are under way."""
        request = next((one for one in self._waiting if self._flying.keys().isdisjoint(one.subject.sources)), None)
        if request is None:
            return False
        subject = request.subject
        if subject.kind == SUBSYSTEM:
            outlines = {path: self._plan.outlines[path] for path in subject.sources}
            subject = subject._replace(rows=subsystem_rows(outlines, self._summaries))
        prompt = prompt_for(subject, self._language, request.size)
        read = int(tokens_in(*prompt) * self._scale)
        spent = self.outcome.input_tokens + self.outcome.output_tokens
        room = int(
            min(self._cap - spent - sum(one.reserved for one in self._flying.values()) - read, MOST_REPLY_TOKENS)
        )
        if room < (MOST_REPLY_TOKENS if self._flying else LEAST_REPLY_TOKENS):
            self.outcome.stopped = "" if self._flying else CAP
            return False
        self._waiting.remove(request)
        self._flying[subject.id] = _Request(subject, request.size, tokens_in(*prompt), read + room)
        Thread(target=self._ask, args=(subject.id, prompt, room), daemon=True).start()
        return True

    def _ask(self, key: str, prompt: Prompt, most_tokens: int) -> None:
        try:
            self._arrivals.put((key, self._provider.ask(prompt, most_tokens, self._stop)))
        except Exception as error:
            self._arrivals.put((key, error))

    def _take(self, request: _Request, reply: Reply | Exception) -> None:
        smaller = min(request.size, sum(len(row.text) + 1 for row in request.subject.rows)) // 2
        if isinstance(reply, TooLarge) and smaller >= LEAST_MATERIAL_CHARS:
            self._waiting.appendleft(request._replace(size=smaller))
        elif isinstance(reply, Refused):
            self._fail(request.subject, str(reply))
        elif isinstance(reply, Exception):
            self._give_up(str(reply) if isinstance(reply, Unusable) else repr(reply))
        else:
            self._keep(request, reply)

    def _keep(self, request: _Request, reply: Reply) -> None:
        outcome = self.outcome
        read, written = reply.tokens or (request.input_tokens, tokens_in(reply.text))
        outcome.input_tokens += read
        outcome.output_tokens += written
        outcome.estimated |= reply.tokens is None
        self._scale = max(self._scale, read / request.input_tokens)
        try:
            summary, dropped = checked_reply(request.subject, reply.text, self._language, self._provider.model)
        except Refused as error:
            self._fail(request.subject, f"the reply ended with `{reply.cut_by}`" if reply.cut_by else str(error))
            return
        self._summaries[summary.subject], self._streak = summary, 0
        outcome.dropped += dropped
        self._unstored.append(summary)
        self._store_summaries()

    def _store_summaries(self) -> None:
        """After a failed write nothing more is sent, and what was paid for is tried again with each reply."""
        try:
            while self._unstored:
                self._store.add_summary(self._unstored[-1])
                self._unstored.pop()
                self.outcome.written += 1
                self.outcome.left -= 1
        except GraphkeepError as error:
            self._give_up(str(error))

    def _fail(self, subject: Subject, problem: str) -> None:
        self.outcome.failures[subject.id] = problem
        self._streak += 1
        has_worked = self._store.latest_model() == self._provider.model
        if self._streak >= (FAILURES_OF_A_WORKING_MODEL if has_worked else FAILURES_IN_A_ROW):
            self._give_up(f"{self._streak} requests in a row failed")

    def _give_up(self, problem: str) -> None:
        if not self.outcome.stopped:
            self.outcome.stopped, self.outcome.problem = FAILED, problem
        self._stop.set()

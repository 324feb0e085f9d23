"""The work of a command or debt node. It is prepared in a transaction, and done after that has ended."""

import os
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Finding
from graphkeep.core.processes.children import end_with_children, ended_with_us
from graphkeep.core.processes.workers import Worker
from graphkeep.core.text import count
from graphkeep.debt.report import finding_texts, visible
from graphkeep.flow.definition.model import BROKEN, DEBT, FAILED, PASSED, SKIPPED, Node
from graphkeep.flow.driving import coverage
from graphkeep.flow.run.transaction import Place, Transaction
from graphkeep.flow.work.processes import (
    NOT_RUNNABLE,
    PLACEHOLDER,
    Ended,
    how_it_ended,
    plain_shell_words,
    run_limited,
    shell_words,
)
from graphkeep.store.texts import without_secrets
from graphkeep.worktree.sources import is_test
from graphkeep.worktree.stamps import MISSING, current_stamps

OUTPUT_CHARS = 4000
# Far more than is kept, so that no cut parts a secret from its name.
MASKED_CHARS = 60_000
DEBT_WORKER = "graphkeep.flow.driving.debt_worker"


class Result(NamedTuple):
    outcome: str
    note: str = ""
    detail: str = ""


Job = Callable[[], Result]


def variables(transaction: Transaction) -> dict[str, str]:
    run = transaction.engine and transaction.engine.run
    values = {f"GRAPHKEEP_STATE_{name.upper()}": value for name, value in (run or transaction.flow).state.items()}
    return values | {"GRAPHKEEP_TASK": run.task if run else ""}


def job_for(transaction: Transaction, node: Node, changed: list[str]) -> Job:
    root, environment, paths = transaction.root, variables(transaction), node.matching(changed)
    if node.kind == DEBT:
        return lambda: _debt(transaction.place, node)
    if "{files}" in node.command:
        paths = [path for path in paths if os.path.lexists(root / path)]
    if not paths and (node.files or node.folder or PLACEHOLDER.search(node.command)):
        return lambda: Result(SKIPPED, "no changed file is for it")
    measured = [path for path in paths if node.report and not is_test(path) and path in transaction.changes.differences]
    lines = {path: transaction.changes.new_lines(path) for path in measured}

    base = transaction.engine.run.base if transaction.engine else "HEAD"

    def run(seconds: int = node.timeout) -> Result:
        earlier = current_stamps(root, [node.report])
        names = [path.removeprefix(f"{node.folder}/") for path in paths]
        ended = run_limited(shell_words(node.command, names), root / node.folder, seconds, environment)
        if ended.status != 0:
            return _failure(node, node.described, ended)
        if node.report and current_stamps(root, [node.report]) in (earlier, [MISSING]):
            return Result(BROKEN, f"{node.described} did not write {node.report}", ended.output)
        return _covered(root, node, lines) if node.report else Result(PASSED)

    return partial(_run_affected, run, root, node, base, paths, environment) if node.affected else run


def _run_affected(
    run_all: Callable[[int], Result], root: Path, node: Node, base: str, paths: list[str], environment: dict[str, str]
) -> Result:
    from graphkeep.flow.run.affected import narrowed

    until = time.monotonic() + node.timeout
    commands, note = narrowed(root, base, paths, node.folder, node.timeout / 2)
    if not commands:
        whole = run_all(_seconds_to(until))
        return whole._replace(note=whole.note or note)
    for command in commands:
        ended = run_limited(plain_shell_words(command), root / node.folder, _seconds_to(until), environment)
        if ended.status != 0:
            return _failure(node, "a run of the tests that the change reaches", ended)
    return Result(PASSED, note)


def _seconds_to(deadline: float) -> int:
    return max(round(deadline - time.monotonic()), 1)


def _failure(node: Node, described: str, ended: Ended) -> Result:
    is_broken = ended.status in (None, *NOT_RUNNABLE, *node.broken)
    return Result(BROKEN if is_broken else FAILED, f"{described} {ended.how}", ended.output)


def _covered(root: Path, node: Node, lines: dict[str, set[int]]) -> Result:
    try:
        found = coverage.measure(root, node.report, lines)
    except (GraphkeepError, OSError) as error:
        return Result(BROKEN, str(error).rstrip("."))
    note = f"{int(found.percent)}% of {count(found.total, 'changed line')} ran, and {node.threshold:g}% must"
    missed = "\n".join(f"Not run: {path}:{coverage.spans(numbers)}" for path, numbers in found.missed.items())
    return Result(PASSED, note) if found.percent >= node.threshold else Result(FAILED, note, missed)


def _debt(place: Place, node: Node) -> Result:
    started = time.monotonic()
    with Worker(DEBT_WORKER, place.root, node.text, own_session=True) as worker, ended_with_us(worker.process):
        limit = Timer(node.timeout, end_with_children, [worker.process])
        limit.start()
        try:
            found, ended = list(worker.replies(Finding)), worker.wait()
        finally:
            limit.cancel()
    if ended.status != 0:
        is_late = time.monotonic() - started >= node.timeout
        return Result(
            BROKEN, f"the debt check {how_it_ended(None if is_late else ended.status, node.timeout)}", ended.complaint
        )
    # An agent cannot fix what it may not read.
    texts = finding_texts(visible(found, place.is_denied))
    if not texts:
        return Result(PASSED)
    return Result(FAILED, f"the change adds {count(len(texts), 'finding')}", "\n".join(texts))


def joined(jobs: dict[str, Job]) -> Result:
    """Side by side. The worst outcome is that of the whole."""
    if len(jobs) == 1:
        results = {name: job() for name, job in jobs.items()}
    else:
        with ThreadPoolExecutor(len(jobs) or 1) as pool:
            results = dict(zip(jobs, pool.map(lambda job: job(), jobs.values()), strict=True))
    outcomes = {result.outcome for result in results.values()}
    outcome = next((worst for worst in (BROKEN, FAILED, PASSED, SKIPPED) if worst in outcomes), PASSED)
    failed = {name: result for name, result in results.items() if result.outcome in (BROKEN, FAILED)}
    note = "; ".join(dict.fromkeys(result.note for result in (failed or results).values() if result.note))
    details = []
    for name, result in failed.items():
        if result.detail:
            output = _ends(without_secrets(_ends(result.detail, MASKED_CHARS)), OUTPUT_CHARS // len(failed))
            details.append(f"{name}:\n{output}" if len(jobs) > 1 else output)
    return Result(outcome, note, "\n\n".join(details))


def _ends(text: str, limit: int) -> str:
    """A compiler's first words matter most, and a test runner's last."""
    return text if len(text) <= limit else f"{text[: limit // 3]}\n…\n{text[-(limit - limit // 3) :]}"

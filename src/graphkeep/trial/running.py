"""Making a trial's runs, one after the other, and recording each before the next begins."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from graphkeep.agents.headless import Outcome, Stage, events_in, headless_of
from graphkeep.agents.hook_log import last_runs
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import wipe
from graphkeep.core.text import clipped
from graphkeep.store.database import writer_lock
from graphkeep.trial import model
from graphkeep.trial.agent_process import SHOWN_ERROR, Exit, run_agent
from graphkeep.trial.copies import Copies
from graphkeep.trial.environment import for_agent
from graphkeep.trial.folders import scratch_folders
from graphkeep.trial.grading import fault_in
from graphkeep.trial.model import CONDITIONS, Run, Slot
from graphkeep.trial.planning import agent_program
from graphkeep.trial.results import PLAN_NAME, Trial
from graphkeep.trial.snapshot import take_snapshot
from graphkeep.worktree.root import STORE_FOLDER

# So many failures in a row point to the login or a rate limit, which would spoil all runs that follow.
FAILURES_IN_A_ROW = 3


def run_trial(root: Path, trial: Trial, on_run: Callable[[Run], None]) -> None:
    """Returns when no run is left to try, or the next might pass a cap."""
    trials = trial.folder.parent
    trials.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    trials.mkdir(mode=0o700, exist_ok=True)
    with writer_lock(trials, 0) as is_free:
        if not is_free or len(Trial(trial.folder, trial.plan).runs) != len(trial.runs):
            raise GraphkeepError("Another `graphkeep trial run` is at work in this repository. Wait for it to end.")
        try:
            with scratch_folders(root) as folders:
                _run_pending(root, trial, _prepared(root, trial, *folders), on_run)
        finally:
            if not trial.pending or not (trial.folder / PLAN_NAME).exists():
                wipe(trial.snapshot)
                with suppress(OSError):
                    trial.folder.rmdir()


def _prepared(root: Path, trial: Trial, near: Path, apart: Path) -> Copies:
    if not trial.runs:
        wipe(trial.snapshot)
        take_snapshot(root, trial.plan.design.agent, trial.snapshot)
    elif not trial.snapshot.is_dir():
        raise GraphkeepError(f"{trial.snapshot} is gone, so this trial cannot go on. Begin another with --new.")
    copies = Copies(root, trial.plan.design, trial.snapshot, near, apart)
    copies.prepare()
    trial.save_plan()
    return copies


def is_at_cap(trial: Trial, runs_ahead: int = 1) -> bool:
    """Whether one is reached after so many more runs, each as dear as the dearest so far."""
    budget, spending = trial.plan.budget, trial.spending
    costs, tokens = [spent.cost or 0.0 for spent in spending], [float(spent.tokens) for spent in spending]
    capped = ((budget.max_cost, costs), (budget.max_tokens, tokens))
    return any(cap is not None and sum(used) + runs_ahead * max(used, default=0) >= cap for cap, used in capped)


def _run_pending(root: Path, trial: Trial, copies: Copies, on_run: Callable[[Run], None]) -> None:
    failures = 0
    for slot in trial.pending:
        if is_at_cap(trial):
            return
        run = _make_run(root, trial, copies, slot)
        on_run(run)
        if run.status == model.INTERRUPTED:
            return
        if run.status == model.MISWIRED:
            raise GraphkeepError(f"{run.why} The trial would measure nothing. Mend that, and run it again.")
        failures = failures + 1 if run.status in (model.FAILED, model.UNSTARTED) else 0
        if failures == FAILURES_IN_A_ROW:
            raise GraphkeepError(
                f"{failures} runs in a row have failed, the last with: {run.why}\n"
                "Check the agent's login and limits. `graphkeep trial run` then resumes."
            )


def _make_run(root: Path, trial: Trial, copies: Copies, slot: Slot) -> Run:
    design, budget = trial.plan.design, trial.plan.budget
    # The agent counts in list prices, which may not be the user's.
    cap = budget.max_cost if budget.prices is None else None
    task, headless = next(task for task in design.work.tasks if task.name == slot.task), headless_of(design.agent)
    copies.renew(slot.condition)
    environment = for_agent(copies.environment(slot.condition), copies.temporary)
    run = trial.next_run(slot)
    stage = Stage(
        root=root,
        copy=copies.copy,
        private=copies.private,
        transcript=trial.transcript(run),
        search_path=environment.get("PATH", os.defpath),
        model=trial.model,
        has_server=CONDITIONS[slot.condition].has_server,
        is_sandboxed=design.is_sandboxed,
        dollars_left=None if cap is None else cap - (trial.spent.cost or 0),
    )
    with headless.launch(stage) as launch:
        trial.save(run)
        words = [agent_program(design.agent), *launch.arguments]
        must_stop = _watcher(trial, run, launch.records)
        ended = run_agent(words, environment | launch.variables, stage, task.prompt, must_stop)
    run.outcome = outcome = headless.outcome(events_in(stage.transcript))
    run.seconds, (run.status, run.why) = ended.seconds, _status(outcome, ended, design.timeout)
    hook_errors = [hook["error"] for hook in last_runs(stage.copy / STORE_FOLDER, design.agent).values()]
    run.hook_error = max(hook_errors, default="")
    if run.status == model.ANSWERED and (fault := _wiring_fault(slot.condition, outcome.has_server, hook_errors)):
        run.status, run.why = model.MISWIRED, fault
    elif run.status == model.ANSWERED:
        run.why = fault_in(task, outcome.answer, stage.copy, design.timeout, copies.cold)
        run.is_correct = not run.why
    trial.save(run)
    return run


def _watcher(trial: Trial, run: Run, records: Callable[[], list[Path]]) -> Callable[[float], bool]:
    """Keeps the run's record up with what it has used, and says when the time or a cap is used up."""

    def must_stop(seconds: float) -> bool:
        so_far = headless_of(trial.plan.design.agent).outcome(events_in(trial.transcript(run), *records()))
        if so_far != run.outcome:
            run.outcome = so_far
            trial.save(run)
        return seconds >= trial.plan.design.timeout or (not so_far.is_finished and is_at_cap(trial, runs_ahead=0))

    return must_stop


def _status(outcome: Outcome, ended: Exit, limit: int) -> tuple[str, str]:
    is_late = ended.was_stopped and ended.seconds >= limit
    if outcome.is_over_budget or (ended.was_stopped and not is_late):
        return model.INTERRUPTED, "A cap ended it."
    if outcome.is_finished and not outcome.error and outcome.tokens.total and not is_late:
        return model.ANSWERED, ""
    said = "It ran out of time." if is_late else outcome.error or ended.complaint or "It ended without an answer."
    status = model.UNSTARTED if not outcome.tokens.total else model.TIMED_OUT if is_late else model.FAILED
    return status, clipped(" ".join(said.split()), SHOWN_ERROR)


def _wiring_fault(condition: str, has_server: bool | None, hook_errors: list[str]) -> str:
    """An organisation's managed settings outrank the trial's, and may add hooks and servers or forbid them."""
    arm = CONDITIONS[condition]
    for what, is_wanted, is_there in (
        ("hooks", arm.has_hooks, bool(hook_errors)),
        ("MCP server", arm.has_server, has_server),
    ):
        if is_there not in (None, is_wanted):
            did = "did not run" if is_wanted else "ran"
            return f"Under {arm.title}, graphkeep's {what} {did}. The agent's managed settings may be the cause."
    if hook_errors and all(hook_errors):
        return f"Under {arm.title}, each of graphkeep's hooks failed: {hook_errors[0].rstrip('.')}."
    return ""

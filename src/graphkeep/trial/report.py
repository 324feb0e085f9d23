"""A trial's results as plain data: by type of task and by condition, and never as one average."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeVar

from graphkeep.agents.headless import Outcome
from graphkeep.agents.table import AGENTS
from graphkeep.core.text import count
from graphkeep.trial import intervals, model
from graphkeep.trial.model import COLD, TASK_TYPES, Design, Run
from graphkeep.trial.planning import spent_text
from graphkeep.trial.results import Spent, Trial

Amount = TypeVar("Amount")

CORRECT = "correct"
LOWER, HIGHER, UNCLEAR, TOO_FEW = "lower", "higher", "no clear difference", "too few runs"


class Metric(NamedTuple):
    title: str
    unit: float  # the least by which two runs are taken to differ


METRICS = {
    CORRECT: Metric("correct", 1),
    "tool_calls": Metric("tool calls", 1),
    "input_tokens": Metric("uncached input tokens", 1),
    "cached_tokens": Metric("cached input tokens", 1),
    "output_tokens": Metric("output tokens", 1),
    "seconds": Metric("time", 0.1),
    "cost": Metric("cost", 1e-6),
}


class Attempt(NamedTuple):
    """One run. A figure is None where it is not known."""

    number: int
    task: str
    condition: str
    round: int
    type: str
    status: str
    counted: bool
    correct: bool
    tool_calls: int | None
    input_tokens: int | None
    cached_tokens: int | None
    output_tokens: int | None
    seconds: float | None
    cost: float | None
    why: str
    model: str
    graphkeep_calls: int
    refused_calls: int
    hook_error: str
    transcript: str

    def value(self, metric: str) -> float | None:
        found: float | None = getattr(self, metric)
        return found


class Comparison(NamedTuple):
    """A condition against cold."""

    difference: float
    interval: intervals.Interval | None
    percent: float | None
    percent_interval: intervals.Interval | None
    verdict: str


class Measure(NamedTuple):
    mean: float | None
    runs: int
    change: Comparison | None = None


class Cell(NamedTuple):
    """The runs of one type of task under one condition."""

    tasks: int
    runs: int
    failed: int
    correct: int
    called_graphkeep: int
    metrics: dict[str, Measure]


class Report(NamedTuple):
    trial: str
    folder: str
    agent: str
    models: list[str]
    planned: int
    counted: int
    failed: int
    spent: Spent
    types: dict[str, dict[str, Cell]]  # by type of task, then by condition
    notes: list[str]
    runs: list[Attempt]


def report(trial: Trial) -> Report:
    latest = {run.slot: run.number for run in trial.runs if run.status in (*model.SETTLED, model.UNSTARTED)}
    attempts = [
        _attempt(trial, run, cost, is_counted=latest.get(run.slot) == run.number)
        for run, (cost, _) in zip(trial.runs, trial.spending, strict=True)
    ]
    counted = [attempt for attempt in attempts if attempt.counted]
    return Report(
        trial=trial.folder.name,
        folder=str(trial.folder),
        agent=trial.plan.design.agent,
        models=_models(counted),
        planned=len(trial.plan.slots),
        counted=len(counted),
        failed=sum(attempt.status != model.ANSWERED for attempt in counted),
        spent=trial.spent,
        types=_cells(counted, trial.plan.design.conditions),
        notes=list(_notes(trial, attempts)),
        runs=attempts,
    )


def _attempt(trial: Trial, run: Run, cost: float | None, *, is_counted: bool) -> Attempt:
    outcome = run.outcome or Outcome()
    tokens = outcome.tokens

    def used(amount: Amount) -> Amount | None:
        # A run that never reached the model would make its condition look cheap.
        return amount if tokens.total else None

    return Attempt(
        run.number,
        *run.slot,
        type=next(task.type for task in trial.plan.design.work.tasks if task.name == run.slot.task),
        status=run.status,
        counted=is_counted,
        correct=run.is_correct,
        tool_calls=used(outcome.tool_calls),
        input_tokens=used(tokens.input),
        cached_tokens=used(tokens.cached),
        output_tokens=used(tokens.output),
        seconds=used(run.seconds),
        cost=used(cost),
        why=run.why,
        model=outcome.model,
        graphkeep_calls=outcome.graphkeep_calls,
        refused_calls=outcome.refused_calls,
        hook_error=run.hook_error,
        transcript=trial.transcript(run).name,
    )


def _models(attempts: list[Attempt]) -> list[str]:
    return sorted({attempt.model for attempt in attempts} - {""})


def _cells(counted: list[Attempt], conditions: Sequence[str]) -> dict[str, dict[str, Cell]]:
    """Whether a change is clear depends on all the others, so they are judged together."""
    types: dict[str, dict[str, Cell]] = {}
    compared: list[tuple[Cell, str, intervals.Change]] = []
    for task_type in TASK_TYPES:
        attempts = [attempt for attempt in counted if attempt.type == task_type]
        if attempts:
            types[task_type] = {condition: _cell(attempts, condition) for condition in conditions}
            for condition, cell in types[task_type].items():
                compared += [(cell, metric, change) for metric, change in _changes(attempts, condition)]
    verdicts = intervals.clear_ones([change for _, _, change in compared])
    for (cell, metric, change), is_clear in zip(compared, verdicts, strict=True):
        cell.metrics[metric] = cell.metrics[metric]._replace(change=_comparison(change, is_clear))
    return types


def _by_task(attempts: list[Attempt], condition: str, metric: str) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for attempt in attempts:
        if attempt.condition == condition and (value := attempt.value(metric)) is not None:
            found.setdefault(attempt.task, []).append(float(value))
    return found


def _cell(attempts: list[Attempt], condition: str) -> Cell:
    own = [attempt for attempt in attempts if attempt.condition == condition]
    metrics = {}
    for metric in METRICS:
        values = list(_by_task(own, condition, metric).values())
        metrics[metric] = Measure(intervals.mean_of(values) if values else None, sum(map(len, values)))
    return Cell(
        tasks=len({attempt.task for attempt in own}),
        runs=len(own),
        failed=sum(attempt.status != model.ANSWERED for attempt in own),
        correct=sum(attempt.correct for attempt in own),
        called_graphkeep=sum(attempt.graphkeep_calls > 0 for attempt in own),
        metrics=metrics,
    )


def _changes(attempts: list[Attempt], condition: str) -> Iterator[tuple[str, intervals.Change]]:
    if condition == COLD:
        return
    for name, metric in METRICS.items():
        values, cold = _by_task(attempts, condition, name), _by_task(attempts, COLD, name)
        # In an unfinished trial, a task that only one side has done would pass for a difference.
        if shared := sorted(values.keys() & cold.keys()):
            before, after = [cold[task] for task in shared], [values[task] for task in shared]
            if name == CORRECT:
                yield name, intervals.change_in_share(before, after)
            else:
                yield name, intervals.change_in_mean(before, after, metric.unit)


def _comparison(change: intervals.Change, is_clear: bool) -> Comparison:
    if change.interval is None:
        return Comparison(change.difference, None, change.percent, change.percent_interval, TOO_FEW)
    direction = LOWER if change.difference < 0 else HIGHER
    verdict = direction if is_clear else UNCLEAR
    interval = change.interval(intervals.ALPHA)
    return Comparison(change.difference, interval, change.percent, change.percent_interval, verdict)


def _notes(trial: Trial, attempts: list[Attempt]) -> Iterator[str]:
    design = trial.plan.design
    if trial.pending:
        yield f"It is unfinished, with {count(len(trial.pending), 'run')} to go. `graphkeep trial run` resumes it."
    if drafted := sum(task.drafted for task in design.work.tasks):
        tasks = count(len(design.work.tasks), "task")
        yield f"Drafted from graphkeep's own graph, which favours it: {drafted} of {tasks}."
    if unused := Counter(attempt.status for attempt in attempts if not attempt.counted):
        listed = ", ".join(f"{number} {status}" for status, number in unused.items())
        yield f"Attempts that count only towards the total spent: {listed}."
    yield from _disturbances(design, [attempt for attempt in attempts if attempt.counted])
    if trial.spent.cost is None and trial.spent.tokens:
        yield "The agent states no cost. Give --prices INPUT,CACHED,OUTPUT to see one."
    yield from (f"{file} is damaged, and its run is missing here." for file in trial.damaged)
    yield f"In all it used {spent_text(trial)}."


def _disturbances(design: Design, counted: list[Attempt]) -> Iterator[str]:
    """What may have made the runs differ, besides their condition."""
    if refused := Counter(attempt.condition for attempt in counted if attempt.refused_calls):
        listed = ", ".join(f"{model.CONDITIONS[name].title} {refused[name]}" for name in design.conditions)
        yield (
            f"Runs in which a tool call was refused: {listed}. Without a working sandbox, "
            f"{AGENTS[design.agent].title} runs only commands that read."
        )
    if errors := [attempt.hook_error for attempt in counted if attempt.hook_error]:
        yield f"A hook of graphkeep's failed in {count(len(errors), 'run')}, the last time with: {errors[-1]}"
    if len(_models(counted)) > 1:
        yield "The agent changed the model during the trial."

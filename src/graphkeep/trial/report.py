"""A trial's results as plain data: by type of task and by condition, and never as one average."""

from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from graphkeep.agents.headless import Outcome
from graphkeep.agents.table import AGENTS
from graphkeep.core.text import count
from graphkeep.trial import intervals, model
from graphkeep.trial.model import COLD, TASK_TYPES, Run
from graphkeep.trial.planning import spent_text
from graphkeep.trial.results import Trial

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

Figures = dict[str, Any]


def report(trial: Trial) -> dict[str, Any]:
    design = trial.plan.design
    latest = {run.slot: run.number for run in trial.runs if run.status in (*model.SETTLED, model.UNSTARTED)}
    rows = [
        _row(trial, run, cost, is_counted=latest.get(run.slot) == run.number)
        for run, (cost, _) in zip(trial.runs, trial.spending, strict=True)
    ]
    counted = [row for row in rows if row["counted"]]
    changes: list[tuple[Figures, intervals.Change]] = []
    types = {
        task_type: {
            condition: _cell(own, condition, lambda metric, change: changes.append((metric, change)))
            for condition in design.conditions
        }
        for task_type in TASK_TYPES
        if (own := [row for row in counted if row["type"] == task_type])
    }
    for (metric, change), is_clear in zip(changes, intervals.clear_ones([c for _, c in changes]), strict=True):
        metric["change"] = _change(change, is_clear)
    return {
        "trial": trial.folder.name,
        "folder": str(trial.folder),
        "agent": design.agent,
        "models": sorted({row["model"] for row in counted} - {""}),
        "planned": len(trial.plan.slots),
        "counted": len(counted),
        "failed": sum(row["status"] != model.ANSWERED for row in counted),
        "spent": trial.spent._asdict(),
        "types": types,
        "notes": list(_notes(trial, rows)),
        "runs": rows,
    }


def _row(trial: Trial, run: Run, cost: float | None, *, is_counted: bool) -> Figures:
    outcome = run.outcome or Outcome()
    tokens = outcome.tokens
    used = (outcome.tool_calls, tokens.input, tokens.cached, tokens.output, run.seconds, cost)
    return {
        "number": run.number,
        **run.slot._asdict(),
        "type": next(task.type for task in trial.plan.design.work.tasks if task.name == run.slot.task),
        "status": run.status,
        "counted": is_counted,
        CORRECT: run.is_correct,
        # A run that never reached the model would make its condition look cheap.
        **{name: value if tokens.total else None for name, value in zip(list(METRICS)[1:], used, strict=True)},
        "why": run.why,
        "model": outcome.model,
        "graphkeep_calls": outcome.graphkeep_calls,
        "refused_calls": outcome.refused_calls,
        "hook_error": run.hook_error,
        "transcript": trial.transcript(run).name,
    }


def _by_task(rows: list[Figures], condition: str, metric: str) -> dict[str, list[float]]:
    found: dict[str, list[float]] = {}
    for row in rows:
        if row["condition"] == condition and row[metric] is not None:
            found.setdefault(row["task"], []).append(float(row[metric]))
    return found


def _cell(rows: list[Figures], condition: str, on_change: Callable[[Figures, intervals.Change], None]) -> Figures:
    own = [row for row in rows if row["condition"] == condition]
    metrics = {}
    for name, metric in METRICS.items():
        values, cold = _by_task(rows, condition, name), _by_task(rows, COLD, name)
        mean = intervals.mean_of(list(values.values())) if values else None
        metrics[name] = {"mean": mean, "runs": sum(map(len, values.values())), "change": None}
        # In an unfinished trial, a task that only one side has done would pass for a difference.
        if condition != COLD and (shared := sorted(values.keys() & cold.keys())):
            before, after = [cold[task] for task in shared], [values[task] for task in shared]
            if name == CORRECT:
                on_change(metrics[name], intervals.change_in_share(before, after))
            else:
                on_change(metrics[name], intervals.change_in_mean(before, after, metric.unit))
    return {
        "tasks": len({row["task"] for row in own}),
        "runs": len(own),
        "failed": sum(row["status"] != model.ANSWERED for row in own),
        "correct": sum(row[CORRECT] for row in own),
        "called_graphkeep": sum(row["graphkeep_calls"] > 0 for row in own),
        "metrics": metrics,
    }


def _change(change: intervals.Change, is_clear: bool) -> Figures:
    direction = LOWER if change.difference < 0 else HIGHER
    return {
        "difference": change.difference,
        "interval": change.interval and change.interval(intervals.ALPHA),
        "percent": change.percent,
        "percent_interval": change.percent_interval,
        "verdict": TOO_FEW if change.interval is None else direction if is_clear else UNCLEAR,
    }


def _notes(trial: Trial, rows: list[Figures]) -> Iterator[str]:
    design = trial.plan.design
    counted = [row for row in rows if row["counted"]]
    if trial.pending:
        yield f"It is unfinished, with {count(len(trial.pending), 'run')} to go. `graphkeep trial run` resumes it."
    if drafted := sum(task.drafted for task in design.work.tasks):
        tasks = count(len(design.work.tasks), "task")
        yield f"Drafted from graphkeep's own graph, which favours it: {drafted} of {tasks}."
    if unused := Counter(row["status"] for row in rows if not row["counted"]):
        listed = ", ".join(f"{number} {status}" for status, number in unused.items())
        yield f"Attempts that count only towards the total spent: {listed}."
    if refused := Counter(row["condition"] for row in counted if row["refused_calls"]):
        listed = ", ".join(f"{model.CONDITIONS[name].title} {refused[name]}" for name in design.conditions)
        yield (
            f"Runs in which a tool call was refused: {listed}. Without a working sandbox, "
            f"{AGENTS[design.agent].title} runs only commands that read."
        )
    if errors := [row["hook_error"] for row in counted if row["hook_error"]]:
        yield f"A hook of graphkeep's failed in {count(len(errors), 'run')}, the last time with: {errors[-1]}"
    if len({row["model"] for row in counted} - {""}) > 1:
        yield "The agent changed the model during the trial."
    if trial.spent.cost is None and trial.spent.tokens:
        yield "The agent states no cost. Give --prices INPUT,CACHED,OUTPUT to see one."
    yield from (f"{file} is damaged, and its run is missing here." for file in trial.damaged)
    yield f"In all it used {spent_text(trial)}."

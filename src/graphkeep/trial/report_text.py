"""A report's figures in words, for the terminal and the page."""

from collections import Counter
from collections.abc import Iterator

from graphkeep.agents.table import AGENTS
from graphkeep.core.text import clipped, count
from graphkeep.trial.model import ANSWERED, CONDITIONS, Run
from graphkeep.trial.planning import spent_text
from graphkeep.trial.report import CORRECT, METRICS, Cell, Comparison, Report
from graphkeep.trial.results import Trial

TYPE_TITLES = {
    "flow": "Flow questions",
    "impact": "Impact questions",
    "edit": "Small edits",
    "investigation": "Heavy investigations",
}
METHOD = (
    "Figures are means of a run, failed runs included. Changes are against cold, with 95% intervals for these tasks. "
    "A change is called clear only if it also stands out among all the comparisons made here."
)
SHOWN_FAULTS = 10


def amount(metric: str, value: float) -> str:
    if metric == "cost":
        return f"${value:,.3f}"
    if metric == CORRECT:
        return f"{value:.0%}"
    if metric == "seconds":
        return f"{value:,.1f} s"
    return f"{value:,.1f}" if metric == "tool_calls" else f"{value:,.0f}"


def mean_text(metric: str, cell: Cell) -> str:
    mean = cell.metrics[metric].mean
    if mean is None:
        return "-"
    return f"{cell.correct} of {cell.runs}" if metric == CORRECT else amount(metric, mean)


def _signed(value: float, size: str) -> str:
    return size if not size.strip("$0.% s") else ("-" if value < 0 else "+") + size


def change_text(metric: str, change: Comparison | None) -> str:
    if change is None:
        return ""
    values = [change.difference, *(change.interval or ())]
    if metric == CORRECT:
        shown = [_signed(value, f"{abs(100 * value):.0f}") for value in values]
        shown[0] += " points"
    elif change.percent is not None and (change.percent_interval or not change.interval):
        shown = [_signed(value, f"{abs(value):.0f}%") for value in (change.percent, *(change.percent_interval or ()))]
    else:
        shown = [_signed(value, amount(metric, abs(value))) for value in values]
    return shown[0] + (f" ({shown[1]} to {shown[2]})" if shown[1:] else "")


def run_line(trial: Trial, run: Run) -> str:
    planned, task, condition = len(trial.plan.slots), run.slot.task, CONDITIONS[run.slot.condition].title
    result = run.status if run.status != ANSWERED else "correct" if run.is_correct else "wrong"
    return (
        f"[{planned - len(trial.pending)}/{planned}] {task}, {condition}: {result} after {run.seconds:.0f} s. "
        f"So far {spent_text(trial)}."
    )


def headline(report: Report) -> str:
    models = f" ({', '.join(report.models)})" if report.models else ""
    return (
        f"Trial {report.trial}, {AGENTS[report.agent].title}{models}: "
        f"{report.counted} of {count(report.planned, 'run')} made, {report.failed} failed."
    )


def type_summary(cells: dict[str, Cell]) -> str:
    failed = ", ".join(f"{CONDITIONS[name].title} {cell.failed}" for name, cell in cells.items())
    called = ", ".join(f"{CONDITIONS[name].title} {cell.called_graphkeep}" for name, cell in cells.items())
    tasks, runs = max(cell.tasks for cell in cells.values()), sum(cell.runs for cell in cells.values())
    return f"{count(tasks, 'task')}, {count(runs, 'run')}. Failed: {failed}. Called graphkeep: {called}."


def measured(cells: dict[str, Cell]) -> list[str]:
    return [name for name in METRICS if any(cell.metrics[name].runs for cell in cells.values())]


def fault_lines(report: Report) -> list[str]:
    """The most frequent first."""
    wrong = [run for run in report.runs if run.counted and not run.correct]
    found = Counter(
        f"{run.task}, {CONDITIONS[run.condition].title}, "
        f"{'wrong' if run.status == ANSWERED else run.status}: {clipped(' '.join(run.why.split()), 120)}"
        for run in wrong
    )
    return [f"{number} x {fault}" for fault, number in found.most_common()]


def report_text(report: Report) -> str:
    lines = [headline(report)]
    for task_type, cells in report.types.items():
        lines += ["", TYPE_TITLES[task_type], type_summary(cells), *_table(cells)]
    if found := fault_lines(report):
        lines += ["", "Not correct", *(f"  {fault}" for fault in found[:SHOWN_FAULTS])]
        if len(found) > SHOWN_FAULTS:
            lines.append(f"  and {len(found) - SHOWN_FAULTS} more")
    return "\n".join([*lines, "", METHOD, *report.notes, f"Its records and transcripts are in {report.folder}."])


def _table(cells: dict[str, Cell]) -> Iterator[str]:
    for metric in measured(cells):
        for index, (condition, cell) in enumerate(cells.items()):
            change, title = cell.metrics[metric].change, "" if index else METRICS[metric].title
            yield (
                f"  {title:<22} {CONDITIONS[condition].title:<8} {mean_text(metric, cell):>10}  "
                f"{change_text(metric, change):<28} {change.verdict if change else ''}"
            ).rstrip()

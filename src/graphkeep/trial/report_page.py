"""A report as one HTML file, with a plot for each measure. It has no script, and loads nothing."""

from collections.abc import Iterator
from html import escape

from graphkeep.trial import report_text as words
from graphkeep.trial.model import ANSWERED, COLD, CONDITIONS
from graphkeep.trial.report import CORRECT, HIGHER, LOWER, METRICS, Attempt, Cell, Report

STYLE = """
:root { color-scheme: light dark; --ink: #1c2330; --faint: #5d6678; --line: #d9dde5; --paper: #fff; --ground: #f4f5f8;
  --better: #0a7a55; --worse: #bb3e12; --dot: #4a6fc0 }
@media (prefers-color-scheme: dark) { :root { --ink: #e4e8f0; --faint: #9aa3b5; --line: #343b4a; --paper: #1b202b;
  --ground: #12161e; --better: #4ccf9f; --worse: #ff9466; --dot: #86a5ee } }
body { margin: 0 auto; padding: 24px; max-width: 1240px; font: 14px/1.45 system-ui, sans-serif; color: var(--ink);
  background: var(--ground); overflow-wrap: anywhere }
h1 { font-size: 22px; margin: 0 0 6px } h2 { font-size: 18px; margin: 28px 0 2px }
p { margin: 4px 0; color: var(--faint) }
.plots { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(560px, 100%), 1fr));
  gap: 12px; margin: 10px 0 }
figure { margin: 0; padding: 10px 14px; background: var(--paper); border: 1px solid var(--line); border-radius: 8px;
  break-inside: avoid }
figcaption { font-weight: 600 } figcaption::first-letter { text-transform: uppercase }
svg { display: block; width: 100%; font-size: 11.5px; fill: var(--ink); font-variant-numeric: tabular-nums }
.axis { stroke: var(--line) } .base { stroke: var(--faint); stroke-dasharray: 3 3 } .faint { fill: var(--faint) }
.run { fill: var(--dot); opacity: .45 } .failed { fill: none; stroke: var(--worse); stroke-width: 1.5 }
.mean { stroke: var(--ink); stroke-width: 2 } .range { stroke: var(--faint); stroke-width: 1.5 }
.better { fill: var(--better); font-weight: 600 } .worse { fill: var(--worse); font-weight: 600 }
"""
LEGEND = (
    "A dot is a run, and a ring one that failed. The bar is the mean, and the dashed line is cold's. "
    "The whisker is the interval of the change: where it crosses the dashed line, the change may be none."
)
WIDTH, PLOT_START, PLOT_END, MEAN_END, CHANGE_START, ROW_HEIGHT = 580, 66, 330, 402, 416, 32


def report_page(report: Report) -> str:
    body = [f"<h1>{escape(words.headline(report))}</h1>"]
    body += [f"<p>{escape(line)}</p>" for line in (words.METHOD, LEGEND, *report.notes)]
    for task_type, cells in report.types.items():
        runs = [run for run in report.runs if run.counted and run.type == task_type]
        body += [f"<h2>{words.TYPE_TITLES[task_type]}</h2><p>{escape(words.type_summary(cells))}</p>"]
        body += ['<div class="plots">', *(_figure(metric, cells, runs) for metric in words.measured(cells)), "</div>"]
    if faults := words.fault_lines(report):
        body += ["<h2>Not correct</h2><ul>", *(f"<li>{escape(fault)}</li>" for fault in faults), "</ul>"]
    head = (
        '<!doctype html><html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">"""
        f"<title>graphkeep trial {escape(report.trial)}</title><style>{STYLE}</style>"
    )
    return "\n".join([head, *body, "</html>\n"])


def _figure(metric: str, cells: dict[str, Cell], runs: list[Attempt]) -> str:
    title, height = METRICS[metric].title, ROW_HEIGHT * len(cells)
    most = 1 if metric == CORRECT else max(run.value(metric) or 0 for run in runs) or 1
    marks = [
        _line("axis", PLOT_START, 0, PLOT_START, height),
        _line("axis", PLOT_START, height, PLOT_END, height),
        _text("faint", PLOT_START, height + 14, "0", "middle"),
        _text("faint", PLOT_END, height + 14, words.amount(metric, most), "middle"),
    ]
    if (base := cells[COLD].metrics[metric].mean) is not None:
        marks.append(_line("base", _x(base, most), 0, _x(base, most), height))
    for index, (condition, cell) in enumerate(cells.items()):
        y = ROW_HEIGHT * (index + 0.5)
        marks.append(_text("", 0, y + 4, CONDITIONS[condition].title))
        if metric != CORRECT:
            marks += _dots(metric, [run for run in runs if run.condition == condition], most, y)
        marks += _summary(metric, cell, most, y)
    return (
        f'<figure><figcaption>{title}</figcaption><svg viewBox="0 0 {WIDTH} {height + 18}" role="group" '
        f'aria-label="{title} by condition">{"".join(marks)}</svg></figure>'
    )


def _dots(metric: str, runs: list[Attempt], most: float, y: float) -> Iterator[str]:
    measured = [(run, value) for run in runs if (value := run.value(metric)) is not None]
    for index, (run, value) in enumerate(measured):
        about = escape(f"Run {run.number}, {run.task}: {words.amount(metric, value)}")
        # Spread out, so that equal values do not hide each other.
        place = f'cx="{_x(value, most):.1f}" cy="{y + 3.5 * (index % 5 - 2)}" r="3"'
        style = "run" if run.status == ANSWERED else "failed"
        yield f'<circle class="{style}" {place}><title>{about}</title></circle>'


def _summary(metric: str, cell: Cell, most: float, y: float) -> Iterator[str]:
    mean, change = cell.metrics[metric].mean, cell.metrics[metric].change
    yield _text("", MEAN_END, y + 4, words.mean_text(metric, cell), "end")
    if mean is not None and change and change.interval:
        base = mean - change.difference
        low, high = [base * percent / 100 for percent in change.percent_interval or ()] or change.interval
        yield _line("range", _x(base + low, most), y, _x(base + high, most), y)
    if mean is not None:
        yield _line("mean", _x(mean, most), y - 10, _x(mean, most), y + 10)
    if change:
        good = HIGHER if metric == CORRECT else LOWER
        tone = "faint" if change.verdict not in (LOWER, HIGHER) else "better" if change.verdict == good else "worse"
        yield _text(tone, CHANGE_START, y - 2, words.change_text(metric, change))
        yield _text(tone, CHANGE_START, y + 11, change.verdict)


def _x(value: float, most: float) -> float:
    return PLOT_START + (PLOT_END - PLOT_START) * min(max(value / most, 0), 1)


def _line(style: str, x1: float, y1: float, x2: float, y2: float) -> str:
    return f'<line class="{style}" x1="{x1:.1f}" y1="{y1}" x2="{x2:.1f}" y2="{y2}"/>'


def _text(style: str, x: float, y: float, text: str, anchor: str = "start") -> str:
    return f'<text class="{style}" x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'

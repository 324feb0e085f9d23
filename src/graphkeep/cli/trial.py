"""`trial`."""

import math
import os
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from graphkeep.agents.denied import hide_denied
from graphkeep.agents.table import HEADLESS_AGENTS
from graphkeep.cli.console import (
    can_ask,
    confirmed,
    print_json,
    print_note,
    print_text,
    progress_line,
    root_of,
    write_out,
)
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import write_atomically
from graphkeep.core.text import count
from graphkeep.index.refresh import query
from graphkeep.results.data import as_data
from graphkeep.store.graph import Graph
from graphkeep.trial.drafting import draft_tasks
from graphkeep.trial.model import COLD, CONDITIONS, TASK_TYPES, TASKS_NAME, Run, Task
from graphkeep.trial.planning import agent_program, announcement, planned_trial, spent_text
from graphkeep.trial.report import report
from graphkeep.trial.report_page import report_page
from graphkeep.trial.report_text import report_text, run_line
from graphkeep.trial.results import Trial, open_trial
from graphkeep.trial.running import is_at_cap, run_trial
from graphkeep.trial.task_file import tasks_text
from graphkeep.workspace.workspace import open_workspace

AT_CAP = "One more run might pass the cap. To go on, run this again with a higher --max-cost or --max-tokens."


def trial(options: Namespace) -> None:
    ACTIONS[options.action](options)


def _init(options: Namespace) -> None:
    def drafted(graph: Graph) -> list[Task]:
        hide_denied(graph, Path.cwd(), HEADLESS_AGENTS)
        return draft_tasks(graph, options.tasks)

    root = root_of(options)
    if os.path.lexists(file := root / TASKS_NAME):
        print_text(f"{file} is there already, and was kept. Delete it first to draft anew.")
        return
    with progress_line() as progress:
        tasks = query(open_workspace(root), drafted, progress)
    write_atomically(file, tasks_text(tasks).encode())
    said = [f"Wrote {file}, with {count(len(tasks), 'task')}."]
    if missing := [task_type for task_type in TASK_TYPES if all(task.type != task_type for task in tasks)]:
        said.append(f"The code has no fitting place for these types, so write them yourself: {', '.join(missing)}.")
    said.append("Drafted tasks favour graphkeep. Read them, and add questions from your real work.")
    has_commands = any(task.check for task in tasks)
    trust = "`graphkeep trust`, for the commands that grade the edits, and " if has_commands else ""
    print_text("\n".join([*said, f"Then run {trust}`graphkeep trial run`."]))


def _dollars(option: str, text: str) -> float:
    try:
        amount = float(text.strip().removeprefix("$"))
    except ValueError:
        amount = math.nan
    if not 0 <= amount < math.inf:
        raise GraphkeepError(f"{option} takes US dollars, such as 12.50, not {text!r}.")
    return amount


def _prices(text: str) -> tuple[float, ...]:
    if text.count(",") != 2:
        raise GraphkeepError("--prices takes three amounts, for input, cached and output tokens: 1.25,0.125,10")
    return tuple(_dollars("--prices", part) for part in text.split(","))


def _conditions(text: str) -> tuple[str, ...]:
    names = {name.strip().lower() for name in text.split(",")}
    if names - set(CONDITIONS) or names == {COLD}:
        raise GraphkeepError(f"--conditions takes some of hooks, mcp and both, joined by commas, not {text!r}.")
    return tuple(name for name in CONDITIONS if name in names or name == COLD)


def _given(**values: object) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _planned(root: Path, options: Namespace) -> Trial:
    design = _given(
        agent=options.agent,
        model=options.model,
        conditions=None if options.conditions is None else _conditions(options.conditions),
        runs=options.runs,
        timeout=options.timeout,
        is_sandboxed=False if options.no_sandbox else None,
    )
    budget = _given(
        max_cost=None if options.max_cost is None else _dollars("--max-cost", options.max_cost),
        max_tokens=options.max_tokens,
        prices=None if options.prices is None else _prices(options.prices),
    )
    return planned_trial(root, design, budget, is_new=options.new)


def _run(options: Namespace) -> None:
    def show(run: Run) -> None:
        print_note(run_line(found, run))

    root = root_of(options)
    found = _planned(root, options)
    if not found.pending:
        print_text(f"Trial {found.folder.name} is complete: see `graphkeep trial report`. --new begins another.")
        return
    agent_program(found.plan.design.agent)
    print_text("\n".join(announcement(found)))
    sys.stdout.flush()
    if is_at_cap(found):
        raise GraphkeepError(AT_CAP)
    if not options.yes and not (can_ask() and confirmed("Start?")):
        raise GraphkeepError("Nothing was started. Add --yes to start without being asked.")
    print_note("Preparing the copy and its graph.")
    try:
        run_trial(root, found, show)
    except KeyboardInterrupt:
        print_note("\nInterrupted. The runs so far are kept, and `graphkeep trial run` resumes.")
        raise
    planned = len(found.plan.slots)
    said = [f"Made {planned - len(found.pending)} of {count(planned, 'run')}, with {spent_text(found)}."]
    if found.pending:
        said.append(AT_CAP if is_at_cap(found) else "`graphkeep trial run` tries those again that got no reply.")
    print_text("\n".join([*said, "See `graphkeep trial report`."]))


def _report(options: Namespace) -> None:
    if options.out is not None and options.format != "html":
        raise GraphkeepError("--out is for --format html. The other formats go to stdout.")
    if options.format == "html" and options.out is None and sys.stdout.isatty():
        raise GraphkeepError("Name the file to write, as in: graphkeep trial report --format html --out trial.html")
    found = open_trial(root_of(options), options.trial)
    if options.prices is not None:
        found.plan = replace(found.plan, budget=replace(found.plan.budget, prices=_prices(options.prices)))
    data = report(found)
    if options.format == "json":
        print_json(as_data(data))
    elif options.out is not None:
        write_out(root_of(options), options.out, report_page(data).encode(errors="replace"))
        print_text(f"Wrote {options.out}.")
    else:
        print_text(report_text(data) if options.format == "text" else report_page(data))


ACTIONS: dict[str, Callable[[Namespace], None]] = {"init": _init, "run": _run, "report": _report}

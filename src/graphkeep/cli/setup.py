"""The commands that set graphkeep up and tell how it is doing."""

import os
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from graphkeep.agents.cards import keep_cards
from graphkeep.cli.console import print_json, print_text, progress_line, root_of
from graphkeep.index import refresh
from graphkeep.know.summary import Summary, summarise, summary_line
from graphkeep.know.text import count, stale_note
from graphkeep.workspace.workspace import open_workspace

if TYPE_CHECKING:
    from graphkeep.agents.edits import Edit
    from graphkeep.agents.health import Health

LISTED_FILES = 30


def init(options: Namespace) -> None:
    from graphkeep.agents.claude import wiring
    from graphkeep.agents.setup import check_wiring, plan_scope

    root = root_of(options)
    scope = [*filter(None, [plan_scope(root, [Path(folder) for folder in options.scope])])]
    edits = wiring.plan(root, shared=options.shared)
    graph = f"Would build the graph of {root}."
    # Nothing is printed until all is written, so that a closed pipe cannot leave the wiring half done.
    if not options.dry_run:
        for edit in scope:
            edit.write()
        with progress_line() as progress:
            summary = refresh.query(open_workspace(root), summarise, progress)
        for edit in edits:
            edit.write()
        skipped = f" Skipped {count(len(summary.skipped), 'file')}: see `graphkeep status`." if summary.skipped else ""
        graph = f"Graph of {root}: {summary_line(summary)}.{skipped}"
    print_text("\n".join([graph, *(_described(root, edit, options.dry_run) for edit in scope + edits)]))
    for line in () if options.dry_run else check_wiring(root, shared=options.shared):
        print_text(line)


def _described(root: Path, edit: "Edit", dry_run: bool) -> str:
    title = f"{Path(os.path.relpath(edit.path, root)).as_posix()} ({edit.purpose})"
    if not edit.changes:
        return f"Unchanged {title}"
    if not dry_run:
        return f"Wrote {title}"
    from difflib import unified_diff

    lines = list(unified_diff((edit.before or "").splitlines(), edit.after.splitlines(), lineterm="", n=0))[2:]
    return "\n    ".join([f"Would write {title}", *(line for line in lines if not line.startswith("@@"))])


def build(options: Namespace) -> None:
    started = time.monotonic()
    workspace = open_workspace(root_of(options))
    with progress_line() as progress:
        done = refresh.build(workspace, progress, rebuild=options.rebuild)
    keep_cards(workspace)
    assert done is not None
    if options.format == "json":
        print_json(done._asdict())
    elif not any(done):
        print_text("The graph is up to date.")
    else:
        removed = f", removed {done.removed:,}" if done.removed else ""
        seconds = time.monotonic() - started
        print_text(f"Read {count(done.parsed, 'file')}{removed} and linked {done.linked:,} in {seconds:.1f} s.")


def status(options: Namespace) -> None:
    from graphkeep.agents.health import health

    workspace = open_workspace(root_of(options))
    with progress_line() as progress:
        summary, stale = refresh.query(workspace, lambda graph: (summarise(graph), graph.stale), progress)
    agent = health(workspace)
    if options.format == "json":
        place = {"root": str(workspace.root), "store": str(workspace.store), "stale": stale}
        print_json(place | summary._asdict() | {"claude": agent._asdict()})
        return
    head = [
        f"Root: {workspace.root}",
        f"Graph: {summary_line(summary)}.",
        stale_note(stale) if stale else "It is up to date.",
    ]
    print_text("\n".join([*head, *_coverage(summary), *_agent(agent)]))


def _coverage(summary: Summary) -> Iterator[str]:
    linked = summary.edges.get("calls", 0)
    yield f"Calls: {linked:,} linked within the project, {summary.unresolved_calls:,} unresolved."
    sections = {
        "Skipped": [f"{path}: {reason}" for path, reason in summary.skipped.items()],
        "Read around syntax that does not parse": [f"{path}:{line}" for path, line in summary.syntax_errors.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield f"{title}, {count(len(rows), 'file')}:"
            yield from (f"  {row}" for row in rows[:LISTED_FILES])
        if len(rows) > LISTED_FILES:
            yield "  … --format json lists them all."


def _agent(agent: "Health") -> Iterator[str]:
    if agent.wired_in:
        idle = "" if agent.last_runs else " No hook has run yet."
        yield f"Claude Code: wired in {' and '.join(agent.wired_in)}.{idle}"
    for event, run in agent.last_runs.items():
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(run["time"]))
        yield f"  {event} hook: {when}, {run['seconds']:.2f} s{', failed: ' * bool(run['error'])}{run['error']}"
    yield from agent.problems

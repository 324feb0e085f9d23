"""`status`: what a user runs when graphkeep seems to do nothing."""

import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from graphkeep.agents import program
from graphkeep.agents.denied import denial, hide_denied
from graphkeep.agents.hook_log import last_runs
from graphkeep.agents.install.health import Health, health
from graphkeep.agents.interrupted import kept_note
from graphkeep.agents.table import AGENTS, calling_agents, is_switched_off
from graphkeep.cli.console import print_json, print_note, print_text, progress_line, root_of
from graphkeep.core.config.loading import user_folder
from graphkeep.core.config.model import CONFIG_NAME, Hooks
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.kinds import EdgeKind
from graphkeep.core.text import count
from graphkeep.debt.near_names import misnamed_files
from graphkeep.debt.review import setting_mistakes
from graphkeep.index import refresh
from graphkeep.index.watch_lock import watcher_of
from graphkeep.query.notes.annotations_text import annotations_status
from graphkeep.query.structure.summary import Summary, summarise, summary_line
from graphkeep.query.text import stale_note
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace, find_store, open_workspace

LISTED_FILES = 30
SENT_PARTS = {
    "context": "to the model",
    "block": "to keep the agent from stopping",
    "notice": "to you",
    "deny": "the model as a refusal",
    "ask": "the user as a question",
}


def status(options: Namespace) -> None:
    root = root_of(options)
    store = find_store(root)
    if note := kept_note(store):
        print_note(note)
    if options.last:
        _last_sent(store, options.format)
        return

    def look(graph: Graph) -> tuple[Summary, list[str], dict[str, int], int]:
        hide_denied(graph, Path.cwd(), calling_agents())
        return summarise(graph), graph.stale, annotations_status(graph), graph.settled_count()

    problems: list[str] = []
    try:
        workspace = open_workspace(root)
        problems += [*workspace.listing.gaps, *_setting_problems(workspace)]
        with progress_line() as progress:
            summary, stale, annotations, settled = refresh.query(workspace, look, progress)
    except GraphkeepError:
        # Without a graph, the wiring is still worth seeing.
        if options.format == "text":
            print_text("\n".join([f"Root: {root}", *_agents(health(root, store)), *_listed(problems)]))
        raise
    agents, watcher = health(root, store), watcher_of(store)
    problems += _general_problems(workspace.config.hooks, agents)
    if options.format == "json":
        place = {"root": str(root), "store": str(store), "stale": stale, "watched": bool(watcher), "deep": annotations}
        wiring = {"agents": {agent: found._asdict() for agent, found in agents.items()}, "problems": problems}
        calls = {"resolved_share": _resolved_share(summary), "settled_by_servers": settled}
        print_json(place | summary._asdict() | calls | wiring)
        return
    freshness = f"{stale_note(stale)} Run `graphkeep build` to wait for it." if stale else "It is up to date."
    head = [
        f"Root: {root}",
        f"Graph: {summary_line(summary)}.",
        freshness + (watcher and f" `graphkeep watch` is running as {watcher}."),
    ]
    if annotations["summaries"] or annotations["notes"]:
        head.append(
            "Summaries: {summaries:,}, {stale:,} stale. Notes: {notes:,}, {orphaned:,} orphaned.".format(**annotations)
        )
    coverage = _coverage(summary, settled)
    print_text("\n".join([*head, *coverage, *_agents(agents), *_listed(problems)]))


def _listed(problems: list[str]) -> list[str]:
    return [f"Problem: {line}" for line in problems]


def _resolved_share(summary: Summary) -> float | None:
    linked = summary.edges.get(EdgeKind.CALLS, 0)
    return round(linked / (linked + summary.unresolved_calls), 4) if linked or summary.unresolved_calls else None


def _coverage(summary: Summary, settled: int) -> Iterator[str]:
    linked, share = summary.edges.get(EdgeKind.CALLS, 0), _resolved_share(summary)
    resolved = "" if share is None else f": {share:.0%} resolved"
    yield f"Calls: {linked:,} linked within the project, {summary.unresolved_calls:,} unresolved{resolved}."
    if settled:
        yield f"Language servers have settled {count(settled, 'site')}."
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


def _setting_problems(workspace: Workspace) -> list[str]:
    own = [f"In {user_folder()}, {line}" for line in misnamed_files(user_folder())]
    try:
        with progress_line() as progress:
            return setting_mistakes(workspace, denial(workspace.root, Path.cwd(), calling_agents()), progress) + own
    except GraphkeepError as error:
        return [str(error), *own]


def _general_problems(hooks: Hooks, agents: dict[str, Health]) -> Iterator[str]:
    if not agents:
        yield "No agent is wired. Run `graphkeep init`."
    if is_switched_off():
        yield "GRAPHKEEP_OFF is set, which silences every hook. Run `unset GRAPHKEEP_OFF`, and restart the agent."
    for name, value in hooks._asdict().items():
        if value is False:
            yield f"`hooks.{name}` is off. Remove it from {CONFIG_NAME}, the project's or your own, to turn it on."


def _when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(seconds))


def _agents(agents: dict[str, Health]) -> Iterator[str]:
    for agent, found in agents.items():
        wiring = f"{', '.join(found.features)}; wired in {', '.join(found.wired_in)}." if found.wired_in else ""
        yield f"{AGENTS[agent].title}: {wiring}".rstrip()
        if found.wired_in or found.last_runs:
            yield "  `graphkeep` is " + (
                "on its PATH." if found.on_path else f"not on its PATH. {program.path_advice()}"
            )
        for event, run in found.last_runs.items():
            yield f"  {event} hook: {_when(run['time'])}, {run['seconds']:.2f} s{', failed' * bool(run['error'])}"
        yield from (f"  {note}" for note in found.notes)
        yield from (f"  Problem: {problem}" for problem in found.problems)


def _last_sent(store: Path, output: str) -> None:
    # One agent's context may hold code that another is denied.
    runs = {agent: found for agent in calling_agents() or AGENTS if (found := last_runs(store, agent))}
    if output == "json":
        print_json({"last": {agent: {event: run["sent"] for event, run in runs[agent].items()} for agent in runs}})
        return
    texts = [_sent_text(agent, event, run) for agent in runs for event, run in runs[agent].items()]
    print_text("\n\n".join(texts) or "No hook has run yet. `graphkeep status` may say why.")


def _sent_text(agent: str, event: str, run: dict[str, Any]) -> str:
    title, sent = f"== {AGENTS[agent].title}, {event} hook: last ran {_when(run['time'])}", run["sent"]
    if not sent:
        return f"{title}, and has sent nothing."
    silent = " and was silent" if sent["time"] != run["time"] else ""
    parts = (
        f"Sent {whom} at {_when(sent['time'])}, {count(len(sent[part]), 'character')}:\n{sent[part]}"
        for part, whom in SENT_PARTS.items()
        if sent.get(part)
    )
    return "\n".join([f"{title}{silent}.", *parts])

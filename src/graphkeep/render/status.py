"""`status` as text."""

import time
from collections.abc import Iterator, Mapping

from graphkeep.core.kinds import EdgeKind
from graphkeep.core.text import count, some_of
from graphkeep.render.limits import at_most, stale_note
from graphkeep.results.status import AgentStatus, HookRun, LastSentResult, StatusResult, WiringStatus

LISTED_FILES = 30
NAMED_FILES = 3
SENT_PARTS = {
    "context": "to the model",
    "block": "to keep the agent from stopping",
    "notice": "to you",
    "deny": "the model as a refusal",
    "ask": "the user as a question",
}


def status_text(result: StatusResult) -> str:
    return "\n".join(
        [f"Root: {result.root}", *_graph(result), *_other_files(result), *_coverage(result), *_wiring(result)]
    )


def wiring_text(result: WiringStatus) -> str:
    return "\n".join([f"Root: {result.root}", *_wiring(result)])


def size_text(files: Mapping[str, int], symbols: int, edges: Mapping[str, int]) -> str:
    """Of a graph with these files by language, and these edges by kind."""
    return f"{_by_kind(files)}, {count(symbols, 'symbol')}, {count(sum(edges.values()), 'edge')}"


def _by_kind(files: Mapping[str, int]) -> str:
    kinds = ", ".join(f"{number:,} {kind}" for kind, number in files.items())
    return count(sum(files.values()), "file") + (f" ({kinds})" if kinds else "")


def _graph(result: StatusResult) -> Iterator[str]:
    yield f"Graph: {size_text(result.files, result.symbols, result.edges)}."
    watching = f" `graphkeep watch` is running as {result.watcher}." if result.watched else ""
    if result.stale:
        yield f"{stale_note(result.stale)} Run `graphkeep build` to wait for it.{watching}"
    else:
        yield f"It is up to date.{watching}"
    deep = result.deep
    if deep.summaries or deep.notes:
        yield f"Summaries: {deep.summaries:,}, {deep.stale:,} stale. Notes: {deep.notes:,}, {deep.orphaned:,} orphaned."


def _other_files(result: StatusResult) -> Iterator[str]:
    documents, left_out = result.documents, result.left_out
    rows = {
        "Templates, with their edges": documents.templates and _by_kind(documents.templates),
        "Text with named parts": documents.with_parts and _by_kind(documents.with_parts),
        "Plain text, searched by its words": documents.plain and count(documents.plain, "file"),
        "Translations, searched in the main locale": documents.translations and count(documents.translations, "file"),
        "Generated text and data, found by name": documents.generated and count(documents.generated, "file"),
    }
    yield from (f"{title}: {row}." for title, row in rows.items() if row)
    unread = [f"{left_out.binary:,} binary"] if left_out.binary else []
    for reason, paths in (("secret", left_out.secret), ("too large", left_out.too_large)):
        if paths:
            unread.append(f"{len(paths):,} {reason} ({some_of(paths, NAMED_FILES)})")
    if unread:
        yield f"Left out: {', '.join(unread)}."


def _coverage(result: StatusResult) -> Iterator[str]:
    linked = result.edges.get(EdgeKind.CALLS, 0)
    resolved = "" if result.resolved_share is None else f": {result.resolved_share:.0%} resolved"
    yield f"Calls: {linked:,} linked within the project, {result.unresolved_calls:,} unresolved{resolved}."
    if result.settled_by_servers:
        yield f"Language servers have settled {count(result.settled_by_servers, 'site')}."
    sections = {
        "Skipped": [f"{path}: {reason}" for path, reason in result.skipped.items()],
        "Read around syntax that does not parse": [f"{path}:{line}" for path, line in result.syntax_errors.items()],
    }
    for title, rows in sections.items():
        if rows:
            yield f"{title}, {count(len(rows), 'file')}:"
            yield from (f"  {row}" for row in at_most(rows, LISTED_FILES, "… --format json lists them all."))


def _wiring(result: StatusResult | WiringStatus) -> Iterator[str]:
    for agent in result.agents.values():
        yield from _agent(agent)
    yield from (f"Problem: {line}" for line in result.problems)


def _agent(agent: AgentStatus) -> Iterator[str]:
    wiring = f"{', '.join(agent.features)}; wired in {', '.join(agent.wired_in)}." if agent.wired_in else ""
    yield f"{agent.title}: {wiring}".rstrip()
    if agent.wired_in or agent.last_runs:
        yield "  `graphkeep` is " + ("on its PATH." if agent.on_path else f"not on its PATH. {agent.path_advice}")
    for event, run in agent.last_runs.items():
        yield f"  {event} hook: {_when(run.time)}, {run.seconds:.2f} s" + (", failed" if run.error else "")
    yield from (f"  {note}" for note in agent.notes)
    yield from (f"  Problem: {problem}" for problem in agent.problems)


def last_sent_text(result: LastSentResult) -> str:
    texts = [_sent(agent, event, run) for agent, runs in result.runs.items() for event, run in runs.items()]
    return "\n\n".join(texts) or "No hook has run yet. `graphkeep status` may say why."


def _sent(agent: str, event: str, run: HookRun) -> str:
    title = f"== {agent}, {event} hook: last ran {_when(run.time)}"
    if not run.sent:
        return f"{title}, and has sent nothing."
    silent = " and was silent" if run.sent.time != run.time else ""
    parts = (
        f"Sent {whom} at {_when(run.sent.time)}, {count(len(text), 'character')}:\n{text}"
        for part, whom in SENT_PARTS.items()
        if (text := getattr(run.sent, part))
    )
    return "\n".join([f"{title}{silent}.", *parts])


def _when(seconds: float) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(seconds))

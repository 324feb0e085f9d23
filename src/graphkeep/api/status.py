"""`status`: what a user asks when graphkeep seems to do nothing."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from graphkeep.agents.hook_log import LoggedRun, last_runs
from graphkeep.agents.install.health import health
from graphkeep.agents.program import path_advice
from graphkeep.agents.table import AGENTS, is_switched_off
from graphkeep.api.access import Access
from graphkeep.core.config.loading import user_folder
from graphkeep.core.config.model import Hooks
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.kinds import EdgeKind
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.debt.near_names import misnamed_files
from graphkeep.debt.review import setting_mistakes
from graphkeep.index.watch_lock import watcher_of
from graphkeep.query.notes.annotations import annotations_of
from graphkeep.query.structure.summary import Summary, documents_of, left_out_of, summarise
from graphkeep.results.status import (
    AgentStatus,
    AnnotationCounts,
    DocumentCounts,
    HookRun,
    LastSentResult,
    LeftOut,
    SentReply,
    StatusResult,
    WiringStatus,
)
from graphkeep.store.graph import Graph
from graphkeep.workspace.scope import select
from graphkeep.workspace.workspace import Workspace, find_store, open_workspace


def status_result(access: Access) -> StatusResult:
    workspace = open_workspace(access.root)
    problems = _setting_problems(access, workspace)

    def answer(graph: Graph) -> StatusResult:
        summary, agents, watcher = summarise(graph), _agents(access.root, workspace.store), watcher_of(workspace.store)
        return StatusResult(
            root=str(access.root),
            store=str(workspace.store),
            stale=tuple(graph.stale),
            watched=bool(watcher),
            deep=_annotation_counts(graph),
            **summary._asdict(),
            documents=DocumentCounts(**documents_of(graph)._asdict()),
            left_out=LeftOut(**left_out_of(graph, select(workspace.listing.everything, workspace.config))._asdict()),
            resolved_share=_resolved_share(summary),
            settled_by_servers=graph.settled_count(),
            agents=agents,
            problems=(*problems, *_hook_problems(workspace.config.hooks, is_wired=bool(agents))),
            watcher=watcher,
        )

    return access.answer(answer, workspace)


def wiring_status(access: Access) -> WiringStatus:
    """For a repository that has no graph, and cannot get one."""
    problems = []
    with suppress(GraphkeepError):
        problems = _setting_problems(access, open_workspace(access.root))
    agents = _agents(access.root, find_store(access.root))
    return WiringStatus(root=str(access.root), agents=agents, problems=tuple(problems))


def last_sent_result(access: Access) -> LastSentResult:
    store = find_store(access.root)
    # One agent's context may hold code that another is denied.
    runs = {agent: _runs(found) for agent in access.readers or AGENTS if (found := last_runs(store, agent))}
    return LastSentResult(
        last={agent: {event: run.sent for event, run in own.items()} for agent, own in runs.items()},
        runs={AGENTS[agent].title: own for agent, own in runs.items()},
    )


def _agents(root: Path, store: Path) -> dict[str, AgentStatus]:
    return {
        agent: AgentStatus(
            wired_in=tuple(found.wired_in),
            features=tuple(found.features),
            on_path=found.on_path,
            last_runs=_runs(found.last_runs),
            notes=tuple(found.notes),
            problems=tuple(found.problems),
            title=AGENTS[agent].title,
            path_advice=path_advice(),
        )
        for agent, found in health(root, store).items()
    }


def _runs(logged: Mapping[str, LoggedRun]) -> dict[str, HookRun]:
    return {
        event: HookRun(
            time=run["time"],
            seconds=run["seconds"],
            error=run["error"],
            sent=SentReply(**run["sent"]) if run["sent"] else None,
        )
        for event, run in logged.items()
    }


def _annotation_counts(graph: Graph) -> AnnotationCounts:
    annotations = annotations_of(graph)
    summaries = list(filter(None, map(annotations.summary_of, [*graph.digests, *annotations.subsystems])))
    return AnnotationCounts(
        summaries=len(summaries),
        stale=sum(summary.is_stale for summary in summaries),
        notes=len(annotations.notes),
        orphaned=sum(note.is_orphaned for note in annotations.notes),
    )


def _resolved_share(summary: Summary) -> float | None:
    linked = summary.edges.get(EdgeKind.CALLS, 0)
    return round(linked / (linked + summary.unresolved_calls), 4) if linked or summary.unresolved_calls else None


def _setting_problems(access: Access, workspace: Workspace) -> list[str]:
    try:
        mistakes = setting_mistakes(workspace, access.denial(), access.progress)
    except GraphkeepError as error:
        mistakes = [str(error)]
    own = [f"In {user_folder()}, {line}" for line in misnamed_files(user_folder())]
    return [*workspace.listing.gaps, *mistakes, *own]


def _hook_problems(hooks: Hooks, *, is_wired: bool) -> Iterator[str]:
    if not is_wired:
        yield "No agent is wired. Run `graphkeep init`."
    if is_switched_off():
        yield "GRAPHKEEP_OFF is set, which silences every hook. Run `unset GRAPHKEEP_OFF`, and restart the agent."
    for name, value in hooks._asdict().items():
        if value is False:
            yield f"`hooks.{name}` is off. Remove it from {CONFIG_NAME}, the project's or your own, to turn it on."

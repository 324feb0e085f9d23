"""The ways in which a front end gets a fresh graph. With nothing changed, no parser or linker is loaded."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from graphkeep import languages
from graphkeep.core.config.model import Config
from graphkeep.core.errors import CHECK_THE_DISK, GraphkeepError, NotReadyError
from graphkeep.core.model import Progress, quiet
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.index.survey import Survey, survey
from graphkeep.store import database
from graphkeep.store.graph import Graph
from graphkeep.store.state import adopt_state
from graphkeep.workspace.scope import select
from graphkeep.workspace.workspace import Workspace, create_store, file_table, open_workspace
from graphkeep.worktree.git import starts_work_tree
from graphkeep.worktree.listing import Listing

if TYPE_CHECKING:
    from graphkeep.index.update import Update

T = TypeVar("T")

# How long a query waits for another process's refresh before it answers from the graph as it was.
PATIENCE_SECONDS = 3.0
LOCK_POLL_SECONDS = 0.2
BACKGROUND_BUILD = "graphkeep.agents.background_build"
BACKGROUND_LOG = "background.log"


def require_code(folder: Path, paths: Iterable[str], config: Config) -> None:
    if any(map(languages.entry_for, paths)):
        return
    narrowed = f" Check `scope` and `exclude` in {CONFIG_NAME}." if config.scope or config.exclude else ""
    raise GraphkeepError(f"No code in {folder} is in a language that graphkeep reads.{narrowed}")


def require_text(folder: Path, listing: Listing, config: Config) -> None:
    """A git repository with no code at all, such as one of Terraform, has a graph of its documents."""
    has_code = any(map(languages.entry_for, listing.paths))
    if has_code or not (starts_work_tree(folder) and select(listing.documents, config)):
        require_code(folder, select(listing.paths, config), config)


def build(
    workspace: Workspace, progress: Progress = quiet, *, rebuild: bool = False, seconds: float | None = None
) -> "Update | None":
    """Update the store. None if another writer kept the lock for longer than `seconds`."""
    require_text(workspace.root, workspace.listing, workspace.config)
    create_store(workspace.store)
    started, patience = time.monotonic(), 0.0
    while seconds is None or time.monotonic() - started <= seconds or not patience:
        with database.writer_lock(workspace.store, patience) as is_held:
            if is_held:
                # A listing made before a wait may be older than what the other writer has stored.
                return _build_locked(open_workspace(workspace.root) if patience else workspace, progress, rebuild)
        patience = LOCK_POLL_SECONDS
        progress("Waiting for another build", 0, 0)
    return None


def _build_locked(workspace: Workspace, progress: Progress, rebuild: bool) -> "Update":
    from graphkeep.index.update import Update, update
    from graphkeep.store.commits import open_commits
    from graphkeep.store.scratch import sweep

    sweep()
    if commits := open_commits(workspace.store, workspace.root, None):
        commits.close()
    try:
        built = None if rebuild else database.open_built(workspace.store)
        try:
            found = survey(workspace, built)
        finally:
            if built is not None:
                built.close()
        if built is not None and not found.stale:
            return Update()
        done = update(workspace, found, from_nothing=built is None, progress=progress)
        _follow_up(workspace, found)
        return done
    except database.StoreError as error:
        if rebuild or not database.is_damage(error):
            raise
    return _build_locked(workspace, progress, rebuild=True)


def _follow_up(workspace: Workspace, found: Survey) -> None:
    if built := database.open_built(workspace.store):
        with closing(Graph(built, workspace.root)) as graph:
            parsed = (
                (path, stamp, graph.digests[path]) for path, stamp in found.changed.items() if path in graph.digests
            )
            file_table(workspace).take_digests(parsed)
            _follow_notes(graph, found.stale)


def _follow_notes(graph: Graph, changed: list[str]) -> None:
    """Where `state.db` cannot be written, a later refresh does it."""
    with suppress(GraphkeepError, OSError):
        with suppress(database.StoreError):
            adopt_state(graph.root)
        if graph.annotations:
            from graphkeep.store.anchors import Anchors

            Anchors(graph, changed).follow()


def _look(workspace: Workspace) -> Graph | None:
    built = database.open_built(workspace.store)
    if built is None:
        return None
    try:
        return Graph(built, workspace.root, survey(workspace, built).stale)
    except BaseException:
        built.close()
        raise


def _fresh_graph(workspace: Workspace, catch_up: Callable[[bool], bool]) -> Graph:
    """`catch_up` is told whether there is a graph to fall back on, and says whether it finished."""
    graph = _look(workspace)
    if graph is not None and not graph.stale:
        return graph
    if graph is not None:
        graph.close()
    if catch_up(graph is not None) and (built := database.open_built(workspace.store)) is not None:
        return Graph(built, workspace.root)
    graph = _look(workspace._replace(seen=None))
    if graph is None:
        raise NotReadyError("The first build is still running.")
    return graph


def query(workspace: Workspace, answer: Callable[[Graph], T], progress: Progress = quiet) -> T:
    """Answer from a graph that this process brings up to date."""
    # The look that finds the graph stale serves its refresh too.
    workspace = workspace._replace(seen=file_table(workspace))

    def catch_up(has_graph: bool) -> bool:
        return build(workspace, progress, seconds=PATIENCE_SECONDS if has_graph else None) is not None

    return _answering(workspace, answer, catch_up)


def query_by_deadline(workspace: Workspace, answer: Callable[[Graph], T], deadline: float) -> T:
    """Answer by a time of `time.monotonic()`. A refresh that takes longer goes on by itself, and then ends."""

    def catch_up(has_graph: bool) -> bool:
        from subprocess import TimeoutExpired

        from graphkeep.core.processes.workers import complaint_in, start_detached

        require_text(workspace.root, workspace.listing, workspace.config)
        create_store(workspace.store)
        with database.writer_lock(workspace.store, max(deadline - time.monotonic(), 0)) as is_free:
            if not is_free:
                return False
        log = workspace.store / BACKGROUND_LOG
        with suppress(TimeoutExpired):
            if start_detached(BACKGROUND_BUILD, workspace.root, log=log).wait(max(deadline - time.monotonic(), 0)) == 0:
                return True
            raise GraphkeepError(f"The refresh failed: {complaint_in(log.read_bytes()) or CHECK_THE_DISK}")
        return False

    return _answering(workspace, answer, catch_up)


def _answering(workspace: Workspace, answer: Callable[[Graph], T], catch_up: Callable[[bool], bool]) -> T:
    try:
        with closing(_fresh_graph(workspace, catch_up)) as graph:
            return answer(graph)
    except database.StoreError as error:
        if not database.is_damage(error):
            raise
    with database.writer_lock(workspace.store, PATIENCE_SECONDS) as is_held:
        if is_held:
            database.discard(workspace.store)
    with closing(_fresh_graph(workspace, catch_up)) as graph:
        return answer(graph)

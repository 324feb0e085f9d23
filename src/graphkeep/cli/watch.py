"""`watch`. It only makes things earlier: every command catches up by itself."""

import os
import signal
import sys
import threading
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import graphkeep
from graphkeep.agents.cards import keep_cards
from graphkeep.agents.findings_block import refresh_block
from graphkeep.api.access import Access
from graphkeep.api.engine import chosen_engine
from graphkeep.cli.console import print_text, progress_line, root_of
from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.index import refresh
from graphkeep.index.watch_lock import watch_lock
from graphkeep.index.watching import SAFETY_SECONDS, moments
from graphkeep.neo4j.access import environment_for
from graphkeep.render.build import tally_line, update_line
from graphkeep.store.database import FAILURES
from graphkeep.web.serving import serving
from graphkeep.workspace.workspace import Workspace, find_store, open_workspace
from graphkeep.worktree.stamps import current_stamps

if TYPE_CHECKING:
    from graphkeep.neo4j.mirror import Mirror
    from graphkeep.neo4j.repository import Repository

DEBOUNCE_VARIABLE = "GRAPHKEEP_WATCH_DEBOUNCE_MS"
DEFAULT_MS, LEAST_MS, MOST_MS = 2000, 100, 60_000
_TELLING = threading.Lock()


def watch(options: Namespace) -> None:
    root, debounce = root_of(options), _debounce_seconds()
    workspace = open_workspace(root)
    refresh.require_text(root, workspace.listing, workspace.config)
    # A shell starts a background job with Ctrl-C ignored.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt), ExitStack() as stack:
        with progress_line() as progress:
            access = Access(root, Path.cwd(), progress=progress)
            server = stack.enter_context(chosen_engine(access, workspace, options.engine, persist=options.persist))
        watcher = _Watcher(root, debounce, None if options.no_ui else options.port, server, poll=options.poll)
        watcher.run(lsp=options.lsp)
    _tell("Stopped.")


def _debounce_seconds() -> float:
    given = os.environ.get(DEBOUNCE_VARIABLE, "").strip() or str(DEFAULT_MS)
    if not given.isdecimal() or not LEAST_MS <= int(given) <= MOST_MS:
        raise GraphkeepError(
            f"{DEBOUNCE_VARIABLE} is {given!r}. Give a whole number of milliseconds from {LEAST_MS} to {MOST_MS}."
        )
    return int(given) / 1000


def _tell(line: str) -> None:
    with _TELLING:
        print_text(f"{time.strftime('%H:%M:%S')} {line}")
        sys.stdout.flush()


def _installation() -> list[int]:
    return current_stamps(Path(graphkeep.__file__).parent, ["__init__.py"])


class _Watcher:
    def __init__(
        self, root: Path, debounce: float, port: int | None, server: "Repository | None", *, poll: bool
    ) -> None:
        self._root, self._port, self._server = root, port, server
        self._moments = moments(root, debounce, _tell, poll=poll)
        self._installation = _installation()
        self._error = ""
        self._has_begun = False
        self._kept_for: object = None
        self._kept_at = 0.0
        self._ask_servers: Callable[[], None] = lambda: None
        self._mirror: Mirror | None = None

    def run(self, *, lsp: bool) -> None:
        with closing(self._moments), ExitStack() as helpers:
            if lsp:
                from graphkeep.lsp.background import questioning

                rounds = questioning(self._root, find_store(self._root), _tell, tally_line)
                self._ask_servers = helpers.enter_context(rounds)
            while self._root.is_dir():
                with watch_lock(find_store(self._root)) as held:
                    if self._port is not None:
                        engine = environment_for(self._server)
                        _tell(f"The page is at {helpers.enter_context(serving(self._root, self._port, engine))}")
                        self._port = None
                    self._follow(held)
        _tell(f"{self._root} is gone.")

    def _follow(self, held: Path) -> None:
        """Until the lock is lost, as when `git clean` takes it away with the graph."""
        if self._has_begun:
            self._catch_up()
        for _ in self._moments:
            if not held.exists():
                return
            self._catch_up()
            if not self._has_begun:
                self._has_begun = True
                _tell(f"Watching {self._root}. Ctrl-C ends it.")

    def _catch_up(self) -> None:
        if _installation() != self._installation:
            # It would build the old version's graph over the new one's after every change.
            raise GraphkeepError("graphkeep was upgraded or removed. Start `graphkeep watch` again.")
        started = time.monotonic()
        try:
            workspace = open_workspace(self._root)
            with progress_line() as progress:
                done = refresh.build(workspace, progress)
            if done and any(done):
                _tell(update_line(done, time.monotonic() - started))
            self._ask_servers()
            self._keep_current(workspace)
        except FAILURES as error:
            # The next change may mend it, as when a config is saved half written.
            if (cause := explained(error)) != self._error:
                _tell(f"Cannot catch up: {cause}")
            self._error = cause
            return
        if self._error:
            _tell("Caught up.")
        self._error = ""

    def _keep_current(self, workspace: Workspace) -> None:
        """A hook may have refreshed the graph first, so its revision tells of a change, and this build does not."""
        if not workspace.config.cards and not workspace.config.findings_block and not self._server:
            return
        state = refresh.query(workspace, lambda graph: graph.revision), workspace.config
        # Findings also rest on files that are not in the graph.
        if state != self._kept_for or time.monotonic() - self._kept_at >= SAFETY_SECONDS:
            keep_cards(workspace)
            if refresh_block(workspace):
                _tell("Updated the findings block.")
            if self._server:
                self._sync(workspace, self._server, state)
            self._kept_for, self._kept_at = state, time.monotonic()

    def _sync(self, workspace: Workspace, server: "Repository", state: object) -> None:
        from graphkeep.neo4j.mirror import Mirror

        self._mirror = self._mirror or Mirror(server)
        with progress_line() as progress:
            has_changed = self._mirror.sync(workspace, state, progress)
        if has_changed:
            _tell(f"Synced {server.name} to {server.endpoint.uri}.")

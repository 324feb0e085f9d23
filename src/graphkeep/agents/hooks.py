"""The edge of every hook. It ends in time, exits 0, and prints one answer or nothing; `status` shows why."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from graphkeep.agents import context
from graphkeep.agents.claude import protocol
from graphkeep.agents.claude.permissions import hide_denied
from graphkeep.agents.events import EVENTS, Event, Reply
from graphkeep.config import Hooks
from graphkeep.errors import GraphkeepError
from graphkeep.index.refresh import query_by_deadline
from graphkeep.store.graph import Graph
from graphkeep.store.sessions import remembered
from graphkeep.workspace.git import is_linked_worktree
from graphkeep.workspace.root import STORE_FOLDER, find_root
from graphkeep.workspace.workspace import find_store, open_workspace

# The rest of the deadline is for answering.
REFRESH_SHARE = 0.8
# Past the deadline by this much, the process ends wherever it is.
GRACE_SECONDS = 1.0
HOOK_LOG = "hook log"


class _Run:
    def __init__(self, name: str) -> None:
        self.name = name
        self.started = time.monotonic()
        self.deadline = Hooks().deadline
        self.root: Path | None = None
        self.store: Path | None = None
        self.is_from_session = False
        self.output = ""
        self.error = "it ran out of time"

    def answer(self) -> None:
        try:
            event = protocol.read_event(self.name, json.loads(sys.stdin.buffer.read()))
        except (ValueError, RecursionError):
            event = None
        if event is None:
            return
        self.is_from_session, self.root = bool(event.session), _root_of(event)
        workspace = open_workspace(self.root)
        self.store, self.deadline = workspace.store, workspace.config.hooks.deadline
        before = context.revision_before(workspace, event)

        def reply(graph: Graph) -> Reply:
            hide_denied(graph, event.launch_folder or event.folder)
            return context.reply(graph, workspace, event, before)

        given = query_by_deadline(workspace, reply, self.started + self.deadline * REFRESH_SHARE)
        self.output = json.dumps(protocol.answer(event, given)) if any(given) else ""

    def run(self) -> None:
        try:
            self.answer()
            self.error = ""
        except GraphkeepError as error:
            self.error = str(error)
        except Exception as error:
            self.error = repr(error)

    def leave_trace(self) -> None:
        store = self.store or (self.root and find_store(self.root))
        if store and store.is_dir() and (self.is_from_session or self.error):
            with remembered(store, HOOK_LOG) as log:
                log[self.name] = {"time": time.time(), "seconds": time.monotonic() - self.started, "error": self.error}


def run_hook(arguments: list[str]) -> None:
    name, *options = arguments or [""]
    if os.environ.get("GRAPHKEEP_OFF", "") not in ("", "0") or name not in EVENTS:
        return
    if options not in ([], ["--agent", "claude"], ["--agent=claude"]):
        return
    run = _Run(name)
    worker = threading.Thread(target=run.run, daemon=True)
    with suppress(BaseException):
        worker.start()
        while worker.is_alive() and time.monotonic() < run.started + run.deadline + GRACE_SECONDS:
            worker.join(0.1)
        os.write(sys.stdout.fileno(), run.output.encode())
        run.leave_trace()
    # A thread that is stuck reading stdin would make a normal exit fail.
    os._exit(0)


def last_runs(store: Path) -> dict[str, Any]:
    with remembered(store, HOOK_LOG) as log:
        return log


def _root_of(event: Event) -> Path:
    """The agent may have wandered off. Only a worktree, or a tree that has a graph already, takes its hooks along."""
    if event.launch_folder is None:
        return find_root(event.folder)
    launched = event.launch_folder.resolve()
    # `init --root` may have wired a folder that would not be found by itself.
    is_wired = (launched / STORE_FOLDER).is_dir() and (launched / protocol.SETTINGS_FOLDER).is_dir()
    home = launched if is_wired else find_root(launched)
    with suppress(GraphkeepError):
        here = find_root(event.folder)
        if not home.is_relative_to(here) and ((here / STORE_FOLDER).is_dir() or is_linked_worktree(here)):
            return here
    return home

"""The edge of every hook. It ends in time, exits 0, and prints one answer or nothing; `status` shows why."""

import json
import os
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from graphkeep.agents import context, hook_log
from graphkeep.agents.debt_hooks import DebtHook
from graphkeep.agents.denied import hide_denied
from graphkeep.agents.events import EVENTS, Event, Reply
from graphkeep.agents.table import AGENTS, Agent, is_switched_off
from graphkeep.config import Hooks
from graphkeep.errors import GraphkeepError
from graphkeep.index.refresh import query_by_deadline
from graphkeep.store.graph import Graph
from graphkeep.workspace.git import is_linked_worktree
from graphkeep.workspace.root import ROOT_MARKS, STORE_FOLDER, find_root
from graphkeep.workspace.workspace import Workspace, find_store, open_workspace

# The rest of the deadline is for answering.
REFRESH_SHARE = 0.8
# Past the deadline by this much, the process ends wherever it is.
GRACE_SECONDS = 1.0
# A hook in the user's own settings fires in every folder, and must not index their downloads.
PROJECTS_ONLY = "--projects-only"


class _Run:
    def __init__(self, agent: Agent, name: str, projects_only: bool) -> None:
        self.agent, self.name, self.projects_only = agent, name, projects_only
        self.started = time.monotonic()
        self.deadline = Hooks().deadline
        self.root: Path | None = None
        self.store: Path | None = None
        self.is_from_session = False
        self.sent = Reply()
        self.output = ""
        self.problem = ""  # one that still left an answer
        self.error = "it ran out of time"

    def answer(self) -> None:
        protocol = self.agent.part("protocol")
        try:
            payload = json.loads(sys.stdin.buffer.read())
        except (ValueError, RecursionError):
            return
        event = protocol.read_event(self.name, payload) if isinstance(payload, dict) else None
        if event is None:
            return
        root = _root_of(event, self.agent)
        if self.projects_only and not any((root / mark).exists() for mark in (*ROOT_MARKS, STORE_FOLDER)):
            return
        self.is_from_session, self.root = bool(event.session), root
        debt = DebtHook(root, event, self.agent.name)
        try:
            given = self._reply(open_workspace(root), event, debt)
            self.problem = debt.error
        except GraphkeepError as error:
            given, self.problem = debt.without_graph(error), str(error)
        if not protocol.SHOWS_NOTICES and self.store is not None and self.store.is_dir():
            from graphkeep.agents.relay import relayed

            given = relayed(self.store, event, given)
        if any(given) and (answer := protocol.answer(event, given)):
            self.sent, self.output = given, answer if isinstance(answer, str) else json.dumps(answer)

    def _reply(self, workspace: Workspace, event: Event, debt: DebtHook) -> Reply:
        hooks = workspace.config.hooks
        self.store, self.deadline = workspace.store, hooks.deadline
        debt.before_refresh(workspace)
        before = context.revision_before(workspace, event)

        def reply(graph: Graph) -> Reply:
            def code_reply(taken: int) -> Reply:
                left = hooks._replace(budget=hooks.budget - taken, prompt=hooks.prompt and event.takes_context)
                config = workspace.config._replace(hooks=left)
                return context.reply(graph, workspace._replace(config=config), event, before)

            hide_denied(graph, event.launch_folder or event.folder, [self.agent.name])
            return debt.around(graph, self.started + self.deadline, code_reply)

        return query_by_deadline(workspace, reply, self.started + self.deadline * REFRESH_SHARE)

    def run(self) -> None:
        try:
            self.answer()
            self.error = self.problem
        except GraphkeepError as error:
            self.error = str(error)
        except Exception as error:
            self.error = repr(error)

    def leave_trace(self) -> None:
        store = self.store or (self.root and find_store(self.root))
        if store and store.is_dir() and (self.is_from_session or self.error):
            hook_log.record(store, self.agent.name, self.name, time.monotonic() - self.started, self.error, self.sent)


def run_hook(arguments: list[str]) -> None:
    name, *options = arguments or [""]
    words = [word for option in options if option != PROJECTS_ONLY for word in option.split("=")]
    *flags, agent = words or ["--agent", "claude"]
    if is_switched_off() or name not in EVENTS or flags != ["--agent"] or agent not in AGENTS:
        return
    run = _Run(AGENTS[agent], name, PROJECTS_ONLY in options)
    worker = threading.Thread(target=run.run, daemon=True)
    with suppress(BaseException):
        worker.start()
        while worker.is_alive() and time.monotonic() < run.started + run.deadline + GRACE_SECONDS:
            worker.join(0.1)
        os.write(sys.stdout.fileno(), run.output.encode(errors="replace"))
        run.leave_trace()
    # A thread that is stuck reading stdin would make a normal exit fail.
    os._exit(0)


def _root_of(event: Event, agent: Agent) -> Path:
    """The agent may have wandered off. Only a worktree, or a tree that has a graph already, takes its hooks along."""
    if event.launch_folder is None:
        return find_root(event.folder)
    launched = event.launch_folder.resolve()
    # `init --root` may have wired a folder that would not be found by itself.
    is_wired = (launched / STORE_FOLDER).is_dir() and (launched / agent.project_folder).is_dir()
    home = launched if is_wired else find_root(launched)
    with suppress(GraphkeepError):
        here = find_root(event.folder)
        if not home.is_relative_to(here) and ((here / STORE_FOLDER).is_dir() or is_linked_worktree(here)):
            return here
    return home

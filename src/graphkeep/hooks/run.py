"""The edge of every hook. It ends in time, exits 0, and prints one answer or nothing; `status` shows why."""

import json
import os
import sys
import threading
import time
from codecs import BOM_UTF8
from contextlib import suppress
from functools import reduce
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from graphkeep.agents import hook_log
from graphkeep.agents.events import EVENTS, POST_TOOL, PRE_TOOL, STOP, Event, Reply
from graphkeep.agents.interrupted import keep_for_status, recovery_note
from graphkeep.agents.table import AGENTS, Agent, is_switched_off
from graphkeep.core.config.loading import flow_file
from graphkeep.core.config.model import Hooks
from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.files import read_stdin
from graphkeep.hooks.roots import events_by_root
from graphkeep.workspace.workspace import find_store, open_workspace
from graphkeep.worktree.root import FLOW_TURN_MARK, find_root

if TYPE_CHECKING:
    from graphkeep.hooks.hook import Hook

# For a flow's work where it runs no command. It is below the time-out of every agent's hooks.
FLOW_STATE_SECONDS = 20
# Of the time-out of a hook that may run commands, this much is left for the graph.
AFTER_COMMANDS_SECONDS = 30
# Past the deadline by this much, the process ends wherever it is.
GRACE_SECONDS = 1.0
# A hook in the user's own settings fires in every folder, and must not index their downloads.
PROJECTS_ONLY = "--projects-only"


def _only_searches(event: Event) -> bool:
    if event.name != POST_TOOL:
        return False
    from graphkeep.hooks.searched import only_searches

    return only_searches(event)


class _Visit:
    """A hook's work in one repository."""

    def __init__(self, root: Path, event: Event | None) -> None:
        self.root, self.event = root, event
        self.hook: Hook | None = None
        self.store: Path | None = None
        self.given = Reply()
        self.sent = Reply()
        self.problem = ""  # one that still left an answer
        self.is_done = False


class _Run:
    def __init__(self, agent: Agent, name: str, projects_only: bool) -> None:
        self.agent, self.name, self.projects_only = agent, name, projects_only
        self.started = self.counted_from = time.monotonic()
        self.started_at = time.time()
        self.deadline = Hooks().deadline
        self.visits: list[_Visit] = []
        self.output = ""
        self.error = "it ran out of time"

    def answer(self) -> None:
        protocol = self.agent.part("protocol")
        try:
            # On Windows, Cursor and the PowerShell that it pipes through may each add a byte order mark.
            payload = json.loads(read_stdin().lstrip(BOM_UTF8))
        except (ValueError, RecursionError):
            return
        except GraphkeepError:
            # The input would have named the project in which to leave the cause.
            self.visits = [_Visit(find_root(Path.cwd()), None)]
            raise
        event = protocol.read_event(self.name, payload) if isinstance(payload, dict) else None
        if event is None:
            return
        events = events_by_root(event, self.agent, projects_only=self.projects_only)
        self.visits = [_Visit(root, own) for root, own in events.items()]
        for visit in self.visits:
            visit.given = self._recovery(visit.root).joined(self._flow_reply(visit, events[visit.root]))
            # It must go out even if the graph takes too long, or nothing can be written.
            self._say(protocol, event)
        for visit in self.visits:
            if event.name != PRE_TOOL:
                self._add_graph_reply(protocol, visit, events[visit.root])
                self._say(protocol, event)
            # One repository's build must not use up the next one's time.
            visit.is_done, self.counted_from = True, time.monotonic()

    def _say(self, protocol: ModuleType, event: Event) -> None:
        given = reduce(Reply.joined, (visit.given for visit in self.visits))
        answer = protocol.answer(event, given) if any(given) else ""
        for visit in self.visits:
            visit.sent = visit.given if answer else Reply()
        self.output = answer if isinstance(answer, str) else json.dumps(answer) if answer else ""

    def _recovery(self, root: Path) -> Reply:
        note = recovery_note(root, [self.agent.name])
        if note:
            # A flow's refusal must go out even on a full disk.
            with suppress(Exception):
                keep_for_status(find_store(root), note)
        return Reply(notice=note and f"graphkeep: {note}")

    def _hook(self, visit: _Visit, event: Event) -> "Hook":
        # A pre-tool hook with no flow must not pay for loading it.
        from graphkeep.hooks.hook import Hook

        visit.hook = visit.hook or Hook(visit.root, event, self.agent.name, self.started_at)
        return visit.hook

    def _flow_reply(self, visit: _Visit, event: Event) -> Reply:
        """A flow has limits of its own, so the deadline for the graph starts when it is done."""
        if not flow_file(visit.root) and not os.path.isfile(visit.root / FLOW_TURN_MARK):
            return Reply()
        if _only_searches(event):
            return Reply()
        runs_commands = event.name in (POST_TOOL, STOP)
        limit = self.agent.longest_hook - AFTER_COMMANDS_SECONDS if runs_commands else FLOW_STATE_SECONDS
        self.deadline = limit - (self.counted_from - self.started)
        try:
            from graphkeep.hooks.flow import flow_reply

            return flow_reply(self._hook(visit, event), self.deadline)
        except Exception as error:
            visit.problem = explained(error)
            return Reply()
        finally:
            self.counted_from = time.monotonic()
            self.deadline = Hooks().deadline

    def _add_graph_reply(self, protocol: ModuleType, visit: _Visit, event: Event) -> None:
        reply = self._search_reply if _only_searches(event) else self._graph_reply
        given = visit.given.joined(reply(visit, event))
        if not protocol.SHOWS_NOTICES and visit.store is not None and visit.store.is_dir():
            from graphkeep.hooks.relay import relayed

            given = relayed(visit.store, event, given)
        visit.given = given

    def _search_reply(self, visit: _Visit, event: Event) -> Reply:
        from graphkeep.hooks.searched import search_reply

        workspace = open_workspace(visit.root)
        visit.store, self.deadline = workspace.store, workspace.config.hooks.deadline
        return search_reply(workspace, self._hook(visit, event), self.counted_from)

    def _graph_reply(self, visit: _Visit, event: Event) -> Reply:
        # A pre-tool hook must not pay for loading this, nor the graph.
        from graphkeep.hooks.debt import DebtHook

        hook = self._hook(visit, event)
        debt = DebtHook(hook)
        taken = sum(len(other.given.context) for other in self.visits)
        try:
            workspace = open_workspace(visit.root)
            visit.store, self.deadline = workspace.store, workspace.config.hooks.deadline
            debt.begin(workspace)
            from graphkeep.hooks.graph import graph_reply

            given = graph_reply(workspace, hook, debt, self.counted_from, taken)
            visit.problem = visit.problem or debt.error or workspace.listing.git_failure
        except GraphkeepError as error:
            given, visit.problem = debt.without_graph(error), visit.problem or str(error)
        return given

    def run(self) -> None:
        try:
            self.answer()
        except Exception as error:
            self.error = explained(error)

    def leave_trace(self) -> None:
        seconds = time.monotonic() - self.started
        for visit in self.visits:
            store, error = visit.store or find_store(visit.root), visit.problem if visit.is_done else self.error
            if store.is_dir() and (error or (visit.event and visit.event.session)):
                hook_log.record(store, self.agent.name, self.name, seconds, error, visit.sent)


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
        while worker.is_alive() and time.monotonic() - GRACE_SECONDS < run.deadline + run.counted_from:
            worker.join(0.1)
        os.write(sys.stdout.fileno(), run.output.encode(errors="replace"))
        run.leave_trace()
    # A thread that is stuck reading stdin would make a normal exit fail.
    os._exit(0)

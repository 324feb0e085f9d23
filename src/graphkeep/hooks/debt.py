"""The hooks' side of debt: what they record, what they tell the agent, and the gate at its stop.

Invariant: no rule runs in a hook's process. It reads the judge's verdict, and waits for one only until its deadline.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from graphkeep.agents.denied import lazy_denial
from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, STOP, SUBAGENT_START, Event, Reply
from graphkeep.agents.fence import fenced
from graphkeep.core.errors import ConfigError, GraphkeepError, explained
from graphkeep.core.files import paths_inside
from graphkeep.core.text import harmless
from graphkeep.debt.gate.attribution import Activity, CommandWrites
from graphkeep.debt.gate.authorship import observe
from graphkeep.languages import entry_for
from graphkeep.store.graph import Graph
from graphkeep.store.journal import Journal, Session, open_journal
from graphkeep.store.sessions import remembered
from graphkeep.workspace.git import git_folder
from graphkeep.workspace.workspace import Workspace, create_store, find_store

UNJUDGED = "graphkeep could not check this turn for new debt, and let it pass. {} See `graphkeep gate`."


def _command_writes(event: Event) -> CommandWrites:
    if not event.shell_command:
        return CommandWrites()
    from graphkeep.shell import effects_of

    effects = effects_of(event.shell_command, event.folder)
    # The event has the folder in which the command ended, so only the names are sure.
    names = frozenset(target.name for target in effects.targets)
    return CommandWrites(names, effects.may_edit_unnamed or effects.is_unread, effects.goes_on)


def _leaves_a_writer(event: Event, activity: Activity) -> bool:
    if not event.goes_on and "&" not in event.shell_command:
        return False
    writes = activity.command_writes()
    return writes.may_edit_others and (event.goes_on or writes.goes_on)


def _has_news(session: Session) -> bool:
    record = session.record
    return bool(record.get("told_step", record["seen"]) != record["seen"] or record.get("owed"))


class DebtHook:
    """One hook's run. A failure here is kept for `status`, and costs the agent none of its other context."""

    def __init__(self, root: Path, event: Event, agent: str, started: float) -> None:
        self._root, self._event, self._agent = root, event, agent
        self._started = started
        self._is_denied = lazy_denial(root, event.folder, [agent], event.launch_folder)
        self._session: Session | None = None
        self._workspace: Workspace | None = None
        self.error = ""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.error = explained(error)

    def before_refresh(self, workspace: Workspace) -> None:
        """A baseline must not wait for a build. Only a prompt, which has no time to look twice, looks after it."""
        event = self._event
        is_project = any(map(entry_for, workspace.paths)) or git_folder(self._root) is not None
        self._workspace = workspace if event.session and event.name != SUBAGENT_START and is_project else None
        if self._workspace is not None and event.name != PROMPT:
            with self._guarded(), open_journal(self._root, self._is_denied) as journal:
                self._observe(journal, workspace, None)

    def around(self, graph: Graph, until: float, rest: Callable[[int], Reply]) -> Reply:
        """Add to the hook's other answer, which is told how many characters it must leave free."""
        if self._event.name == PROMPT:
            own = self._reply(graph, until, 0)
            return rest(len(f"\n\n{own.context}") if own.context else 0).joined(own)
        other = rest(0)
        return other.joined(self._reply(graph, until, len(other.context)))

    def without_graph(self, cause: GraphkeepError) -> Reply:
        # A broken config stops the hook before it can tell whether the turn changed anything.
        self.error = str(cause) if isinstance(cause, ConfigError) else self.error
        return self._reply(None, 0, 0, cause)

    def _observe(self, journal: Journal, workspace: Workspace, graph: Graph | None) -> None:
        event = self._event
        with journal.writing():
            activity = self._activity(journal.session(event.session))
            session = observe(journal, workspace, activity, graph.stamps() if graph and not graph.stale else None)
            session.in_turn = activity.was_working or event.name == PROMPT
            if not activity.was_working:
                session.record |= {"turn": session.record["seen"], "blocks": 0, "background": False}
            elif _leaves_a_writer(event, activity):
                session.record["background"] = True
            journal.save(session)
            if event.name in (SESSION_START, STOP):
                journal.forget_denied()
        self._session = session

    def _activity(self, known: Session | None) -> Activity:
        event = self._event
        # A compaction, or the news that a background task has ended, comes in the middle of a turn.
        goes_on = event.context_was_cleared if event.name == SESSION_START else not event.prompt
        return Activity(
            event.session,
            self._agent,
            was_working=event.name in (POST_TOOL, STOP) or bool(known and known.in_turn and goes_on),
            edited=frozenset(paths_inside(self._root, event.edited)),
            command=event.shell_command,
            command_writes=cache(lambda: _command_writes(event)),
            has_other_tool=bool(event.other_tool),
            tool_started=None if event.tool_seconds is None else self._started - event.tool_seconds,
            has_unseen_writers=bool(known and known.record.get("background")),
            original=None if event.original is None else event.original.encode(errors="replace"),
        )

    def _reply(self, graph: Graph | None, until: float, taken: int, cause: Exception | None = None) -> Reply:
        event, workspace, reply, problem = self._event, self._workspace, Reply(), ""
        if workspace is not None and (self._session is not None or event.name == PROMPT):
            with self._guarded(), open_journal(self._root, self._is_denied) as journal:
                if event.name == PROMPT:
                    self._observe(journal, workspace, graph)
                assert self._session is not None
                if event.name != PROMPT or _has_news(self._session):
                    from graphkeep.hooks.debt_replies import Replier

                    def fence(lead: str, text: str) -> str:
                        return fenced(graph, event.folder, text, lead) if graph else ""

                    hidden = graph.is_hidden if graph else None
                    replier = Replier(journal, workspace, event, self._session, fence, hidden, until if graph else None)
                    reply, problem = replier.reply(taken, self._started), replier.problem
        if self.error and event.name == STOP and event.session:
            return self._unjudged(str(cause or self.error))
        self.error = self.error or problem
        return reply

    def _unjudged(self, cause: str) -> Reply:
        store = find_store(self._root)
        create_store(store)
        with remembered(store, f"unjudged {self._event.session!a}") as memory:
            was_told, memory["told"] = memory.get("told"), True
        return Reply() if was_told else Reply(notice=UNJUDGED.format(harmless(cause)))

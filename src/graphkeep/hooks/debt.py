"""The hooks' side of debt: what they record, what they tell the agent, and the gate at its stop.

Invariant: no rule runs in a hook's process. It reads the judge's verdict, and waits for one only until its deadline.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from graphkeep.agents.events import PROMPT, SESSION_START, STOP, SUBAGENT_START, Reply
from graphkeep.agents.fence import fenced
from graphkeep.core.errors import ConfigError, GraphkeepError, explained
from graphkeep.core.text import harmless
from graphkeep.debt.gate.observing import observe
from graphkeep.history.attribution import was_working
from graphkeep.hooks.hook import Hook
from graphkeep.index.known_masks import masking_from_graph
from graphkeep.languages import entry_for
from graphkeep.store.graph import Graph
from graphkeep.store.journal import Journal, open_journal
from graphkeep.store.session_records import Session
from graphkeep.store.sessions import remembered
from graphkeep.workspace.workspace import Workspace, create_store, file_table, find_store
from graphkeep.worktree.git import git_folder

UNJUDGED = "graphkeep could not check this turn for new debt, and let it pass. {} See `graphkeep gate`."


class DebtHook:
    """One hook's run. A failure here is kept for `status`, and costs the agent none of its other context."""

    def __init__(self, hook: Hook) -> None:
        self._hook, self._root, self._event = hook, hook.root, hook.event
        self._session: Session | None = None
        self._workspace: Workspace | None = None
        self.error = ""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.error = explained(error)

    def before_refresh(self, workspace: Workspace) -> Workspace:
        """A baseline must not wait for a build. Gives the workspace with the look that it took."""
        event = self._event
        is_project = any(map(entry_for, workspace.paths)) or git_folder(self._root) is not None
        if event.session and event.name != SUBAGENT_START and is_project:
            workspace = workspace._replace(seen=file_table(workspace))
            with self._guarded(), open_journal(self._root, self._hook.is_denied) as journal:
                self._session, self._workspace = self._observe(journal, workspace), workspace
        return workspace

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

    def _observe(self, journal: Journal, workspace: Workspace) -> Session:
        name, activity, tool = self._event.name, self._hook.activity, self._hook.tool
        with masking_from_graph(workspace) as masking, journal.writing():
            journal.contents.masking = masking
            session = observe(journal, workspace, activity)
            is_working = was_working(activity, session)
            session.in_turn = is_working or name == PROMPT
            if not is_working:
                session.turn, session.blocks, session.background = session.seen, 0, False
            elif tool.command and tool.goes_on and tool.is_open_ended:
                session.background = True
            journal.save(session)
            if name in (SESSION_START, STOP):
                journal.contents.forget_denied()
        return session

    def _has_news(self, session: Session) -> bool:
        return self._event.name != PROMPT or session.owed or session.told_step not in (None, session.seen)

    def _reply(self, graph: Graph | None, until: float, taken: int, cause: Exception | None = None) -> Reply:
        event, workspace, session, reply, problem = self._event, self._workspace, self._session, Reply(), ""
        if workspace is not None and session is not None and self._has_news(session):
            with self._guarded(), open_journal(self._root) as journal:
                from graphkeep.hooks.debt_replies import Replier

                def fence(lead: str, text: str) -> str:
                    return fenced(graph, event.folder, text, lead) if graph else ""

                hidden = graph.is_hidden if graph else None
                replier = Replier(journal, workspace, event, session, fence, hidden, until if graph else None)
                reply, problem = replier.reply(taken, self._hook.started), replier.problem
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

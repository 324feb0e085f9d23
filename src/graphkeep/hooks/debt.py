"""The hooks' side of debt: what they record, what they tell the agent, and the gate at its stop.

Invariant: no rule runs in a hook's process. It reads the judge's verdict, and waits for one only until its deadline.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from graphkeep.agents.events import PROMPT, STOP, SUBAGENT_START, Reply
from graphkeep.agents.fence import fenced
from graphkeep.core.errors import ConfigError, GraphkeepError, explained
from graphkeep.core.processes.forks import start_fork
from graphkeep.core.text import harmless
from graphkeep.hooks.hook import Hook
from graphkeep.languages import entry_for
from graphkeep.store.database import GRAPH_NAME
from graphkeep.store.sessions import remembered
from graphkeep.workspace.workspace import Workspace, create_store, file_table, find_store
from graphkeep.worktree.git import git_folder

if TYPE_CHECKING:
    from graphkeep.store.graph import Graph
    from graphkeep.store.session_records import Session

# With fewer, a look is over too soon to be worth a process.
FILES_FOR_A_FORK = 400
UNJUDGED = "graphkeep could not check this turn for new debt, and let it pass. {} See `graphkeep gate`."


class DebtHook:
    """One hook's run. A failure here is kept for `status`, and costs the agent none of its other context."""

    def __init__(self, hook: Hook) -> None:
        self._hook, self._root, self._event = hook, hook.root, hook.event
        self._session: Session | None = None
        self._workspace: Workspace | None = None
        self._fork: Iterator[Any] | None = None
        self.error = ""

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.error = explained(error)

    def begin(self, workspace: Workspace) -> None:
        """At a prompt in a large repository, a fork looks at the tree while this process gets the graph ready."""
        is_worth_it = len(workspace.paths) >= FILES_FOR_A_FORK and (workspace.store / GRAPH_NAME).exists()
        if self._event.name == PROMPT and is_worth_it and self._looks_at(workspace):
            self._fork = start_fork(lambda: self._report(workspace))

    def before_refresh(self, workspace: Workspace) -> Workspace:
        """A baseline must not wait for a build. Gives the workspace with the look that it took."""
        if self._looks_at(workspace):
            self._workspace = workspace = workspace._replace(seen=file_table(workspace))
            if self._fork is None:
                self._observe(workspace)
            elif stamps := next(self._fork, None):
                file_table(workspace).take_stamps(workspace.graph_paths(), stamps)
        return workspace

    def around(self, graph: "Graph", until: float, rest: Callable[[int, Callable[[], int]], Reply]) -> Reply:
        """Add to the hook's other answer, which is told how many characters it must leave free.

        While a fork is at work that is not known, so it also gets a function to ask when it is all but done.
        """
        if self._event.name == PROMPT and self._fork is None:
            own = self._reply(graph, until, 0)
            return rest(len(f"\n\n{own.context}") if own.context else 0, lambda: 0).joined(own)
        other = rest(0, self._room_for_news)
        return other.joined(self._reply(graph, until, len(other.context)))

    def _room_for_news(self) -> int:
        self._await_fork()
        if self._workspace is None or self._session is None or not self._has_news(self._session):
            return 0
        from graphkeep.hooks.debt_replies import news_chars

        return news_chars(self._workspace) + len("\n\n")

    def without_graph(self, cause: GraphkeepError) -> Reply:
        # A broken config stops the hook before it can tell whether the turn changed anything.
        self.error = str(cause) if isinstance(cause, ConfigError) else self.error
        return self._reply(None, 0, 0, cause)

    def _looks_at(self, workspace: Workspace) -> bool:
        is_project = any(map(entry_for, workspace.paths)) or git_folder(self._root) is not None
        return bool(self._event.session) and self._event.name != SUBAGENT_START and is_project

    def _observe(self, workspace: Workspace) -> None:
        from graphkeep.hooks.turns import observe_turn

        with self._guarded():
            self._session = observe_turn(self._hook, workspace)

    def _report(self, workspace: Workspace) -> Iterator[object]:
        """The fork's side: the stamps of the graph's files, then its failure and the session if that has news."""
        workspace = workspace._replace(seen=file_table(workspace))
        yield file_table(workspace).present_stamps(workspace.graph_paths())
        from graphkeep.core.structs import to_plain

        self._observe(workspace)
        yield self.error, to_plain(self._session) if self._session and self._has_news(self._session) else None

    def _await_fork(self) -> None:
        fork, self._fork = self._fork, None
        if fork is None or self._workspace is None:
            return
        if not (reports := list(fork)):
            self._observe(self._workspace)
            return
        [(self.error, session)] = reports
        if session:
            from graphkeep.core.structs import from_plain
            from graphkeep.store.session_records import Session

            self._session = from_plain(Session, session)

    def _has_news(self, session: "Session") -> bool:
        return self._event.name != PROMPT or session.owed or session.told_step not in (None, session.seen)

    def _reply(self, graph: "Graph | None", until: float, taken: int, cause: Exception | None = None) -> Reply:
        self._await_fork()
        event, workspace, session, reply, problem = self._event, self._workspace, self._session, Reply(), ""
        if workspace is not None and session is not None and self._has_news(session):
            from graphkeep.store.journal import open_journal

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

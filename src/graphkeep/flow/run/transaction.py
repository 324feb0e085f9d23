"""One work tree's flow and run, read and written in one short transaction. No command runs while one is open."""

import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from graphkeep import __version__
from graphkeep.core.config.loading import flow_file, read_config_text, read_project_text
from graphkeep.core.errors import CHECK_THE_DISK, ConfigError, GraphkeepError
from graphkeep.core.own_files import FLOW_NAME
from graphkeep.core.structs import from_json, to_json
from graphkeep.core.text import clipped
from graphkeep.flow.definition.conditions import RunFacts, holds
from graphkeep.flow.definition.model import PLAN_FILE, Flow
from graphkeep.flow.run.changes import Changes
from graphkeep.flow.run.engine import Engine
from graphkeep.flow.run.records import OPEN, Memory, Run
from graphkeep.history.activity import Activity
from graphkeep.store import state
from graphkeep.store.database import StoreError
from graphkeep.store.flows import FlowStore
from graphkeep.store.state_location import BUSY_SECONDS, state_path
from graphkeep.store.texts import IsDenied, without_secrets
from graphkeep.workspace.workspace import create_store
from graphkeep.worktree.contents import read_content
from graphkeep.worktree.git import git

NO_FLOW = "There is no flow here. Run `graphkeep flow init`."
NO_RUN = "No run is open. Begin one with `graphkeep flow start TASK`."
TASK_CHARS = 300


class Place(NamedTuple):
    """A work tree, and how the front end that asks about it wants to be answered."""

    root: Path
    program: str = "graphkeep"  # as the agent can start it
    quoted: Callable[[str], str] = str  # marks a command's output as data
    is_denied: IsDenied = lambda path: True  # such a file is neither shown nor stored
    graph_seconds: float = 5  # for a condition that needs the graph; 0 leaves it unknown
    activity: Activity = Activity()  # what a hook tells of the time since the last one


def flow_text(root: Path) -> tuple[str, str]:
    """The text of the flow that applies here, and its name in messages."""
    file = flow_file(root)
    if file is None:
        raise GraphkeepError(NO_FLOW)
    if file.parent == root:
        return read_project_text(root, FLOW_NAME), FLOW_NAME
    return read_config_text(file), str(file)


def load_flow(root: Path) -> Flow:
    from graphkeep.flow.definition.reading import read_flow

    return read_flow(*flow_text(root))


class Transaction:
    def __init__(self, place: Place, store: FlowStore, *, takes_file: bool, is_copy: bool = False) -> None:
        self.place, self.root, self.store, self._is_copy = place, place.root, store, is_copy
        self.memory = memory = from_json(Memory, store.memory())
        self.run_id, stored = store.last_run() or (0, "")
        self.last = from_json(Run, stored) if stored else None
        running = self.last if self.last and self.last.status == OPEN else None
        self.file_error: ConfigError | None = None
        if running:
            memory.flow_text = running.flow_text
        # A flow that changes while the agent is at work does not count until its turn is over.
        elif takes_file or not memory.may_have_written or not memory.flow_text:
            self._take_file()
        self.flow = self.parsed(memory.flow_text, FLOW_NAME)
        # Git must be ignoring the plan's folder before the agent writes there.
        folder = (self.root / PLAN_FILE).parent
        if not is_copy and not os.path.lexists(folder) and os.access(self.root, os.W_OK):
            create_store(folder)
        self.changes = Changes(self.root, store, {node.report for node in self.flow.nodes.values()})
        self._engine = self._engine_for(running) if running else None
        if self._engine:
            self.read_plan()

    def _take_file(self) -> None:
        """While it has a mistake, the last flow that had none holds."""
        try:
            text, name = flow_text(self.root)
            self.parsed(text, name)
        except ConfigError as error:
            if not self.memory.flow_text:
                raise
            self.file_error = error
        else:
            self.memory.flow_text = text

    def require_sound_file(self) -> None:
        if self.file_error:
            raise self.file_error

    def parsed(self, text: str, name: str) -> Flow:
        # Loading YAML would be the slowest part of a pre-tool hook.
        memory, key = self.memory, f"{__version__}\n{text}"
        if memory.parsed_from != key:
            from graphkeep.flow.definition.reading import read_flow

            memory.parsed, memory.parsed_from = to_json(read_flow(text, name)), key
        return from_json(Flow, memory.parsed)

    def _engine_for(self, run: Run) -> Engine:
        return Engine(self.flow, run, self.memory, self, self.root.as_posix())

    @property
    def engine(self) -> Engine | None:
        """That of the open run."""
        return self._engine if self._engine and self._engine.is_running else None

    def running(self) -> Engine:
        if self.engine is None:
            raise GraphkeepError(NO_RUN)
        return self.engine

    @property
    def file_differs(self) -> bool:
        with suppress(GraphkeepError):
            return flow_text(self.root)[0] != self.memory.flow_text
        return True

    def read_plan(self) -> None:
        """The run keeps its own copy, so `git clean` takes neither the plan nor its approval."""
        if self.engine and (content := read_content(self.root, PLAN_FILE)) is not None:
            self.engine.run.plan = content.decode("utf-8-sig", "replace")

    def drop_plan(self) -> None:
        """The next run must not find it. A run's record, or the agent's client, has a copy."""
        self.memory.accepted_plan = ""
        if not self._is_copy and read_content(self.root, PLAN_FILE) is not None:
            (self.root / PLAN_FILE).unlink()

    def begin(self, task: str, who: str, note: str, values: Mapping[str, str] | None = None) -> Engine:
        self.save()
        head = (git(self.root, "rev-parse", "--verify", "--quiet", "HEAD") or b"").decode().strip()
        state = self.flow.state | self.checked(values or {})
        task = clipped(" ".join(without_secrets(task).split()), TASK_CHARS)
        self.last = Run(
            task=task,
            flow_text=self.memory.flow_text,
            node=self.flow.start,
            state=state,
            started=time.time(),
            base=head,
        )
        self.run_id, self._engine = self.store.add_run(), self._engine_for(self.last)
        self._engine.record(who, "began", self.flow.start, note, source="")
        self.read_plan()
        self._engine.settle()
        return self._engine

    def checked(self, values: Mapping[str, str]) -> dict[str, str]:
        for name in values.keys() - self.flow.state.keys():
            nearest = get_close_matches(name, self.flow.state, 1, 0)
            raise GraphkeepError(f"The flow has no state {name!r}." + "".join(f" Did you mean {n!r}?" for n in nearest))
        return dict(values)

    def facts(self, state: dict[str, str], passed: list[str], is_planned: Callable[[str], bool] | None) -> RunFacts:
        return RunFacts(state, passed, self.changes.paths, is_planned, self.changes.line_count, self._impact)

    def is_trivial(self, coming: Mapping[str, int] | None = None) -> bool | None:
        """Of this turn's changes, with the files and line counts of an edit that is yet to be made."""
        if self.flow.trivial is None:
            return False
        facts, lines = self.facts(self.flow.state, [], None), sum((coming or {}).values())
        changed = sorted({*facts.changed, *(coming or {})})
        return holds(
            self.flow.trivial, facts._replace(changed=changed, lines=lambda: self.changes.line_count() + lines)
        )

    def _impact(self) -> int | None:
        if not self.place.graph_seconds:
            return None
        from graphkeep.flow.run.graph_facts import impact_size

        base = self.engine.run.base if self.engine else "HEAD"
        return impact_size(self.root, base, self.changes.paths, self.place.graph_seconds)

    def save(self) -> None:
        if self._engine:
            run = self._engine.run
            if run.status != OPEN:
                run.plan = without_secrets(run.plan)
            self.store.save_run(self.run_id, to_json(run), self._engine.log)
            self._engine.log.clear()
            if run.status != OPEN:
                self._engine, self.memory.unseen = None, {}
                self.changes.begin_anew()
                self.drop_plan()
        self.store.save_memory(to_json(self.memory))


@contextmanager
def flow_transaction(place: Place, *, takes_file: bool = False, seconds: float = BUSY_SECONDS) -> Iterator[Transaction]:
    """`takes_file` is for the user, and for the start of a turn: outside a run, the file as it is now is the flow."""
    try:
        with state.open_state(place.root, seconds) as db, state.transaction(db):
            transaction = Transaction(place, FlowStore(db, place.root, place.is_denied), takes_file=takes_file)
            yield transaction
            transaction.save()
    except StoreError as error:
        if getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY"):
            raise GraphkeepError(f"Another process keeps {state_path(place.root)} locked. Try again.") from None
        raise GraphkeepError(
            f"{state_path(place.root)} cannot be written: {error}. {CHECK_THE_DISK} "
            "In a sandbox, ask to run this outside it."
        ) from None


@contextmanager
def flow_transaction_on_copy(place: Place) -> Iterator[Transaction]:
    """It needs no write, and nothing that is done in it is kept."""
    with state.open_state_copy(place.root) as db:
        yield Transaction(place, FlowStore(db, place.root, place.is_denied), takes_file=False, is_copy=True)

"""How one front end reaches one repository: whose rules it heeds, and how it gets a fresh graph."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from graphkeep.agents.cards import keep_cards
from graphkeep.agents.interrupted import keep_for_status, recovery_note
from graphkeep.agents.table import calling_agents, terminal_host
from graphkeep.core.errors import NotReadyError
from graphkeep.core.model import Progress, quiet
from graphkeep.index import refresh
from graphkeep.results.record import CommandResult
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace, find_store, open_workspace

if TYPE_CHECKING:
    from graphkeep.agents.denied import Denial

T = TypeVar("T")
R = TypeVar("R", bound=CommandResult)

TERMINAL_NOTE = "Files that {0} may not read are left out. To see them, use a terminal outside {0}."


class Access(NamedTuple):
    root: Path
    folder: Path  # where relative names start
    agents: Sequence[str] | None = None  # whose rules hold; by default those in whose shell this process runs
    shell: Path | None = None  # where they stand, if that is not `folder`
    launch: Path | None = None  # where they were started, if that is known
    rule: "Callable[[], Denial | None] | None" = None  # gives `denial` here, if the front end has it
    # With none, this process refreshes the graph. Else a worker does, and is awaited for the first of these seconds,
    # and for the later ones only while there is no graph at all.
    patience: tuple[float, ...] = ()
    progress: Progress = quiet
    notify: Callable[[str], None] | None = None  # for what must be told even if the answer fails

    @property
    def readers(self) -> Sequence[str]:
        return calling_agents() if self.agents is None else self.agents

    @property
    def standing(self) -> Path:
        return self.shell or self.folder

    def denial(self, root: Path | None = None) -> "Denial | None":
        """The files that the readers may not see, here or in another work tree."""
        if self.rule and root is None:
            return self.rule()
        if not (readers := self.readers):
            return None
        from graphkeep.agents.denied import denial

        return denial(root or self.root, self.standing, readers, launch=self.launch)

    def recover(self) -> None:
        """Clear up after an edit that was killed while it wrote. With nobody to notify, `status` tells of it."""
        note = recovery_note(self.root, self.readers, self.standing)
        if note and self.notify:
            self.notify(note)
        elif note:
            keep_for_status(find_store(self.root), note)

    def read(self, workspace: Workspace, answer: Callable[[Graph], T]) -> T:
        """From a fresh graph, without the denied files."""

        def filtered(graph: Graph) -> T:
            graph.left_out = workspace.left_out
            if is_denied := self.denial():
                graph.hide(is_denied, spares_listed=is_denied.spares(workspace.listing))
                if self.notify and self.agents is None and (host := terminal_host()) and graph.hides_files:
                    self.notify(TERMINAL_NOTE.format(host.title))
            return answer(graph)

        if not self.patience:
            result = refresh.query(workspace, filtered, self.progress)
            keep_cards(workspace)
            return result
        for seconds in self.patience[:-1]:
            with suppress(NotReadyError):
                return refresh.query_by_deadline(workspace, filtered, time.monotonic() + seconds)
        return refresh.query_by_deadline(workspace, filtered, time.monotonic() + self.patience[-1])

    def answer(self, answer: Callable[[Graph], R], workspace: Workspace | None = None) -> R:
        """The same, with what may have cut the result short."""
        opened = workspace or open_workspace(self.root)

        def with_limits(graph: Graph) -> R:
            return answer(graph)._replace(
                stale=tuple(graph.stale),
                gaps=tuple(opened.listing.gaps),
                broken_manifests=tuple(graph.broken_manifests()),
            )

        return self.read(opened, with_limits)

"""`graphkeep.open`, and the repository that it gives. A method loads its modules when it is first called."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from graphkeep.agents.interrupted import keep_for_status, recovery_note
from graphkeep.api.access import Access
from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.files import real_path
from graphkeep.core.model import Progress, quiet
from graphkeep.store.database import FAILURES
from graphkeep.workspace.root import find_root, named_root
from graphkeep.workspace.workspace import find_store

if TYPE_CHECKING:
    from graphkeep.results.debt import CheckResult
    from graphkeep.results.export import ExportResult

Engine = Literal["embedded", "neo4j"]
Severity = Literal["info", "warn", "error"]


def open(
    path: str | os.PathLike[str] | None = None,
    *,
    root: str | os.PathLike[str] | None = None,
    progress: Progress = quiet,
) -> "Repository":
    """The repository that a command would find if it were run in the folder `path`.

    `root` is as `--root`. `progress` is told each long step's name, how many files it has done, and of how many.
    """
    with _in_the_family():
        named = None if root is None else named_root(os.fspath(root))
        folder = named or Path.cwd() if path is None else real_path(os.fspath(path))
        if not folder.is_dir():
            raise GraphkeepError(f"{path} is not a folder.")
        shell = None
        # An agent's rules also come from where its shell stands, as they do for a command with `--root`.
        with suppress(OSError):
            shell = Path.cwd()
        return Repository(Access(named or find_root(folder), folder, shell=shell, progress=progress))


@contextmanager
def _in_the_family() -> Iterator[None]:
    """A failure of the disk or the store is raised as the error that a command would print."""
    try:
        yield
    except GraphkeepError:
        raise
    except FAILURES as error:
        raise GraphkeepError(explained(error)) from error


class Repository:
    """Its methods are the reading commands. It holds nothing open, so it needs no closing and threads may share it."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def __repr__(self) -> str:
        return f"<graphkeep.Repository {self.root}>"

    @property
    def root(self) -> Path:
        return self._access.root

    @contextmanager
    def _answering(self) -> Iterator[Access]:
        """An edit that was killed here is cleared up first."""
        access = self._access
        with _in_the_family():
            note = recovery_note(access.root, access.readers, access.standing)
            if note and access.notify:
                access.notify(note)
            elif note:
                keep_for_status(find_store(access.root), note)
            yield access

    def export(self) -> "ExportResult":
        """The whole graph."""
        from graphkeep.api.export import export_result

        with self._answering() as access:
            return export_result(access)

    def check(
        self,
        *,
        since: str | None = None,
        staged: bool = False,
        fail_on: Severity | None = None,
        engine: Engine | None = None,
        persist: bool = False,
    ) -> "CheckResult":
        """The debt findings. Those at or above `fail_on` are also in `failing`."""
        from graphkeep.api.debt import check_result

        with self._answering() as access:
            return check_result(access, since, staged=staged, fail_on=fail_on, engine=engine, persist=persist)

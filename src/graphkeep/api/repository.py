"""`graphkeep.open`, and the repository that it gives. A method loads its modules when it is first called."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Literal, overload

from graphkeep.api import defaults
from graphkeep.api.access import Access
from graphkeep.api.arguments import (
    StrPath,
    exact_text,
    given_text,
    given_texts,
    optional_text,
    require_at_least,
    require_one_of,
)
from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.files import real_path
from graphkeep.core.model import Progress, quiet
from graphkeep.store.database import FAILURES
from graphkeep.worktree.root import find_root

if TYPE_CHECKING:
    from graphkeep.results.ask import AskResult
    from graphkeep.results.browse import GrepResult, MapResult, RoutesResult
    from graphkeep.results.calls import CalleesResult, CallersResult
    from graphkeep.results.debt import CheckResult, CypherResult, GateResult, HistoryResult
    from graphkeep.results.edits import RenameResult, ReplaceResult
    from graphkeep.results.export import ExportResult
    from graphkeep.results.notes import NotesResult
    from graphkeep.results.reach import ImpactResult, PathResult
    from graphkeep.results.record import TextResult
    from graphkeep.results.show import ShowResult
    from graphkeep.results.status import LastSentResult, StatusResult

ENGINES = ("embedded", "neo4j")


def open(path: StrPath | None = None, *, root: StrPath | None = None, progress: Progress = quiet) -> "Repository":
    """The repository that a command would find if it were run in the folder `path`.

    `root` is as `--root`. `progress` is told each long step's name, how many files it has done, and of how many.
    """
    if not callable(progress):
        raise GraphkeepError(f"`progress` takes a function, not {progress!r:.80}.")
    with _in_the_family():
        named = None if root is None else _folder(root)
        folder = (named or Path.cwd()) if path is None else _folder(path)
        shell = None
        # An agent's rules also come from where its shell stands, as they do for a command with `--root`.
        with suppress(OSError):
            shell = Path.cwd()
        return Repository(Access(named or find_root(folder), folder, shell=shell, progress=progress))


def _folder(path: StrPath) -> Path:
    name = exact_text(path)
    if not os.path.isdir(name):
        raise GraphkeepError(f"{name!r} is not a folder.")
    return real_path(name)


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
    """Its methods are the reading commands. It holds nothing open, so it needs no closing and threads may share it.

    Where a name fits several symbols, each is answered, or only the first `namesakes`. A `limit` of lines bears only
    on `graphkeep.as_text`.
    """

    def __init__(self, access: Access) -> None:
        self._access = access

    def __repr__(self) -> str:
        return f"<graphkeep.Repository {self.root}>"

    @property
    def root(self) -> Path:
        return self._access.root

    @contextmanager
    def _answering(self) -> Iterator[Access]:
        with _in_the_family():
            self._access.recover()
            yield self._access

    def ask(self, question: str, *, limit: int = defaults.ASK_RESULTS, budget: int = defaults.ASK_CHARS) -> "AskResult":
        """The symbols that answer a question, and in `text` their code in `budget` characters. 0 packs none."""
        from graphkeep.api.ask import ask_result

        require_at_least(1, limit=limit)
        require_at_least(0, budget=budget)
        with self._answering() as access:
            return ask_result(access, given_text(question), limit, budget)

    def explore(
        self, question: str, *, limit: int = defaults.ASK_RESULTS, budget: int = defaults.ASK_CHARS
    ) -> "TextResult":
        """The `text` of `ask` alone. A question about a relation then needs no search."""
        from graphkeep.api.ask import explore_result

        require_at_least(1, limit=limit, budget=budget)
        with self._answering() as access:
            return explore_result(access, given_text(question), limit, budget)

    def show(self, symbol: StrPath, *, namesakes: int | None = None) -> "ShowResult":
        """A symbol's source, a file's outline, or a subsystem."""
        from graphkeep.api.show import show_result

        require_at_least(1, namesakes=namesakes)
        with self._answering() as access:
            return show_result(access, given_text(symbol), namesakes)

    def describe(
        self, symbol: StrPath, *, limit: int = defaults.SITE_LINES, namesakes: int | None = None
    ) -> "ShowResult":
        """As `show`, and its text also lists each symbol's callers and callees."""
        from graphkeep.api.show import show_result

        require_at_least(1, limit=limit, namesakes=namesakes)
        with self._answering() as access:
            return show_result(access, given_text(symbol), namesakes, limit)

    def callers(
        self, symbol: StrPath, *, limit: int = defaults.SITE_LINES, namesakes: int | None = None
    ) -> "CallersResult":
        """What calls or otherwise uses a symbol, or imports a file."""
        from graphkeep.api.calls import callers_result

        require_at_least(0, limit=limit)
        require_at_least(1, namesakes=namesakes)
        with self._answering() as access:
            return callers_result(access, given_text(symbol), limit, namesakes)

    def callees(
        self, symbol: StrPath, *, limit: int = defaults.SITE_LINES, namesakes: int | None = None
    ) -> "CalleesResult":
        """What a symbol calls."""
        from graphkeep.api.calls import callees_result

        require_at_least(0, limit=limit)
        require_at_least(1, namesakes=namesakes)
        with self._answering() as access:
            return callees_result(access, given_text(symbol), limit, namesakes)

    def path(self, start: StrPath, end: StrPath) -> "PathResult":
        """The shortest way of calls from one symbol or file to another, else the way back."""
        from graphkeep.api.reach import path_result

        with self._answering() as access:
            return path_result(access, given_text(start), given_text(end))

    def impact(
        self,
        symbol: StrPath | None = None,
        *,
        diff: str | None = None,
        across: bool = False,
        engine: 'Literal["embedded", "neo4j"] | None' = None,
        limit: int = defaults.IMPACT_LINES,
        namesakes: int | None = None,
        commands: bool = False,
    ) -> "ImpactResult":
        """What a change of a symbol can break, or of all that has changed since the git ref `diff`.

        `commands` adds the shell commands that run its tests.
        """
        from graphkeep.api.reach import impact_result

        require_at_least(0, limit=limit)
        require_at_least(1, namesakes=namesakes)
        require_one_of(ENGINES, engine=engine)
        name, ref = optional_text(symbol), optional_text(diff)
        with self._answering() as access:
            return impact_result(
                access, name, ref, across=across, engine=engine, limit=limit, namesakes=namesakes, commands=commands
            )

    def map(self, folder: StrPath | None = None, *, budget: int = defaults.MAP_CHARS) -> "MapResult":
        """The main parts and the most used symbols. The larger the budget, the finer the parts."""
        from graphkeep.api.overview import map_result

        require_at_least(1, budget=budget)
        with self._answering() as access:
            return map_result(access, optional_text(folder), budget)

    def grep(
        self,
        pattern: str,
        *,
        paths: StrPath | Iterable[StrPath] = (),
        fixed: bool = False,
        ignore_case: bool = False,
        limit: int = defaults.GREP_LINES,
    ) -> "GrepResult":
        """The lines of code and documents that match a regular expression, with their secrets masked."""
        from graphkeep.api.browse import grep_result

        require_at_least(0, limit=limit)
        with self._answering() as access:
            return grep_result(
                access, given_text(pattern), given_texts(paths), fixed=fixed, ignore_case=ignore_case, limit=limit
            )

    def routes(self, filter: str = "") -> "RoutesResult":
        """All URL routes, those that a request reaches, or those with the text in their path or handler."""
        from graphkeep.api.browse import routes_result

        with self._answering() as access:
            return routes_result(access, given_text(filter))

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
        fail_on: 'Literal["info", "warn", "error"] | None' = None,
        engine: 'Literal["embedded", "neo4j"] | None' = None,
        persist: bool = False,
    ) -> "CheckResult":
        """The debt findings. Those at or above `fail_on` are also in `failing`."""
        from graphkeep.api.debt import check_result

        require_one_of(SEVERITIES, fail_on=fail_on)
        require_one_of(ENGINES, engine=engine)
        ref = optional_text(since)
        with self._answering() as access:
            return check_result(access, ref, staged=staged, fail_on=fail_on, engine=engine, persist=persist)

    def cypher(
        self,
        query: str,
        *,
        limit: int = defaults.CYPHER_ROWS,
        timeout: int = defaults.CYPHER_SECONDS,
        engine: 'Literal["embedded", "neo4j"] | None' = None,
        persist: bool = False,
        across: bool = False,
    ) -> "CypherResult":
        """At most `limit` rows of a read-only query."""
        from graphkeep.api.debt import cypher_result

        require_at_least(1, limit=limit, timeout=timeout)
        require_one_of(ENGINES, engine=engine)
        with self._answering() as access:
            return cypher_result(
                access, given_text(query), limit=limit, timeout=timeout, engine=engine, persist=persist, across=across
            )

    def gate(self, *, session: str | None = None, files: StrPath | Iterable[StrPath] = ()) -> "GateResult":
        """The debt that an agent session has to fix: all, or that about these files."""
        from graphkeep.api.sessions import gate_result

        with self._answering() as access:
            return gate_result(access, optional_text(session), given_texts(files))

    def history(self, *, limit: int = defaults.HISTORY_SESSIONS) -> "HistoryResult":
        """What each agent session added and removed, the newest first."""
        from graphkeep.api.sessions import history_result

        require_at_least(1, limit=limit)
        with self._answering() as access:
            return history_result(access, limit)

    @overload
    def status(self, *, last: "Literal[False]" = False) -> "StatusResult": ...

    @overload
    def status(self, *, last: "Literal[True]") -> "LastSentResult": ...

    def status(self, *, last: bool = False) -> "StatusResult | LastSentResult":
        """What is indexed and how each agent is wired, or with `last` what each hook last sent."""
        from graphkeep.api.status import last_sent_result, status_result

        with self._answering() as access:
            return last_sent_result(access) if last else status_result(access)

    def note(self, target: StrPath | None = None) -> "NotesResult":
        """All notes, or those on a symbol, file, folder or subsystem."""
        from graphkeep.api.notes import notes_result

        with self._answering() as access:
            return notes_result(access, optional_text(target))

    def rename(
        self,
        symbol: StrPath,
        new: str,
        *,
        also: StrPath | Iterable[StrPath] = (),
        possible: bool = False,
        leave: StrPath | Iterable[StrPath] = (),
        leave_rest: bool = False,
        assume_own: bool = False,
        limit: int = defaults.SITE_LINES,
    ) -> "RenameResult":
        """The diff that renames a symbol, and what is left that may be it. It writes nothing."""
        from graphkeep.api.edits import rename_choices, rename_result

        require_at_least(0, limit=limit)
        name, new = given_text(symbol), given_text(new)
        with self._answering() as access:
            renamed, left = given_texts(also), given_texts(leave)
            choices = rename_choices(access, renamed, left, possible=possible, leave_rest=leave_rest)
            return rename_result(access, name, new, choices, assume_own=assume_own, limit=limit)

    def replace(self, symbol: StrPath, source: str) -> "ReplaceResult":
        """The diff that replaces a symbol's source. It writes nothing."""
        from graphkeep.api.edits import replace_result

        with self._answering() as access:
            return replace_result(access, given_text(symbol), exact_text(source))

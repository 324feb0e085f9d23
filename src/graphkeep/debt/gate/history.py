"""A session's history as a reader may see it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TypeVar

from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.report import visible
from graphkeep.store.session_records import DependencyChanges, FileChanges, FindingChanges, History

T = TypeVar("T")


def after_rest(earlier: History | None, later: History) -> History:
    """The whole history of a session that has started from a new baseline."""
    if earlier is None:
        return later
    return History(
        FileChanges(*map(_joined, earlier.files, later.files)),
        DependencyChanges(*map(_joined, earlier.dependencies, later.dependencies)),
        FindingChanges(*map(_joined, earlier.findings, later.findings)),
    )


def _joined(first: list[T], second: list[T]) -> list[T]:
    return [*first, *(item for item in second if item not in first)]


class HistoryView:
    def __init__(self, paths: Sequence[str], denials: Sequence[Callable[[str], bool]]) -> None:
        """`paths` are the repository's source files."""
        self._paths, self._denials = paths, denials

    def _is_hidden(self, path: str) -> bool:
        return any(is_denied(path) for is_denied in self._denials)

    @cached_property
    def _files_of(self) -> dict[str, list[str]]:
        files = defaultdict(list)
        for path in self._paths:
            files[package_of(path)].append(path)
        return files

    def shown(self, history: History) -> History:
        if not self._denials:
            return history
        touched = [path for paths in history.files for path in paths]
        # The record does not say which of a package's files has an import.
        doubtful = {package_of(path) for path in touched if self._is_hidden(path)}

        def is_hidden_package(name: str) -> bool:
            """One that is gone is judged by its folder."""
            files = self._files_of.get(name) or [path for path in touched if package_of(path) == name]
            return all(map(self._is_hidden, files or [f"{name}/_"]))

        def shows_dependency(pair: tuple[str, str]) -> bool:
            return pair[0] not in doubtful and not any(map(is_hidden_package, pair))

        return History(
            FileChanges(*([path for path in paths if not self._is_hidden(path)] for paths in history.files)),
            DependencyChanges(*(list(filter(shows_dependency, pairs)) for pairs in history.dependencies)),
            FindingChanges(*(visible(findings, self._is_hidden) for findings in history.findings)),
        )

"""A session's history as a reader may see it."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from graphkeep.core.model import Finding
from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.report import visible

# By part and by what happened: the files, dependencies and findings that a session added, changed or removed.
History = dict[str, dict[str, list[Any]]]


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
        touched = [path for paths in history["files"].values() for path in paths]
        # The record does not say which of a package's files has an import.
        doubtful = {package_of(path) for path in touched if self._is_hidden(path)}

        def is_hidden_package(name: str) -> bool:
            """One that is gone is judged by its folder."""
            files = self._files_of.get(name) or [path for path in touched if package_of(path) == name]
            return all(map(self._is_hidden, files or [f"{name}/_"]))

        def shows_dependency(pair: dict[str, str]) -> bool:
            return pair["from"] not in doubtful and not any(map(is_hidden_package, pair.values()))

        shows: dict[str, Callable[[Any], bool]] = {
            "files": lambda path: not self._is_hidden(path),
            "dependencies": shows_dependency,
            "findings": lambda fields: bool(visible([Finding(**fields)], self._is_hidden)),
        }
        return {part: {how: list(filter(shows[part], items)) for how, items in history[part].items()} for part in shows}

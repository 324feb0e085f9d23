"""The shell commands that run some tests, by the runners that the manifests around them show. It runs nothing."""

import posixpath
import shlex
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.arguments import as_argument
from graphkeep.core.ids import SymbolId, is_within, path_of, plain_name, qualified_name_of, symbol_id
from graphkeep.languages.ecosystems import Checkout, Folder, manifest_folders
from graphkeep.languages.runners import Name, Runner, Selection
from graphkeep.query.impact.suite import Suite
from graphkeep.store.graph import Graph
from graphkeep.worktree.contents import read_text

# Half of what Windows allows. A longer command names whole files, and is split if that is not enough.
MAX_COMMAND_CHARS = 4000


class Commands(NamedTuple):
    lines: list[str]
    unknown: list[str]  # the files that none of them runs


class _Start(NamedTuple):
    folder: str
    command: str
    runner: Runner


def commands_for(graph: Graph, tests: Iterable[SymbolId], standing: str = "") -> Commands:
    """For a shell in the folder `standing`, which no line leaves changed."""
    by_file: dict[str, set[SymbolId]] = defaultdict(set)
    for test in tests:
        by_file[path_of(test)].add(test)
    if not by_file:
        return Commands([], [])
    projects, suite = _Projects(graph), Suite(graph)
    groups: dict[_Start, list[tuple[Selection, Selection]]] = defaultdict(list)
    unknown = []
    for path, listed in sorted(by_file.items()):
        chosen, whole = _selection(suite, path, listed), _selection(suite, path, {symbol_id(path)})
        if start := projects.start_for(chosen):
            folder = projects.folder(start.folder)
            groups[start].append((_from(folder, chosen), _from(folder, whole)))
        else:
            unknown.append(path)
    lines = []
    for start, files in groups.items():
        way = posixpath.relpath(f"/{start.folder}", f"/{standing}")
        for line in _lines(start, projects.folder(start.folder), files):
            lines.append(line if way == "." else f"(cd {shlex.quote(as_argument(way))} && {line})")
    return Commands(lines, unknown)


def _lines(start: _Start, folder: Folder, files: list[tuple[Selection, Selection]]) -> list[str]:
    """Each file is given by its chosen tests, and whole."""
    chosen, whole = (
        " ".join([start.command, *map(shlex.quote, start.runner.arguments(folder, list(selections)))])
        for selections in zip(*files, strict=True)
    )
    line = chosen if len(chosen) <= MAX_COMMAND_CHARS else min(chosen, whole, key=len)
    if len(line) <= MAX_COMMAND_CHARS or len(files) == 1:
        return [line]
    half = len(files) // 2
    return _lines(start, folder, files[:half]) + _lines(start, folder, files[half:])


def _selection(suite: Suite, path: str, listed: set[SymbolId]) -> Selection:
    def is_listed(key: SymbolId) -> bool:
        return key in listed or any(is_within(key, scope) for scope in scopes)

    def is_all_listed(scope: SymbolId) -> bool:
        has_unnamed = suite.has_blocks(path) or any(is_within(owner, scope) for owner in inheriting)
        return is_listed(scope) or (not has_unnamed and all(map(is_listed, suite.declared_in(scope))))

    named, owners = suite.named_tests(path), suite.classes_in(path)
    scopes = listed.difference(named)
    inheriting = [owner for owner in owners if suite.inherits_tests(owner) and not is_listed(owner)]
    classes = list(filter(is_all_listed, owners))
    tests = [test for test in named if is_listed(test) and not any(is_within(test, owner) for owner in classes)]
    tests = [test for test in tests if test in suite.runs_of(named[test])]
    return Selection(path, is_all_listed(symbol_id(path)), tuple(map(_name, classes)), tuple(map(_name, tests)))


def _name(key: SymbolId) -> Name:
    return tuple(map(plain_name, qualified_name_of(key).split(".")))


def _from(folder: Folder, file: Selection) -> Selection:
    return file._replace(path=file.path.removeprefix(folder.prefix))


class _Projects:
    """The folders with manifests. One that the reader may not see is as good as empty."""

    def __init__(self, graph: Graph) -> None:
        @cache
        def text(root: Path, path: str) -> str:
            return "" if graph.is_hidden(path) else read_text(root, path)

        self._top = Folder(Checkout(graph.root, [file.path for file in graph.files.values()], text, set()), "")
        self.folder = cache(self._top.at)
        self._homes = cache(lambda manifest: manifest_folders(self._top.matching(rf"(?:.*/)?(?:{manifest})")) | {""})
        self._outermost = cache(self._outermost_around)

    def start_for(self, file: Selection) -> _Start | None:
        """A name that is stored with escapes is no file's."""
        runners = _runners_of(file.path) if self._top.has(file.path) else []
        for above in self._top.at(posixpath.dirname(file.path)).upwards():
            for runner in (runner for runner in runners if above.path in self._homes(runner.ecosystem.manifest)):
                folder = self.folder(self._outermost(runner, above.path) if runner.runs_outermost else above.path)
                if command := runner.start(folder, _from(folder, file)):
                    return _Start(folder.path, command, runner)
        return None

    def _outermost_around(self, runner: Runner, path: str) -> str:
        ecosystem = runner.ecosystem
        for outer in list(self.folder(path).upwards())[1:]:
            is_home = outer.path in self._homes(ecosystem.manifest)
            if is_home and ecosystem.covers(self.folder(outer.path), self.folder(path)):
                path = outer.path
        return path


def _runners_of(path: str) -> list[Runner]:
    """The languages of one platform share their build tools."""
    platform = languages.platform_of(path)
    families = dict.fromkeys(entry.family for entry in languages.TABLE if (entry.platform or entry.family) == platform)
    modules = filter(None, (languages.optional_module(family, "runners") for family in families))
    return [runner for module in modules for runner in module.RUNNERS]

"""A language's `ecosystems.py`: the commands that `flow init` finds for a folder, from its manifests."""

import json
import posixpath
import re
import tomllib
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep import languages
from graphkeep.languages.dependencies import table_at

AUTOMATION = (
    r"\.(?:github|forgejo|gitea)/workflows/.*|\.circleci/config\.yml|\.gitlab-ci\.yml|azure-pipelines\.yml|Jenkinsfile"
    r"|Makefile|[jJ]ustfile"
)


class Checkout(NamedTuple):
    root: Path
    listed: list[str]  # the files that git does not ignore
    read_text: Callable[[Path, str], str]  # takes the root and a path
    unreadable: set[str]  # gathers the manifests that do not parse


class Folder:
    def __init__(self, checkout: Checkout, path: str) -> None:
        self._checkout, self.root, self.path = checkout, checkout.root, path
        self.prefix = f"{path}/" if path else ""

    @cached_property
    def files(self) -> list[str]:
        """At any depth, by their paths from here."""
        return [path.removeprefix(self.prefix) for path in self._checkout.listed if path.startswith(self.prefix)]

    def at(self, path: str) -> "Folder":
        return Folder(self._checkout, posixpath.join(self.path, path).rstrip("/"))

    def upwards(self) -> Iterator["Folder"]:
        """This one first, and the root last."""
        yield self
        if self.path:
            yield from Folder(self._checkout, posixpath.dirname(self.path)).upwards()

    def matching(self, pattern: str) -> list[str]:
        return list(filter(re.compile(pattern).fullmatch, self.files))

    def has(self, *names: str) -> bool:
        """Also one that git ignores, as it may a lock file."""
        return any((self.root / self.path / name).exists() for name in names)

    def text(self, *names: str) -> str:
        return "\n".join(self._checkout.read_text(self.root, self.prefix + name) for name in names)

    def data(self, name: str, *keys: str) -> dict[str, Any]:
        """The table under these keys of a JSON or TOML file. It is empty where there is none."""
        text, found = self.text(name), None
        with suppress(ValueError, RecursionError):
            found = tomllib.loads(text) if name.endswith(".toml") else json.loads(text or "{}")
        if not isinstance(found, dict):
            self._checkout.unreadable.add(self.prefix + name)
        return table_at(found, *keys)

    @cached_property
    def automation(self) -> str:
        """The repository's CI and task files, less titles and comments. They show what the team runs."""
        *_, top = self.upwards()
        return re.sub(r"(?m)^[ -]*(?:name:|#).*", "", top.text(*top.matching(AUTOMATION)))

    def script(self, name: str) -> str:
        """How to start a committed script. A checkout may have lost its mode."""
        is_executable = (self.root / self.path / name).stat().st_mode & 0o100
        return f"./{name}" if is_executable else f"sh {name}"

    def report(self, name: str) -> tuple[str, str]:
        """A place for a coverage report that git ignores: its path from here, and from the root."""
        path = f".graphkeep/{zlib.crc32(self.path.encode()):x}-{name}" if self.path else f".graphkeep/{name}"
        return "../" * self.prefix.count("/") + path, path


class Linter(NamedTuple):
    command: str
    is_quick: bool = False  # enough to run after each edit


class CoverageRun(NamedTuple):
    command: str
    report: str  # from the root


class Commands(NamedTuple):
    tool: str  # as the user knows it
    test: str = ""
    linters: tuple[Linter, ...] = ()
    coverage: CoverageRun | None = None
    broken: tuple[int, ...] = ()  # exit codes of tests that could not be built or collected
    remarks: tuple[str, ...] = ()  # what was passed over, and why


def manifest_folders(manifests: list[str]) -> set[str]:
    return set(map(posixpath.dirname, manifests))


class Ecosystem(NamedTuple):
    name: str
    manifest: str  # a pattern for the file's name
    sources: tuple[str, ...]
    commands: Callable[[Folder], Commands]
    # Whether the first folder's commands do for the second, which lies below it.
    covers: Callable[[Folder, Folder], bool] = lambda outer, inner: False
    homes: Callable[[list[str]], set[str]] = manifest_folders
    comes_last: bool = False  # beside another in one folder, it mostly builds that one's assets


def ecosystems() -> list[Ecosystem]:
    """Of two that build the same sources in one folder, the first is taken."""
    found = [ecosystem for module in languages.optional_modules("ecosystems") for ecosystem in module.ECOSYSTEMS]
    return sorted(found, key=lambda ecosystem: ecosystem.comes_last)


def is_member(outer: Folder, inner: Folder, globs: object) -> bool:
    """By a workspace's list of folders, in which the last that matches decides."""
    path, found = inner.path.removeprefix(outer.prefix), False
    for glob in map(str, globs if isinstance(globs, list) else ()):
        pattern = re.escape(glob.removeprefix("!").removeprefix("./").rstrip("/"))
        if re.fullmatch(pattern.replace(r"\*\*", ".+").replace(r"\*", "[^/]+"), path):
            found = not glob.startswith("!")
    return found

"""Which files a repository has: all that git does not ignore, or what a walk finds where there is no git."""

import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.files import prefix_from
from graphkeep.core.text import count
from graphkeep.worktree.git import GitError, git_folder, git_output, is_linked_worktree, starts_work_tree
from graphkeep.worktree.git_index import SUBMODULE_MODE
from graphkeep.worktree.root import STORE_FOLDER
from graphkeep.worktree.sources import is_document

# Says of a path that it is ignored, that it is taken back in, or nothing.
Rules = Callable[[str], bool | None]

# Other people's code, even where it is committed or nothing ignores it.
INSTALLED_FOLDERS = tuple(folder for entry in languages.TABLE for folder in entry.installed.folders)
INSTALLED = re.compile(rf"(?:^|/)(?:{'|'.join(INSTALLED_FOLDERS)})/")
# A file that marks its whole folder as installed.
INSTALL_MARKS = tuple(f"/{mark}" for entry in languages.TABLE for mark in entry.installed.marks)
# No relative path holds this, and JSON need not escape it.
SEPARATOR = "//"
# How `git ls-files -t` starts the line of a file that it does not track, and of one that it does not check out.
UNTRACKED_TAG, SKIPPED_TAG = "? ", "S "


class Listing(NamedTuple):
    paths: list[str]
    tracks_store: bool
    joined: str  # most commands never need these apart
    joined_absent: str = ""
    absent_sources: int = 0  # how many of those would be parsed
    documents: Sequence[str] = ()  # the text that is neither source nor a manifest, secret files too
    dotted: Sequence[str] | None = None  # each folder that may hold a name with a leading dot, even an ignored one
    git_failure: str = ""  # why a repository's files were listed without git

    @property
    def everything(self) -> list[str]:
        """Also the files that are not indexed, and installed ones."""
        return self.joined.split(SEPARATOR) if self.joined else []

    @property
    def absent(self) -> list[str]:
        """The tracked files, of any kind, that a sparse checkout leaves out. They are in neither list above."""
        return self.joined_absent.split(SEPARATOR) if self.joined_absent else []

    @property
    def gaps(self) -> list[str]:
        """What a reader must know before taking an answer for complete."""
        gaps = []
        if self.absent_sources:
            gaps.append(
                f"Not read: {count(self.absent_sources, 'source file')} outside the sparse checkout. Uses, tests and "
                "changes there are missing. `git sparse-checkout add FOLDER` brings a folder in."
            )
        if self.git_failure:
            gaps.append(
                f"{self.git_failure} Until then, hidden folders and all that an ignore rule names are left out."
            )
        return gaps


def list_files(root: Path) -> Listing:
    return Lister(root).listing()


def listing_of(found: list[str], absent: Sequence[str] = ()) -> Listing:
    installed = tuple(
        path[: path.rindex("/") + 1] for path in found if f"/{path}".endswith(INSTALL_MARKS) and "/" in path
    )
    # A file with a merge conflict is in git's index several times.
    own = [path for path in dict.fromkeys(found) if not path.startswith(installed) and not INSTALLED.search(path)]
    in_store = {path for path in (*found, *absent) if path[0] == "." and path.lower().startswith(STORE_FOLDER + "/")}
    sources = list(filter(languages.is_indexed, own))
    texts = [path for path in own if is_document(path) and path not in in_store]
    absent_sources = sum(1 for path in listing_of(list(absent)).paths if languages.entry_for(path)) if absent else 0
    return Listing(sources, bool(in_store), SEPARATOR.join(found), SEPARATOR.join(absent), absent_sources, texts)


class Lister:
    """One listing, and where it came from."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.repositories: list[str] = []  # the folders that git listed, each with its final slash
        self.walked: list[str] = []
        self.absent: list[str] = []
        self._is_folder = cache(lambda folder: os.path.isdir(root / folder))
        self._git_failure = ""
        self.found = self._list("")

    def listing(self) -> Listing:
        return listing_of(self.found, self.absent)._replace(git_failure=self._git_failure)

    def _list(self, prefix: str) -> list[str]:
        folder = self.root / prefix
        try:
            paths = self._from_git(prefix)
        except GitError as error:
            if git_folder(folder) is None and not os.path.isfile(folder / ".git"):
                return self._walk(prefix, [])
            self._git_failure = self._git_failure or str(error)
            paths = self._walk(prefix, _outer_rules(folder, prefix))
        # A repository further up, such as one of dotfiles, may ignore the whole project.
        return paths if paths or self.absent or starts_work_tree(folder) else self._walk(prefix, [])

    def _from_git(self, prefix: str) -> list[str]:
        output = git_output(self.root / prefix, "ls-files", "-z", "-t", "--stage", "--others", "--exclude-standard")
        self.repositories.append(prefix)
        paths = []
        for entry in os.fsdecode(output).split("\0")[:-1]:
            tag, rest = entry[:2], entry[2:]
            stage, _, name = ("", "", rest) if tag == UNTRACKED_TAG else rest.partition("\t")
            path = prefix + name
            if stage.startswith(SUBMODULE_MODE) or path[-1] == "/":
                paths += self._nested_repository(path.rstrip("/"))
            elif tag == SKIPPED_TAG and not self._exists(path):
                self.absent.append(path)
            else:
                paths.append(path)
        return paths

    def _exists(self, path: str) -> bool:
        """A sparse checkout leaves out whole folders, so few files need a look of their own."""
        return self._is_folder(path.rpartition("/")[0]) and os.path.lexists(self.root / path)

    def _nested_repository(self, folder: str) -> list[str]:
        """A submodule or a clone belongs to the tree. A worktree is a second copy, with a graph of its own."""
        path = self.root / folder
        if not starts_work_tree(path) or path.resolve() != path or is_linked_worktree(path):
            return []
        return self._list(folder + "/")

    def _walk(self, prefix: str, ignores: list[Rules]) -> list[str]:
        self.walked.append(prefix.rstrip("/"))
        try:
            entries = list(os.scandir(self.root / prefix))
        except OSError:
            return []
        if any(entry.name == ".gitignore" and entry.is_file(follow_symlinks=False) for entry in entries):
            ignores = [_rules(self.root / prefix / ".gitignore", prefix), *ignores]
        paths = []
        for entry in entries:
            is_folder = entry.is_dir(follow_symlinks=False)
            path = f"{prefix}{entry.name}/" if is_folder else prefix + entry.name
            verdicts = (is_ignored(path) for is_ignored in ignores)
            if next((verdict for verdict in verdicts if verdict is not None), False):
                continue
            if not is_folder:
                paths.append(path)
            elif not entry.name.startswith(".") and entry.name not in INSTALLED_FOLDERS:
                is_repository = starts_work_tree(Path(entry.path))
                paths += self._nested_repository(path[:-1]) if is_repository else self._walk(path, ignores)
        return paths


def _outer_rules(folder: Path, prefix: str) -> list[Rules]:
    from graphkeep.worktree.excludes import outer_rule_files

    return [_rules(file, prefix, prefix_from(base, folder)) for file, base in outer_rule_files(folder)]


def _rules(file: Path, prefix: str, lead: str = "") -> Rules:
    """For the paths under `prefix`, which the file's patterns know as `lead`."""
    from graphkeep.worktree.excludes import rule_lines
    from graphkeep.worktree.ignore_spec import ignore_spec

    spec = ignore_spec(rule_lines(file))
    return lambda path: spec.check_file(lead + path[len(prefix) :]).include

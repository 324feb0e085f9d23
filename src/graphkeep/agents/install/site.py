"""A project, or the user's home folder, with the changes planned for its files. Nothing is written before `commit`."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cache, cached_property
from pathlib import Path

from graphkeep.agents.edits import Edit, current_text, exact_text
from graphkeep.agents.install.record import RECORD_NAME, FileRecord, read_record, record_text
from graphkeep.agents.install.syntax import Unusable
from graphkeep.agents.table import home
from graphkeep.core.config import user_folders
from graphkeep.core.errors import ConfigError
from graphkeep.core.files import real_path
from graphkeep.workspace.workspace import create_store, find_store
from graphkeep.worktree.git import git, git_folder, is_tracked, other_git_folders, private_excludes, starts_work_tree


class Site:
    def __init__(self, root: Path, *, is_global: bool = False) -> None:
        self.root, self.is_global = root, is_global
        self.base = home().resolve() if is_global else root
        # Beside git's own data it outlives `git clean`.
        own_git = None if is_global or not starts_work_tree(root) else git_folder(root)
        self._store = None if is_global or own_git else find_store(root)
        folder = own_git or self._store or user_folders.data_folder()
        self._record_file = folder / RECORD_NAME
        self.record = read_record(self._record_file)
        # By the path behind all links, since two names may be one file.
        self._edits: dict[Path, Edit] = {}
        self._unrecorded: list[Path] = []
        self.target = cache(real_path)
        self.is_tracked = cache(lambda file: is_tracked(root, str(file)))
        self.is_ignored = cache(lambda file: git(root, "check-ignore", "--quiet", "--", str(file)) is not None)

    @cached_property
    def excludes(self) -> tuple[Path, str] | None:
        """Git's `info/exclude` and the root's path in it. Dotfiles kept in git are no project's repository."""
        is_in_dotfiles = git_folder(self.root) == home().resolve() / ".git" and self.root != home().resolve()
        return None if self.is_global or is_in_dotfiles else private_excludes(self.root)

    @cached_property
    def added_in_other_worktrees(self) -> set[str]:
        """The names of their pieces. All worktrees share one `info/exclude`."""
        records = (read_record(folder / RECORD_NAME) for folder in other_git_folders(self.root))
        return {name for record in records for file in record.files.values() for name in file.added}

    def shown(self, file: Path) -> str:
        if not self.is_global and file.is_relative_to(self.root):
            return file.relative_to(self.root).as_posix()
        return f"~/{file.relative_to(home()).as_posix()}" if file.is_relative_to(home()) else str(file)

    def key(self, file: Path) -> str:
        """A file's name in the record, which holds when the project is moved."""
        target = self.target(file)
        return (target.relative_to(self.base) if target.is_relative_to(self.base) else target).as_posix()

    def file_record(self, file: Path) -> FileRecord | None:
        return self.record.files.get(self.key(file))

    def edit(self, file: Path) -> Edit:
        target = self.target(file)
        is_git_data = self.excludes is not None and file == self.excludes[0]
        if not self.is_global and not is_git_data and target != file:
            current_text(self.root, file.relative_to(self.root).as_posix())
        if target not in self._edits:
            text = exact_text(file)
            self._edits[target] = Edit(file, text, text, "")
        return self._edits[target]

    def text(self, file: Path) -> str:
        text = self.edit(file).after or ""
        if "\0" in text:
            raise Unusable(1, "not UTF-8 text")
        return text

    def exists(self, file: Path) -> bool:
        planned = self._edits.get(self.target(file))
        return planned.after is not None if planned else file.is_file()

    def put(self, file: Path, text: str | None, purpose: str) -> None:
        edit, target = self.edit(file), self.target(file)
        folder = next(filter(os.path.lexists, target.parents))
        is_writable = (
            folder.is_dir() and os.access(folder, os.W_OK) and (edit.before is None or os.access(target, os.W_OK))
        )
        if text != edit.before and not is_writable:
            raise ConfigError(f"{self.shown(file)} cannot be written. Check its permissions and those of {folder}.")
        purposes = dict.fromkeys(filter(None, [*edit.purpose.split(", "), purpose]))
        self._edits[target] = edit._replace(after=text, purpose=", ".join(purposes))
        if text is None and self.file_record(file) is None:
            self._unrecorded += [folder for folder in target.parents if self.base in folder.parents]

    @contextmanager
    def reading(self, file: Path) -> Iterator[None]:
        """Turns what is wrong with a file into a message that names the place."""
        try:
            yield
        except Unusable as error:
            raise ConfigError(f"{self.shown(file)}:{error.line}: {error}. It was left as it is.") from None
        except OSError as error:
            raise ConfigError(f"{self.shown(file)} cannot be read: {error.strerror}.") from None

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        saved = dict(self._edits), deepcopy(self.record)
        try:
            yield
        except ConfigError:
            self._edits, self.record = saved
            raise

    @property
    def edits(self) -> list[Edit]:
        return [edit for edit in self._edits.values() if edit.purpose]

    def commit(self, *, record_first: bool) -> None:
        """If this is cut short, the record must know of more than is there, never of less."""
        changed = {target: edit for target, edit in self._edits.items() if edit.changes}
        if record_first:
            self._write_record([target for target, edit in changed.items() if edit.before is None])
        for target, edit in changed.items():
            edit.write()
            if self.is_global and edit.before is None:
                # The agent may go on to keep keys in it.
                target.chmod(0o600)
        self._remove_folders([target for target, edit in changed.items() if edit.after is None])
        if not record_first:
            self._write_record([])
            self._remove_folders([self._record_file])

    def _write_record(self, new_files: list[Path]) -> None:
        if record_text(self.record) is not None:
            if self._store:
                create_store(self._store)
            above = {folder for file in (*new_files, self._record_file) for folder in file.parents}
            known = {key for key in self.record.new_folders if (self.base / key).exists()}
            self.record.new_folders = sorted(known | {self.key(folder) for folder in above if not folder.exists()})
        Edit(self._record_file, exact_text(self._record_file), record_text(self.record), "").write()

    def _remove_folders(self, deleted: list[Path]) -> None:
        """Those that `init` made, if nothing else has moved in."""
        made = {folder for file in deleted for folder in file.parents if self.key(folder) in self.record.new_folders}
        for folder in sorted({*made, *self._unrecorded}, reverse=True):
            with suppress(OSError):
                folder.rmdir()

"""Planned changes to the user's files, so that all can be checked, and shown, before one is written."""

from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import ConfigError
from graphkeep.core.files import real_path, write_atomically
from graphkeep.worktree.git import is_tracked


class Edit(NamedTuple):
    path: Path
    before: str | None  # None for a new file
    after: str | None  # None to delete it
    purpose: str

    @property
    def changes(self) -> bool:
        return self.before != self.after

    def write(self) -> None:
        if not self.changes:
            return
        target = real_path(self.path)
        if exact_text(target) != self.before:
            raise ConfigError(f"Another program has just changed {self.path}. Run the command again.")
        if self.after is None:
            target.unlink()
            return
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, self.after.encode("utf-8", "surrogateescape"))


def current_text(root: Path, name: str) -> str | None:
    """A file's exact text. A link of the user's is followed; one that came with the repository must stay inside."""
    path = root / name
    target = real_path(path)
    if not target.is_relative_to(root) or target.is_relative_to(root / ".git"):
        links = [part for part in (Path(name), *Path(name).parents) if (root / part).is_symlink()]
        if any(not (root / link).exists() or is_tracked(root, link.as_posix()) for link in links):
            raise ConfigError(f"{name} is behind a link that leads out of the repository. It was left as it is.")
    return exact_text(path)


def exact_text(path: Path) -> str | None:
    if (path.exists() and not path.is_file()) or real_path(path).is_symlink():
        raise ConfigError(f"{path} is not a file. It was left as it is.")
    return path.read_bytes().decode("utf-8", "surrogateescape") if path.exists() else None

"""Planned changes to the user's files, so that all can be checked, and shown, before one is written."""

from pathlib import Path
from typing import NamedTuple

from graphkeep.errors import ConfigError
from graphkeep.files import write_atomically
from graphkeep.workspace.git import is_tracked, private_excludes

EXCLUDE_MARK = "# graphkeep"


class Edit(NamedTuple):
    path: Path
    before: str | None  # None for a new file
    after: str
    purpose: str

    @property
    def changes(self) -> bool:
        return self.before != self.after

    def write(self) -> None:
        if not self.changes:
            return
        target = self.path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, self.after.encode("utf-8", "surrogateescape"))


def current_text(root: Path, name: str) -> str | None:
    """A file's exact text. A link of the user's is followed; one that came with the repository must stay inside."""
    path = root / name
    if not path.resolve().is_relative_to(root):
        links = [part for part in (Path(name), *Path(name).parents) if (root / part).is_symlink()]
        if any(not (root / link).exists() or is_tracked(root, link.as_posix()) for link in links):
            raise ConfigError(f"{name} is behind a link that leads out of the repository. Nothing was written.")
    return _exact_text(path)


def _exact_text(path: Path) -> str | None:
    if path.exists() and not path.is_file():
        raise ConfigError(f"{path} is not a file. Nothing was written.")
    return path.read_bytes().decode("utf-8", "surrogateescape") if path.exists() else None


def exclude_edit(root: Path, hidden: list[str], shown: list[str]) -> Edit | None:
    """Keep this user's own files out of `git status`, through rules that are not committed."""
    found = private_excludes(root)
    if found is None:
        return None
    path, prefix = found
    before = _exact_text(path)
    text = before or ""
    for name in shown:
        text = text.replace(f"{EXCLUDE_MARK}\n/{prefix}{name}\n", "")
    for name in hidden:
        if f"/{prefix}{name}" not in text.splitlines() and not is_tracked(root, name):
            text += "\n" * (bool(text) and not text.endswith("\n")) + f"{EXCLUDE_MARK}\n/{prefix}{name}\n"
    return Edit(path, before, text, "keeps your own wiring out of git") if text != (before or "") else None

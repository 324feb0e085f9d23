"""Where the journals of edits are kept. Every command looks here, so this loads nothing heavy."""

import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from graphkeep.core.config import user_folders
from graphkeep.core.files import is_own, real_path

NAME = "graphkeep-edits"


def journal_homes() -> list[Path]:
    """The user's data folder, and the temporary one for a sandbox that may write nowhere else.

    Each exists only while it holds a journal.
    """
    return [user_folders.data_folder(NAME), temporary_home()]


def temporary_home() -> Path:
    # `gettempdir` would write a file to try the folder, in every command.
    base = next(filter(None, map(os.environ.get, ("TMPDIR", "TEMP", "TMP"))), "/tmp")
    if sys.platform == "win32":
        return Path(base, NAME)
    return Path(base, f"{NAME}-{os.geteuid()}")


def is_safe_home(home: Path, root: Path) -> bool:
    """Whether it exists, and neither another user nor the repository can have filled it."""
    with suppress(OSError):
        entry = home.lstat()
        is_private = sys.platform == "win32" or not entry.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
        return stat.S_ISDIR(entry.st_mode) and is_own(entry) and is_private and not real_path(home).is_relative_to(root)
    return False

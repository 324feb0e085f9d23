"""The files that git stores in another form than they have on disk, beyond their line endings."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from graphkeep.worktree.git import GitError, git_folder, git_output

# In the names of filters such as git-crypt, transcrypt, git-agecrypt and sops.
ENCRYPTING = ("crypt", "sops", "secret", "gpg", "vault")


def conversions(root: Path, paths: Sequence[str]) -> dict[str, str]:
    """Each such file with the name of its filter. That is empty where git converts it by itself."""
    if not paths or git_folder(root) is None:
        return {}
    listed = os.fsencode("".join(f"{path}\0" for path in paths))
    output = git_output(root, "check-attr", "--stdin", "-z", "ident", "working-tree-encoding", "filter", stdin=listed)
    fields = os.fsdecode(output).split("\0")[:-1]
    return {
        path: value if name == "filter" else ""
        for path, name, value in zip(fields[::3], fields[1::3], fields[2::3], strict=True)
        if value not in ("unspecified", "unset")
    }


def filtered(root: Path, paths: Sequence[str]) -> set[str]:
    """Those whose earlier text only a filter's command could give, such as git-crypt's or LFS's."""
    drivers = {path: driver for path, driver in conversions(root, paths).items() if driver}
    if not drivers:
        return set()
    # A filter that is not set up here changes nothing.
    configured = _configured(root)
    return {path for path, driver in drivers.items() if driver in configured}


def _configured(root: Path) -> set[str]:
    names = os.fsdecode(git_output(root, "config", "--list", "--name-only", "-z")).split("\0")
    return {match[1] for name in names if (match := re.fullmatch(r"(?s)filter\.(.*)\.(?:clean|smudge|process)", name))}


def without_filters(root: Path) -> list[str]:
    """The settings under which git, when it is unsure of a file, reads it as it is."""
    drivers = sorted(_configured(root))
    if odd := next((driver for driver in drivers if "=" in driver), None):
        raise GitError(f"The git filter {odd!r} cannot be switched off, since its name has a =. Rename it.")
    return [f"filter.{driver}.{setting}" for driver in drivers for setting in ("clean=", "process=", "required=false")]


def encrypted(root: Path, paths: Sequence[str]) -> set[str]:
    try:
        drivers = conversions(root, paths)
    except GitError:
        return set()
    return {path for path, driver in drivers.items() if any(word in driver.lower() for word in ENCRYPTING)}

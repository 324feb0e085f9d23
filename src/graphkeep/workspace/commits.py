"""The work tree against an earlier commit."""

import os
from collections.abc import Iterator
from pathlib import Path

from graphkeep.errors import GraphkeepError
from graphkeep.workspace.git import git


def base_commit(root: Path, reference: str) -> str:
    """Where the current branch left `reference`. What was added to that since is not this branch's doing."""
    if git(root, "rev-parse", "--verify", "--quiet", "HEAD") is None:
        raise GraphkeepError(f"{root} has no git commit to compare with.")
    named = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{reference}^{{commit}}")
    if named is None:
        raise GraphkeepError(f"Git knows no commit {reference!r}. In CI, fetch it first.")
    base = git(root, "merge-base", named.decode().strip(), "HEAD")
    if base is None:
        raise GraphkeepError(f"{reference} and HEAD share no commit. In a shallow clone, fetch more history.")
    return base.decode().strip()


def paths_differing_from(root: Path, commit: str) -> list[str]:
    """Also some that were only touched: telling those apart would make git run the repository's filters."""
    tracked = git(root, "diff-index", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules", commit)
    new = git(root, "ls-files", "-z", "--others", "--exclude-standard")
    paths = os.fsdecode((tracked or b"") + (new or b"")).split("\0")
    return sorted({path for path in paths if path and path.isprintable() and ".." not in path.split("/")})


def contents_at(root: Path, commit: str, paths: list[str]) -> Iterator[tuple[str, bytes]]:
    """Of the files that the commit has."""
    output = (
        git(root, "cat-file", "--batch", stdin=os.fsencode("".join(f"{commit}:./{path}\n" for path in paths))) or b""
    )
    start = 0
    for path in paths if output else ():
        end = output.index(b"\n", start)
        *_, kind, size = output[start:end].split()
        start = end + 1
        if size.isdigit():
            if kind == b"blob":
                yield path, output[start : start + int(size)]
            start += int(size) + 1

"""The work tree against an earlier commit."""

import os
from pathlib import Path

from graphkeep.errors import GraphkeepError
from graphkeep.workspace.contents import committed_tree, stored_by_git
from graphkeep.workspace.git import git


def branch_point(root: Path, ref: str) -> str:
    """Where the present branch left `ref`. What `ref` has gained or fixed since is not this branch's doing."""
    commit = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}")
    if commit is None:
        raise GraphkeepError(f"Git knows no commit {ref!r} here. In CI, fetch that branch first.")
    base = git(root, "merge-base", commit.decode().strip(), "HEAD")
    if base is None:
        raise GraphkeepError(f"{ref} shares no history with HEAD. In a shallow clone, run `git fetch --unshallow`.")
    return base.decode().strip()


def require_commit(root: Path) -> None:
    if git(root, "rev-parse", "--verify", "--quiet", "HEAD") is None:
        raise GraphkeepError(f"{root} has no git commit to compare with.")


def paths_differing_from(root: Path, commit: str) -> list[str]:
    """Also some that were only touched: telling those apart would make git run the repository's filters."""
    tracked = git(root, "diff-index", "-z", "--name-only", "--no-renames", "--relative", "--ignore-submodules", commit)
    new = git(root, "ls-files", "-z", "--others", "--exclude-standard")
    paths = os.fsdecode((tracked or b"") + (new or b"")).split("\0")
    return sorted({path for path in paths if path and path.isprintable() and ".." not in path.split("/")})


def contents_at(root: Path, commit: str, paths: list[str]) -> dict[str, bytes]:
    """Of the files that the commit has."""
    tree = committed_tree(root, commit)
    stored = stored_by_git(root, {tree[path] for path in paths if path in tree})
    return {path: stored[tree[path]] for path in paths if tree.get(path) in stored}

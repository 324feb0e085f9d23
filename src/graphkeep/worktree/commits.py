"""The work tree against an earlier commit."""

import os
import re
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.worktree.contents import committed_tree, identify
from graphkeep.worktree.filters import without_filters
from graphkeep.worktree.git import GitError, git, git_folder, git_output
from graphkeep.worktree.git_index import index_entries

RAW_DIFF = re.compile(rb":\d+ \d+ (\w+) (\w+) \w+\0([^\0]*)\0")


def commit_named(root: Path, ref: str) -> str | None:
    """None if the repository has no such commit. It is an error if git cannot be asked."""
    commit = git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", ref + "^{commit}")
    if commit is None and git_folder(root) is not None:
        git_output(root, "rev-parse", "--git-dir")
    return commit.decode().strip() if commit else None


def branch_point(root: Path, ref: str) -> str:
    """Where the present branch left `ref`. What `ref` has gained or fixed since is not this branch's doing."""
    commit = commit_named(root, ref)
    if commit is None:
        raise GraphkeepError(f"Git knows no commit {ref!r} here. In CI, fetch that branch first.")
    base = git(root, "merge-base", commit, "HEAD")
    if base is None:
        raise GraphkeepError(f"{ref} shares no history with HEAD. In a shallow clone, run `git fetch --unshallow`.")
    return base.decode().strip()


def require_commit(root: Path) -> None:
    if commit_named(root, "HEAD") is None:
        raise GraphkeepError(f"{root} has no git commit to compare with.")


def merge_heads(root: Path) -> list[str]:
    """The commits that a merge in progress brings. They are in a file, with reftable too."""
    folder = git_folder(root)
    if folder is None or not (folder / "MERGE_HEAD").is_file():
        return []
    return re.findall(r"\b[0-9a-f]{40,64}\b", (folder / "MERGE_HEAD").read_text("ascii", "replace"))


def paths_differing_from(root: Path, commit: str) -> list[str]:
    """But for those outside a sparse checkout. A filtered file counts once it is touched, since no filter is run."""
    options = "-z", "--no-renames", "--relative", "--ignore-submodules"
    try:
        listed = git_output(root, "diff-index", *options, commit, "--", settings=without_filters(root))
    except GitError:
        # If it is for want of the commit's folders, this names the way out.
        committed_tree(root, commit)
        raise
    committed = {os.fsdecode(path): before.decode() for before, _, path in RAW_DIFF.findall(listed)}
    new = os.fsdecode(git_output(root, "ls-files", "-z", "--others", "--exclude-standard")).split("\0")
    suspects = [path for path in {*committed, *new} if path and path.isprintable() and ".." not in path.split("/")]
    tracked = [path for path in suspects if path in committed]
    entries, now = index_entries(root, tracked) if tracked else {}, identify(root, tracked)

    def is_the_same(path: str) -> bool:
        entry = entries.get(path)
        if path not in now:
            return entry is not None and entry.is_skipped
        is_untouched = entry is not None and entry.shows_unchanged(root, path, committed[path])
        return is_untouched or now[path].content == committed[path]

    return sorted(path for path in suspects if not is_the_same(path))

"""Naming a file's content as git does, so that git can give back every version that it has stored."""

import hashlib
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.errors import GraphkeepError
from graphkeep.worktree.filters import conversions, filtered
from graphkeep.worktree.git import GitError, git, git_folder, git_output, hash_name, top_folder
from graphkeep.worktree.git_index import Entry, index_entries
from graphkeep.worktree.sources import MAX_FILE_BYTES, digest_of, read_bytes, source_text
from graphkeep.worktree.stamps import MISSING, UNSETTLED, settled_stamps

# Each path with the id of its content.
Tree = dict[str, str]

# The id of a file that is not read: a link, or one that is too large.
UNREAD = "-"
# With fewer files to read than this, asking git which of them it has costs more than it saves.
FEW_FILES = 40
SHA1_DIGITS = 40
COMMIT_ENTRY = re.compile(rb"10\d{4} blob (\w+)\t([^\0]*)\0")


class FileState(NamedTuple):
    stamp: int
    content: str  # git's id; empty if only a parser has read the file
    digest: str  # as `read_source` gives it; empty if git's index has named the file


class MissingTextError(GraphkeepError):
    """Git lacks something that a comparison needs."""

    def __init__(self, lacking: str, commit: str = "") -> None:
        way_out = f" If this is a partial clone, `git diff --stat {commit}` fetches what is missing." if commit else ""
        super().__init__(f"Git does not have {lacking} here.{way_out}")
        self.lacking = lacking


def read_content(root: Path, path: str, max_bytes: int = MAX_FILE_BYTES) -> bytes | None:
    content = read_bytes(root, path, max_bytes)
    return content if isinstance(content, bytes) else None


def read_text(root: Path, path: str) -> str:
    """Empty where `read_content` gives nothing."""
    return (read_content(root, path) or b"").decode("utf-8-sig", "replace")


def content_id(content: bytes | None, algorithm: str = "sha1") -> str:
    """`algorithm` is the repository's `hash_name`."""
    if content is None:
        return UNREAD
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def is_unread(name: str | None) -> bool:
    """The history adds to the id of such a file what tells its versions apart."""
    return name is not None and name.startswith(UNREAD)


def identify(
    root: Path, paths: Sequence[str], on_read: Callable[[str, bytes], None] | None = None, *, reads_all: bool = False
) -> dict[str, FileState]:
    """Of those that are there. Of many files, git's index names those that it knows, unless it `reads_all`.

    Line endings mean nothing to a reader here, so a text with CRLF is named as git stores it: with LF, unless the
    index has it as it is. Any other conversion leaves git without the text, which is then named by its own bytes.
    """
    stamps = {path: stamp for path, stamp in zip(paths, settled_stamps(root, paths), strict=True) if stamp != MISSING}
    if not stamps:
        return {}
    entries, algorithm = cache(lambda: _entries_if_any(root, list(stamps))), hash_name(root)
    found = _untouched(root, stamps, entries()) if len(stamps) > FEW_FILES and not reads_all else {}
    for path in stamps.keys() - found.keys():
        content = read_bytes(root, path)
        named, digest = UNREAD, digest_of(path, content)
        if isinstance(content, bytes):
            named = content_id(content, algorithm)
            if _has_crlf(content) and (path not in entries() or entries()[path].content != named):
                content = content.replace(b"\r\n", b"\n")
                named = content_id(content, algorithm)
            if on_read is not None:
                on_read(path, content)
        found[path] = FileState(stamps[path], named, digest)
    return found


def _has_crlf(content: bytes) -> bool:
    return b"\r\n" in content and b"\0" not in content


def _untouched(root: Path, stamps: Mapping[str, int], known: Mapping[str, Entry]) -> dict[str, FileState]:
    paths = [p for p, stamp in stamps.items() if stamp != UNSETTLED and p in known and known[p].fits(root, p)]
    converted = conversions(root, paths)
    return {path: FileState(stamps[path], known[path].content, "") for path in paths if path not in converted}


def content_named(root: Path, path: str, name: str) -> bytes | None:
    """The file's content, if `identify` would give it that id."""
    content, algorithm = read_content(root, path), "sha1" if len(name) == SHA1_DIGITS else "sha256"
    if content is None or content_id(content, algorithm) == name:
        return content
    content = content.replace(b"\r\n", b"\n")
    return content if content_id(content, algorithm) == name else None


def _entries_if_any(root: Path, paths: list[str]) -> dict[str, Entry]:
    """Without git's help, every file is read."""
    try:
        return index_entries(root, paths)
    except GitError:
        return {}


def committed_tree(root: Path, commit: str) -> Tree:
    """Empty if there is no such commit."""
    try:
        listed = git_output(root, "ls-tree", "-r", "-z", commit)
    except GitError:
        if git(root, "cat-file", "-e", commit) is None:
            return {}
        raise MissingTextError(f"the folders of {commit}", commit) from None
    return {os.fsdecode(path): named.decode() for named, path in COMMIT_ENTRY.findall(listed)}


def held_by_git(root: Path, ids: Iterable[str]) -> set[str]:
    """A partial clone lacks some of the contents that its commits name."""
    options = "--objects", "--no-walk", "--ignore-missing", "--missing=allow-any", "--stdin"
    listed = "".join(f"{name}\n" for name in ids).encode()
    return set(git_output(root, "rev-list", *options, stdin=listed).decode().split())


def stored_by_git(root: Path, ids: Collection[str]) -> dict[str, bytes]:
    """Those that it can give, as it stores them. A caller must not take one that is missing for empty."""
    output = git(root, "cat-file", "--batch", stdin="\n".join(ids).encode()) if ids and git_folder(root) else b""
    if output is None:
        # Some versions stop at the first one that they may not fetch.
        try:
            output = git_output(root, "cat-file", "--batch", stdin="\n".join(held_by_git(root, ids)).encode())
        except GitError:
            return {}
    found, at = {}, 0
    while at < len(output):
        end = output.index(b"\n", at)
        named, *kind_and_size = output[at:end].decode().split()
        at = end + 1
        if len(kind_and_size) == 2:
            size = int(kind_and_size[1])
            found[named], at = output[at : at + size], at + size + 1
    return found


def staged_texts(root: Path, files: Tree) -> dict[str, str]:
    """Of those that git has in a form that can be read."""
    return {path: source_text(path, content) for path, content in checked_out(root, files).items()}


def checked_out(root: Path, files: Tree) -> dict[str, bytes]:
    """Those that git has, as it would write them, but for those for which it would run a filter."""
    stored = stored_by_git(root, set(files.values()))
    encoded = filtered(root, [path for path, name in files.items() if name in stored])
    found = {path: stored[name] for path, name in files.items() if name in stored and path not in encoded}
    for path, driver in conversions(root, list(found)).items():
        if not driver:
            from_top = (root / path).relative_to(top_folder(root)).as_posix()
            found[path] = git_output(top_folder(root), "cat-file", "--filters", f"--path={from_top}", files[path])
    return found

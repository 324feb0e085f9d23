"""Naming a file's content as git does, so that git can give back every version that it has stored."""

import hashlib
import os
import re
import stat
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cache
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.workspace.filters import conversions, encrypted, filtered
from graphkeep.workspace.git import GitError, git, git_folder, git_output, hash_name, top_folder
from graphkeep.workspace.git_index import Entry, index_entries
from graphkeep.workspace.sources import MAX_FILE_BYTES, source_text
from graphkeep.workspace.stamps import MISSING, UNSETTLED, current_stamps, settled_stamps

# Each path with the id of its content.
Tree = dict[str, str]
# Each path with its stamp and that id.
Seen = dict[str, tuple[int, str]]

# Takes a path, the id of its content, and that content.
Keep = Callable[[str, str, bytes], None]
# The id of a file that is not read: a link, or one that is too large.
UNREAD = "-"
# With fewer files to read than this, asking git which of them it has costs more than it saves.
FEW_FILES = 40
COMMIT_ENTRY = re.compile(rb"10\d{4} blob (\w+)\t([^\0]*)\0")


class MissingTextError(GraphkeepError):
    """Git lacks something that a comparison needs."""

    def __init__(self, lacking: str, commit: str = "") -> None:
        way_out = f" If this is a partial clone, `git diff --stat {commit}` fetches what is missing." if commit else ""
        super().__init__(f"Git does not have {lacking} here.{way_out}")
        self.lacking = lacking


def read_content(root: Path, path: str, max_bytes: int = MAX_FILE_BYTES) -> bytes | None:
    file = os.path.join(root, os.path.normpath(path))
    try:
        found = os.lstat(file)
        is_linked = os.path.normcase(os.path.realpath(file)) != os.path.normcase(file)
        if not stat.S_ISREG(found.st_mode) or found.st_size > max_bytes or is_linked:
            return None
        with open(file, "rb") as stream:
            return stream.read()
    except OSError:
        return None


def read_text(root: Path, path: str) -> str:
    """Empty where `read_content` gives nothing."""
    return (read_content(root, path) or b"").decode("utf-8-sig", "replace")


def content_id(content: bytes | None, algorithm: str = "sha1") -> str:
    """`algorithm` is the repository's `hash_name`."""
    if content is None:
        return UNREAD
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def look_again(
    root: Path, paths: Sequence[str], stamps: Mapping[str, int], keep: Keep | None = None
) -> tuple[Seen, list[str]]:
    """The files whose stamps are new, and those that are gone."""
    now = dict(zip(paths, current_stamps(root, paths), strict=True))
    found = identify(root, [path for path, stamp in now.items() if stamps.get(path) != stamp], keep)
    return found, [path for path in stamps if path not in found and now.get(path) != stamps[path]]


def identify(root: Path, paths: Sequence[str], keep: Keep | None = None) -> Seen:
    """`keep` is given each content that git may not have, unless git would encrypt it.

    Line endings mean nothing to a reader here, so a text with CRLF is named as git stores it: with LF, unless the
    index has it as it is. Any other conversion leaves git without the text, which is then named by its own bytes.
    """
    if not paths:
        return {}
    stamps = {path: stamp for path, stamp in zip(paths, settled_stamps(root, paths), strict=True) if stamp != MISSING}
    entries = cache(lambda: _entries_if_any(root, list(stamps)))
    known = entries() if len(stamps) > FEW_FILES else {}
    untouched = [p for p, stamp in stamps.items() if stamp != UNSETTLED and p in known and known[p].fits(root, p)]
    converted = conversions(root, untouched)
    found = {path: (stamps[path], known[path].content) for path in untouched if path not in converted}
    algorithm = hash_name(root)
    unknown = [path for path in stamps if path not in found]
    private = encrypted(root, unknown) if keep else set()
    for path in unknown:
        content = read_content(root, path)
        named = content_id(content, algorithm)
        if content and b"\r\n" in content and b"\0" not in content:
            known = entries()
            if path not in known or known[path].content != named:
                content = content.replace(b"\r\n", b"\n")
                named = content_id(content, algorithm)
        is_in_git = path in known and known[path].content == named
        if keep is not None and content is not None and not is_in_git and path not in private:
            keep(path, named, content)
        found[path] = (stamps[path], named)
    return found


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

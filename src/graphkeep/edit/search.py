"""The files that spell a name, code or not."""

import os
from collections.abc import Collection, Iterator

from graphkeep.edit.texts import Saved
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import read_content
from graphkeep.worktree.git import git
from graphkeep.worktree.listing import INSTALLED
from graphkeep.worktree.sources import declared_encoding, source_text

# A larger file is data.
MAX_SEARCHED_BYTES = 50_000_000
UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def ignored_beside(workspace: Workspace, suffix: str) -> list[str]:
    """Code that git ignores, such as local settings. A folder that it ignores whole is a build's or a library's."""
    options = "--others", "--ignored", "--exclude-standard", "--directory", "-z"
    listed = os.fsdecode(git(workspace.root, "ls-files", *options) or b"").split("\0")
    return [path for path in listed if suffix and path.endswith(suffix) and path.isprintable()]


def files_with(workspace: Workspace, words: Collection[str], ignored: Collection[str] = ()) -> Iterator[Saved]:
    for path in dict.fromkeys([*workspace.listing.everything, *ignored]):
        content = b"" if INSTALLED.search(path) else read_content(workspace.root, path, MAX_SEARCHED_BYTES) or b""
        yield from searched(path, content, words)


def searched(path: str, content: bytes, words: Collection[str]) -> Iterator[Saved]:
    """The file, if it has one of the words in any case. UTF-16 text is there to be searched, not to be written back."""
    if content.startswith(UTF16_MARKS):
        content = content.decode("utf-16", "replace").encode()
    if not is_binary(content) and _has_any(path, content, words):
        yield Saved(path, content)


def is_binary(content: bytes) -> bool:
    return b"\0" in content[:8000] and not content.startswith(UTF16_MARKS)


def _has_any(path: str, content: bytes, words: Collection[str]) -> bool:
    if declared_encoding(path, content) == "utf-8-sig" and all(map(str.isascii, words)):
        lowered = content.lower()
        return any(word.lower().encode() in lowered for word in words)
    text = source_text(path, content).lower()
    return any(word.lower() in text for word in words)

"""A search that an agent has made for some text, whether by a tool of its own or in the shell."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

# The types of ripgrep whose name is not how their files' suffixes start.
TYPE_SUFFIXES = {
    "csharp": "cs",
    "elixir": "ex",
    "javascript": "js",
    "kotlin": "kt",
    "python": "py",
    "ruby": "rb",
    "rust": "rs",
    "typescript": "ts",
}


class Search(NamedTuple):
    pattern: str
    places: tuple[Path, ...]  # files and folders, perhaps with wildcards
    suffixes: tuple[str, ...] = ()  # how those of the searched files start, without the dot; none for all files
    ignores_case: bool = False
    is_whole_word: bool = False


def suffixes_of(globs: Iterable[str], types: Iterable[str] = ()) -> tuple[str, ...]:
    """Of patterns such as `*.py` and `*.{ts,vue}`. None if one of them lets any suffix through."""
    endings = [re.search(r"\.(?:(\w+)|\{([\w,]+)\})$", glob) for glob in globs if glob and not glob.startswith("!")]
    if not all(endings):
        return ()
    listed = [suffix for ending in endings if ending for suffix in (ending[1] or ending[2]).split(",")]
    return (*listed, *(TYPE_SUFFIXES.get(name, name) for name in types if name))

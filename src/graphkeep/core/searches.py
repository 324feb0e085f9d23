"""A search that an agent has made for some text, whether by a tool of its own or in the shell."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple


class Search(NamedTuple):
    pattern: str
    places: tuple[Path, ...]  # files and folders, perhaps with wildcards
    # How the searched files' suffixes start, without the dot, or the names of their languages. None for all files.
    types: tuple[str, ...] = ()
    ignores_case: bool = False
    is_whole_word: bool = False


def types_of(globs: Iterable[str], named: Iterable[str] = ()) -> tuple[str, ...]:
    """Of patterns such as `*.py` and `*.{ts,vue}`. None if one of them lets any suffix through."""
    endings = [re.search(r"\.(?:(\w+)|\{([\w,]+)\})$", glob) for glob in globs if glob and not glob.startswith("!")]
    if not all(endings):
        return ()
    listed = [suffix for ending in endings if ending for suffix in (ending[1] or ending[2]).split(",")]
    return (*listed, *filter(None, named))

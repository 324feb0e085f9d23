"""What a framework adds to one file's facts: its routes, or a bridge to another language.

Invariant: like a language, it sees one file's path and bytes alone.
This module is the table of frameworks. It loads none of them.
"""

from typing import NamedTuple


class Entry(NamedTuple):
    """A reader runs only on a file that shows one of its signs, so that other files pay nothing for it."""

    module: str  # in this package; it defines `read(file: TracedFile) -> None`
    families: tuple[str, ...]
    # Patterns to find in the text. One that starts with plain letters is found many times faster.
    signs: tuple[str, ...] = ()
    path_sign: str = ""  # a pattern to find in the path, which has a slash put before it
    reads_tests: bool = False


TABLE: tuple[Entry, ...] = (Entry("vue", ("typescript",), (r"\.component\(",)),)

"""What a framework adds to one file's facts: its routes, or a bridge to another language.

Invariant: like a language, it sees one file's path and bytes alone.
Each has a row in `table/`.
"""

from typing import NamedTuple

from graphkeep.languages.names import Family


class Entry(NamedTuple):
    """A reader runs only on a file that shows one of its signs, so that other files pay nothing for it."""

    module: str  # in this package; it defines `read(file: TracedFile) -> None`, or `RULES`, or both
    families: tuple[Family, ...]
    # Patterns to find in the text, with no `|` outside a group. One that starts with a word costs next to nothing.
    signs: tuple[str, ...] = ()
    path_sign: str = ""  # a pattern to find in the path, which has a slash put before it
    reads_tests: bool = False
    has_hooks: bool = False  # some of its rules are `Hooks`, which the linker applies to every file of the family


PYTHON, SCRIPT, GO = (Family.PYTHON,), (Family.TYPESCRIPT,), (Family.GO,)
JVM, CSHARP = (Family.JAVA, Family.KOTLIN), (Family.CSHARP,)
PHP, RUBY, RUST = (Family.PHP,), (Family.RUBY,), (Family.RUST,)

"""One file's scan, as plain data."""

from enum import IntEnum
from typing import NamedTuple

import msgspec
from msgspec import Struct

from graphkeep.languages.dependencies import Packages
from graphkeep.languages.scan.prints import FunctionPrint

ENTRY, IGNORE = "entry", "ignore"

# Ends a use that names a module without handing it on.
ONLY_NAMED = "!"


class Import(Struct, array_like=True, gc=False):
    specifier: str
    line: int
    column: int
    deferred: bool = False  # it does not run when the file is loaded
    type_only: bool = False
    names: list[str] = []


class Mentions(Struct, array_like=True, gc=False):
    """What a file says of other files. The linker finds those."""

    imports: list[Import] = []
    uses: list[tuple[str, str]] = []  # a specifier and the dotted members that are read from it
    text_uses: list[tuple[str, str]] = []  # the same, of text that was not parsed
    pointers: list[str] = []  # strings that may be the path or dotted name of some code
    patterns: list[str] = []  # globs of the files that are loaded by a computed name


class Mark(Struct, array_like=True, gc=False):
    """A `graphkeep:entry` or `graphkeep:ignore` comment, and what it stands before."""

    kind: str
    rule: str
    reason: str
    line: int
    symbol: str = ""
    import_line: int = 0
    specifier: str = ""  # of that import


class Scope(IntEnum):
    """Where a word must stand to use a declaration of that name."""

    FILE = 0
    MODULE = 1  # in its own module, or in a file that imports it
    PROJECT = 2  # in any source or other text


class Declaration(Struct, array_like=True, gc=False):
    """A symbol that is dead unless something uses it."""

    name: str  # qualified
    scope: Scope
    is_private: bool = False  # it is no part of a library's API
    is_export: bool = False  # a function or type at the top of a module, which others import by this name
    is_used_here: bool = False  # its file may look it up by a computed name
    is_registered: bool = False  # a decorator, a directive or the language hands it to someone
    is_default: bool = False  # importers choose its name
    looks_up_members: bool = False  # a type that reads its own members by computed names
    is_minor: bool = False  # it is hardly worth deleting, as one constant of a table is
    bases: list[str] = []  # the last name of each
    decorators: list[str] = []  # the same
    aliases: list[str] = []  # other words that use it, as `total` does a getter `getTotal`
    shape: int = 0  # a digest of its tokens that a change of names keeps
    words: bytes = b""  # those of its code, as `scan/words.py` packs them


class Scan(Struct, array_like=True, gc=False):
    functions: list[FunctionPrint] = []
    marks: list[Mark] = []
    is_generated: bool = False  # by its header
    variant: str = ""
    credit: int = 0  # a digest of the holder of its copyright, if its header names one

    # The rest tells what is alive. A language's scanner fills it, or the reading of a text.
    declarations: list[Declaration] = []
    names: str = ""  # the words in strings that may name a symbol, with spaces between
    words: bytes = b""  # all that it spells outside those declarations, packed
    test_words: bytes = b""  # those of the tests among its code
    file_names: str = ""  # the strings that may name a template or a script, as `scan/file_names.py` gives them
    computed_names: list[str] = []  # of what it may look up, each with one `*`, as in `handle_*`
    signs: list[str] = []  # what else its scanner tells its language's `entry_points.py`
    registries: list[str] = []  # classes that know their subclasses
    libraries: list[str] = []  # those that it imports and that find code by its place
    lists_names: bool = False  # it says which of its names are public
    offers_names: bool = False  # it has public names, its own or imported ones
    has_code: bool = False
    is_program: bool = False  # it says that it is run
    is_script: bool = False  # loading it does something
    searches_packages: bool = False  # it imports the modules of some package that it is given
    is_opaque: bool = False  # its uses are known only as words

    packages: Packages | None = None  # what it says of other people's packages

    @property
    def all_words(self) -> bytes:
        """With those of its declarations."""
        return b"".join([self.words, *(declaration.words for declaration in self.declarations)])


class Scanned(NamedTuple):
    scan: Scan
    mentions: Mentions


encode_scanned = msgspec.msgpack.Encoder().encode
decode_scan = msgspec.msgpack.Decoder(Scan).decode
decode_mentions = msgspec.msgpack.Decoder(Mentions).decode
decode_scanned = msgspec.msgpack.Decoder(Scanned).decode

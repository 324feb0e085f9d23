"""One file's scan, as plain data."""

from typing import NamedTuple

import msgspec
from msgspec import Struct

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


class Export(Struct, array_like=True, gc=False):
    """A function or type at the top of a file that other files could use."""

    name: str
    shape: int  # a digest of its tokens that a change of names keeps
    is_used_here: bool = False
    is_registered: bool = False  # a decorator or directive hands it to someone
    is_default: bool = False  # importers choose its name
    bases: list[str] = []


class Scan(Struct, array_like=True, gc=False):
    functions: list[FunctionPrint] = []
    marks: list[Mark] = []
    is_generated: bool = False  # by its header
    variant: str = ""

    # The rest tells what is alive. A language's scanner fills it, or the reading of a text.
    exports: list[Export] = []
    names: str = ""  # the words in strings that may name a symbol, with spaces between
    words: str = ""  # names that may mean a symbol of another file with no import to show it
    registries: list[str] = []  # classes that know their subclasses
    libraries: list[str] = []  # those that it imports and that find code by its place
    lists_names: bool = False  # it says which of its names are public
    offers_names: bool = False  # it has public names, its own or imported ones
    has_code: bool = False
    is_program: bool = False  # it says that it is run
    is_script: bool = False  # loading it does something
    searches_packages: bool = False  # it imports the modules of some package that it is given
    is_opaque: bool = False  # its uses are known only as words


class Scanned(NamedTuple):
    scan: Scan
    mentions: Mentions


encode_scanned = msgspec.msgpack.Encoder().encode
decode_scan = msgspec.msgpack.Decoder(Scan).decode
decode_mentions = msgspec.msgpack.Decoder(Mentions).decode
decode_scanned = msgspec.msgpack.Decoder(Scanned).decode

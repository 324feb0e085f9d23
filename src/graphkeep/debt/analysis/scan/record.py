"""One file's scan, as plain data."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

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


class Function(Struct, array_like=True, gc=False):
    """One that is long enough to count as a copy."""

    name: str
    line: int
    end_line: int
    tokens: int
    fingerprints: bytes  # 32-bit numbers
    body: bytes  # a byte for each token
    is_async: bool
    wording: int  # a digest of its body, unmasked
    table: int  # a digest of its labels and literals if it only lists values, else 0


class Mark(Struct, array_like=True, gc=False):
    """A `graphkeep:entry` or `graphkeep:ignore` comment, and what it stands before."""

    kind: str
    rule: str
    reason: str
    line: int
    symbol: str = ""
    import_line: int = 0


class Export(Struct, array_like=True, gc=False):
    """A function or type at the top of a file that other files could use."""

    name: str
    shape: int  # a digest of its tokens that a change of names keeps
    is_used_here: bool = False
    is_registered: bool = False  # a decorator or directive hands it to someone
    is_default: bool = False  # importers choose its name
    bases: list[str] = []


class Scan(Struct, array_like=True, gc=False):
    imports: list[Import] = []
    functions: list[Function] = []
    marks: list[Mark] = []
    is_generated: bool = False
    variant: str = ""
    test_lines: list[tuple[int, int]] = []

    # The rest tells what is alive. It is filled for the languages whose entry points are known, and for other text.
    exports: list[Export] = []
    offers: dict[str, list[tuple[str, str]]] = {}  # each importable name: a specifier, empty for here, and a name
    wildcards: list[str] = []  # specifiers whose names are passed on
    uses: list[tuple[str, str]] = []  # a specifier and the dotted members that are read from it
    pointers: list[str] = []  # strings that may be the path or dotted name of some code
    patterns: list[str] = []  # globs of the files that are loaded by a computed name
    names: str = ""  # the words in strings that may name a symbol, with spaces between
    words: str = ""  # names that may mean a symbol of another file with no import to show it
    registries: list[str] = []  # classes that know their heirs
    lists_names: bool = False  # it says which of its names are public
    has_code: bool = False
    is_program: bool = False  # it says that it is run
    is_script: bool = False  # loading it does something
    is_reflective: bool = False  # it looks its own names up at run time
    searches_packages: bool = False  # it imports the modules of some package that it is given
    is_opaque: bool = False  # its uses are known only as words


def grams_of(body: bytes) -> Iterator[tuple[int, ...]]:
    return zip(body, body[1:], body[2:], body[3:], strict=False)


encode_scan = msgspec.msgpack.Encoder().encode
decode_scan = msgspec.msgpack.Decoder(Scan).decode

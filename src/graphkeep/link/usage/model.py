"""One file's usage, as plain data. A module is a file, or a folder that can be imported."""

import msgspec
from msgspec import Struct

from graphkeep.core.ids import SymbolId


class LinkedImport(Struct, array_like=True, gc=False):
    line: int
    target: str  # a module, or else the specifier of something outside the project
    deferred: bool
    type_only: bool
    names: list[str] = []  # those that are taken from outside


class Usage(Struct, array_like=True, gc=False):
    imports: list[LinkedImport] = []
    outside: list[LinkedImport] = []
    brings: list[str] = []  # the modules that are alive if this file is
    symbols: list[SymbolId] = []  # of other files, or of this one if a string names them
    modules: list[str] = []  # those that it uses as a whole
    loads: list[str] = []  # the files that it finds by name, so that no import shows what is read from them
    packages: list[str] = []  # the folders that it hands to someone who could load what is in them
    # What is used of other files once this one is used as a whole.
    passed_symbols: list[SymbolId] = []
    passed_modules: list[str] = []


encode_usage = msgspec.msgpack.Encoder().encode
decode_usage = msgspec.msgpack.Decoder(Usage).decode

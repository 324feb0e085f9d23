"""A string as one file knows it: literal pieces, and pieces that the linker or a function's caller may know."""

import re
from typing import TypeAlias

from msgspec import Struct

# What an `Applied` does with its subject.
CALL, PERCENT_FORMAT, BRACE_FORMAT, REPLACE, JOIN_URL = range(5)

ANY_ARGUMENTS = "*"  # the key of arguments that are spread, so that any may be given

# How a parameter is spelled in a string until a call fills it: its keys, and its default.
PARAMETER = re.compile("\x0e([^\x0e\x0f=]*)(?:=([^\x0e\x0f]*))?\x0f")


class _Piece(Struct, array_like=True, frozen=True, tag=True):
    pass


class Constant(_Piece, frozen=True):
    """A string in another place, or what a function there returns."""

    node: int
    default: "str | Constant"  # stands in if the node names no known string


class Parameter(_Piece, frozen=True):
    """Of the function that the string is in. With no keys it stands for None, which is never given."""

    keys: tuple[str, ...] = ()  # its position and its name, each followed by the entry that is read: `1.method`
    default: str | None = None

    def __str__(self) -> str:
        default = "" if self.default is None else f"={self.default}"
        return f"\x0e{' '.join(self.keys)}{default}\x0f"

    def entry(self, name: str, default: str | None = None) -> "Parameter":
        return Parameter(tuple(f"{key}.{name}" for key in self.keys), default)


class OneOf(_Piece, frozen=True):
    options: "tuple[Parts, ...]"


class Applied(_Piece, frozen=True):
    """A function's result with its arguments filled in, or that of one of the language's own operations."""

    how: int
    subject: "Parts"
    arguments: "Arguments"


Part: TypeAlias = str | Constant | Parameter | OneOf | Applied
Parts: TypeAlias = tuple[Part, ...]
Arguments: TypeAlias = tuple[tuple[str, Parts], ...]  # by the keys of `Parameter`


class Text(Struct, array_like=True, frozen=True):
    parts: Parts
    style: str = ""  # how parameters are spelled in it; see `patterns`

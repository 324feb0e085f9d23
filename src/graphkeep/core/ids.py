"""A symbol's id: `path::Owner.name`, or the path alone for a file. No other module takes one apart."""

from typing import NewType

# A string at run time, so that the store's rows and the workers' messages need no conversion.
SymbolId = NewType("SymbolId", str)

SEPARATOR = "::"
NO_SYMBOL = SymbolId("")
# Stands between a name and a number in the id of a namesake from another scope.
NAMESAKE_MARK = "~"


def symbol_id(path: str, qualified_name: str = "") -> SymbolId:
    """The file itself has the empty name."""
    return SymbolId(f"{path}::{qualified_name}" if qualified_name else path)


def split_id(symbol: SymbolId) -> tuple[str, str]:
    """The path and the qualified name."""
    path, _, qualified_name = symbol.partition(SEPARATOR)
    return path, qualified_name


def path_of(symbol: SymbolId) -> str:
    return symbol.partition(SEPARATOR)[0]


def qualified_name_of(symbol: SymbolId) -> str:
    return symbol.partition(SEPARATOR)[2]


def last_name_of(symbol: SymbolId) -> str:
    return qualified_name_of(symbol).rpartition(".")[2]


def is_file_id(symbol: SymbolId) -> bool:
    return SEPARATOR not in symbol


def parent_of(symbol: SymbolId) -> SymbolId:
    """The symbol around it, which at the top is the file."""
    path, qualified_name = split_id(symbol)
    return symbol_id(path, qualified_name.rpartition(".")[0])


def is_within(symbol: SymbolId, outer: SymbolId) -> bool:
    """It is that symbol or file, or is declared inside it."""
    return symbol == outer or symbol.startswith(outer + (SEPARATOR if is_file_id(outer) else "."))


def plain_name(qualified_name: str) -> str:
    """The last name as the source spells it."""
    name = qualified_name.rpartition(".")[2]
    if NAMESAKE_MARK not in name:
        return name
    head, _, number = name.rpartition(NAMESAKE_MARK)
    return head if head and number.isdecimal() else name

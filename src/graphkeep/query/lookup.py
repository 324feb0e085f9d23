"""From what a person types to the symbols that they mean."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.files import real_path
from graphkeep.core.ids import (
    NO_SYMBOL,
    SymbolId,
    is_file_id,
    parent_of,
    plain_name,
    qualified_name_of,
    split_id,
    symbol_id,
)
from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.store.graph import Graph

PATH_AND_LINE = re.compile(r"(.+?):(\d{1,9})(?:[:-]\d+)?")
SEPARATOR = re.compile(r"::?|->|\\|(?<=\w)#")
# Operators and statements call a method of such a name without spelling it.
SPECIAL_METHOD = re.compile(r"__\w+__|@@\w+")
NEAR_NAMES = 5
MAX_NAME_CHARS = 2000
MAX_LISTED = 40


def find(graph: Graph, text: str, folder: Path) -> list[list[Symbol]]:
    """The declarations of each symbol that fits, production code first. A relative path may start at `folder`."""
    require_name(text)
    found = symbols_meant(graph, text, folder)
    if not found:
        raise NotFoundError(_not_found(graph, text.strip().removesuffix("()"), folder))
    return found


def require_name(text: str) -> None:
    if len(text) > MAX_NAME_CHARS:
        raise GraphkeepError(f"A symbol's name may have {MAX_NAME_CHARS:,} characters. For a question, use `ask`.")


def symbols_meant(graph: Graph, text: str, folder: Path) -> list[list[Symbol]]:
    """The same, or nothing. A document's part is meant only by its id or its place."""
    text = text.strip().removesuffix("()")
    found = _by_place(graph, text, folder) or _by_name(graph, text) or _files(graph, text, folder)
    fields = {symbol.id for symbol in found if symbol.kind is SymbolKind.FIELD}
    ordered = sorted(found, key=lambda s: (_is_in_test_file(graph, s), s.local, s.id in fields, s.id, s.line))
    return [list(parts) for _, parts in groupby(ordered, lambda symbol: symbol.id)]


def _is_in_test_file(graph: Graph, symbol: Symbol) -> bool:
    file = graph.file_at(symbol.path)
    return file is not None and file.is_test


def find_folder(graph: Graph, text: str, start: Path) -> str:
    """With its final slash, or empty for the root."""
    for base in (start, graph.root):
        place = real_path(base / text.replace("\\", "/"))
        if place.is_relative_to(graph.root):
            folder = "".join(f"{part}/" for part in place.relative_to(graph.root).parts)
            if any(file.language and file.path.startswith(folder) for file in graph.files.values()):
                return folder
    raise NotFoundError(f"No folder {text!r} with indexed code.")


def merged(parts: list[Symbol]) -> Symbol:
    """One symbol that spans all the declarations of an id."""
    return parts[0]._replace(line=min(part.line for part in parts), end_line=max(part.end_line for part in parts))


def by_id(graph: Graph, symbol: SymbolId) -> Symbol | None:
    return next(iter(graph.symbols_with_id(symbol)), None)


def member_id(owner: str, name: str) -> SymbolId:
    return SymbolId(f"{owner}.{name}")


def owner_name(member: Symbol) -> str:
    return plain_name(member.qualified_name.rpartition(".")[0])


def enclosing(symbol: SymbolId) -> SymbolId:
    """The symbol that its id names as its owner. One at the top of a file has none."""
    return parent_of(symbol) if "." in qualified_name_of(symbol) else NO_SYMBOL


def owner_of(symbol: SymbolId, exists: Callable[[SymbolId], bool]) -> SymbolId:
    """The nearest symbol around it in its own file, or else the file."""
    owner = parent_of(symbol)
    while not is_file_id(owner) and not exists(owner):
        owner = parent_of(owner)
    return owner


def reach(starts: Iterable[SymbolId], step: Callable[[SymbolId], list[SymbolId]]) -> list[SymbolId]:
    """The given ids and all that repeated steps lead to, nearest first."""
    found = list(starts)
    seen = set(found)
    for current in found:
        fresh = [further for further in step(current) if further not in seen]
        seen.update(fresh)
        found += fresh
    return found


def _paths(graph: Graph, text: str, folder: Path) -> list[str]:
    text = text.replace("\\", "/")
    for base in (folder, graph.root):
        place = real_path(base / text)
        if place.is_relative_to(graph.root):
            path = place.relative_to(graph.root).as_posix()
            if path in graph.paths_ending_in(path):
                return [path]
    return graph.paths_ending_in(text)


def _by_place(graph: Graph, text: str, folder: Path) -> list[Symbol]:
    if not is_file_id(SymbolId(text)):
        return _by_id_ending(graph, SymbolId(text), folder)
    if match := PATH_AND_LINE.fullmatch(text):
        around = [innermost(graph.symbols_in(found), int(match[2])) for found in _paths(graph, match[1], folder)]
        return [part for symbol in around if symbol for part in graph.symbols_with_id(symbol.id)]
    return _files(graph, text, folder) if "." in text else []


def _files(graph: Graph, text: str, folder: Path) -> list[Symbol]:
    return [symbol for found in _paths(graph, text, folder) for symbol in graph.symbols_with_id(symbol_id(found))]


def names_a_file(graph: Graph, text: str, folder: Path) -> bool:
    """One that is not indexed, or any before a line or a symbol."""
    path = text.partition(":")[0]
    is_skipped = any(file.skipped and f"/{file.path}".endswith(f"/{path}") for file in graph.files.values())
    return is_skipped or (path != text and "." in path and bool(_paths(graph, path, folder)))


def _by_id_ending(graph: Graph, ending: SymbolId, folder: Path) -> list[Symbol]:
    path, name = split_id(ending)
    symbols = [symbol for found in _paths(graph, path, folder) for symbol in graph.symbols_in(found)]
    exact = [symbol for symbol in symbols if symbol.qualified_name == name]
    return exact or [symbol for symbol in symbols if symbol.qualified_name.endswith("." + name)]


def innermost(symbols: list[Symbol], line: int) -> Symbol | None:
    """A field yields to the method that assigns it, and to a type that starts on its line."""
    around = [symbol for symbol in symbols if symbol.first_line <= line <= symbol.end_line]
    others = [symbol for symbol in around if symbol.kind is not SymbolKind.FIELD]
    if others[1:] and (others[-1].kind in CALLABLE_KINDS or others[-1].line == line):
        return others[-1]
    return around[-1] if around else None


def _by_name(graph: Graph, text: str) -> list[Symbol]:
    # A shell function may have any of the separators in its own name.
    if SEPARATOR.search(text) and (whole := [s for s in _in_code(graph, text) if s.qualified_name == text]):
        return whole
    dotted = SEPARATOR.sub(".", text.lstrip("\\:"))
    owner, _, name = dotted.rpartition(".")
    named = [symbol for symbol in _in_code(graph, name) if symbol.name == name and symbol.kind != SymbolKind.FILE]
    own = [symbol for symbol in named if f".{symbol.qualified_name}".endswith(f".{dotted}")]
    return own or [symbol for symbol in named if _is_under(symbol, dotted)] or _inherited(graph, owner, name)


def _in_code(graph: Graph, name: str) -> list[Symbol]:
    return [symbol for symbol in graph.symbols_named(name) if symbol.kind not in PART_KINDS]


def _is_under(symbol: Symbol, dotted: str) -> bool:
    """Whether a name such as `shop.cart.total` spells the symbol after its module or its folder."""
    places = (symbol.path.rpartition(".")[0], f"/{symbol.path}".rpartition("/")[0])
    # A namespace is often its folder's name in another case.
    spellings = (f".{place.replace('/', '.')}.{symbol.qualified_name}".replace("_", "").lower() for place in places)
    return any(spelling.endswith(f".{dotted}".replace("_", "").lower()) for spelling in spellings)


def _inherited(graph: Graph, owner: str, name: str) -> list[Symbol]:
    types = [symbol.id for symbol in _by_name(graph, owner)] if owner else []
    declared = (graph.symbols_with_id(member_id(current, name)) for current in reach(types, graph.above))
    return next(filter(None, declared), [])


def _not_found(graph: Graph, text: str, folder: Path) -> str:
    paths = _paths(graph, text.partition(":")[0], folder)
    for file in graph.files.values():
        if file.skipped and file.path in paths:
            return f"{file.path} is not indexed: {file.skipped}."
    is_file = (
        not paths
        and is_file_id(SymbolId(text))
        and ("/" in text or any(f.path.endswith(Path(text).suffix or "\0") for f in graph.files.values()))
    )
    near = near_names(graph, text.rpartition("/")[2] if is_file else re.split(r"[.:]", text)[-1])
    suggestions = "".join(f"\n  {symbol}" for symbol in near)
    return f"No symbol or file {text!r}." + (f" Near names:{suggestions}" if near else ' Try: graphkeep ask "..."')


def near_names(graph: Graph, name: str) -> list[SymbolId]:
    from difflib import get_close_matches

    def order(symbol: Symbol) -> tuple[bool, bool]:
        return symbol.kind in PART_KINDS, _is_in_test_file(graph, symbol)

    names = [name, *get_close_matches(name, graph.names(), NEAR_NAMES)]
    near = dict.fromkeys(s.id for close in names for s in sorted(graph.symbols_named(close), key=order)[:3])
    return list(near)[:NEAR_NAMES]

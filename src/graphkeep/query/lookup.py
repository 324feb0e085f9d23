"""From what a person types to the symbols that they mean."""

import re
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

from graphkeep.core.errors import GraphkeepError, NotFoundError
from graphkeep.core.files import real_path
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import count
from graphkeep.query.text import heading
from graphkeep.store.graph import Graph
from graphkeep.workspace.sources import is_test

PATH_AND_LINE = re.compile(r"(.+?):(\d{1,9})(?:[:-]\d+)?")
SEPARATOR = re.compile(r"::?|->|\\|(?<=\w)#")
NEAR_NAMES = 5
MAX_NAME_CHARS = 2000
# Text for more namesakes than this would bury the one that was meant.
MAX_ANSWERED = 8
MAX_LISTED = 40


def find(graph: Graph, text: str, folder: Path) -> list[list[Symbol]]:
    """The declarations of each symbol that fits, production code first. A relative path may start at `folder`."""
    if len(text) > MAX_NAME_CHARS:
        raise GraphkeepError(f"A symbol's name may have {MAX_NAME_CHARS:,} characters. For a question, use `ask`.")
    found = symbols_meant(graph, text, folder)
    if not found:
        raise NotFoundError(_not_found(graph, text.strip().removesuffix("()"), folder))
    return found


def symbols_meant(graph: Graph, text: str, folder: Path) -> list[list[Symbol]]:
    """The same, or nothing."""
    text = text.strip().removesuffix("()")
    found = _by_place(graph, text, folder) or _by_name(graph, text)
    ordered = sorted(found, key=lambda symbol: (is_test(symbol.path), symbol.local, symbol.id, symbol.line))
    return [list(parts) for _, parts in groupby(ordered, lambda symbol: symbol.id)]


def each_text(found: list[list[Symbol]], as_text: Callable[[list[Symbol]], str], most: int = MAX_ANSWERED) -> str:
    texts: list[str] = []
    said_for: dict[str, Symbol] = {}
    for parts in found[:most]:
        text = as_text(parts)
        head, _, body = text.partition("\n")
        # The overrides of one method share its callers.
        first = said_for.setdefault(body, parts[0])
        is_repeat = first is not parts[0] and "\n" in body
        texts.append(f"{head}\nThe same as for {first.qualified_name} above." if is_repeat else text)
    if rest := found[most:]:
        listed = [f"  {heading(parts[0])}" for parts in rest[:MAX_LISTED]] + ["  …"] * (len(rest) > MAX_LISTED)
        texts.append("\n".join([f"{count(len(rest), 'more symbol')} by this name; ask for one as path:line:", *listed]))
    return "\n\n".join(texts)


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


def by_id(graph: Graph, symbol: str) -> Symbol | None:
    return next(iter(graph.symbols_with_id(symbol)), None)


def reach(starts: Iterable[str], step: Callable[[str], list[str]]) -> list[str]:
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
    path, separator, name = text.partition("::")
    if separator:
        symbols = [symbol for found in _paths(graph, path, folder) for symbol in graph.symbols_in(found)]
        exact = [symbol for symbol in symbols if symbol.qualified_name == name]
        return exact or [symbol for symbol in symbols if symbol.qualified_name.endswith("." + name)]
    if match := PATH_AND_LINE.fullmatch(text):
        around = [_innermost(graph, found, int(match[2])) for found in _paths(graph, match[1], folder)]
        return [part for symbol in around if symbol for part in graph.symbols_with_id(symbol.id)]
    return (
        [symbol for found in _paths(graph, text, folder) for symbol in graph.symbols_with_id(found)]
        if "." in text
        else []
    )


def _innermost(graph: Graph, path: str, line: int) -> Symbol | None:
    around = [symbol for symbol in graph.symbols_in(path) if symbol.first_line <= line <= symbol.end_line]
    return around[-1] if around else None


def _by_name(graph: Graph, text: str) -> list[Symbol]:
    # A shell function may have any of the separators in its own name.
    if SEPARATOR.search(text) and (whole := [s for s in graph.symbols_named(text) if s.qualified_name == text]):
        return whole
    dotted = SEPARATOR.sub(".", text.lstrip("\\:"))
    owner, _, name = dotted.rpartition(".")
    named = [symbol for symbol in graph.symbols_named(name) if symbol.name == name and symbol.kind != SymbolKind.FILE]
    own = [symbol for symbol in named if f".{symbol.qualified_name}".endswith(f".{dotted}")]
    return own or [symbol for symbol in named if _is_under(symbol, dotted)] or _inherited(graph, owner, name)


def _is_under(symbol: Symbol, dotted: str) -> bool:
    """Whether a name such as `shop.cart.total` spells the symbol after its module or its folder."""
    places = (symbol.path.rpartition(".")[0], f"/{symbol.path}".rpartition("/")[0])
    # A namespace is often its folder's name in another case.
    spellings = (f".{place.replace('/', '.')}.{symbol.qualified_name}".replace("_", "").lower() for place in places)
    return any(spelling.endswith(f".{dotted}".replace("_", "").lower()) for spelling in spellings)


def _inherited(graph: Graph, owner: str, name: str) -> list[Symbol]:
    types = [symbol.id for symbol in _by_name(graph, owner)] if owner else []
    declared = (graph.symbols_with_id(f"{current}.{name}") for current in reach(types, graph.above))
    return next(filter(None, declared), [])


def _not_found(graph: Graph, text: str, folder: Path) -> str:
    from difflib import get_close_matches

    paths = _paths(graph, text.partition(":")[0], folder)
    for file in graph.files.values():
        if file.skipped and file.path in paths:
            return f"{file.path} is not indexed: {file.skipped}."
    is_file = (
        not paths
        and "::" not in text
        and ("/" in text or any(f.path.endswith(Path(text).suffix or "\0") for f in graph.files.values()))
    )
    name = text.rpartition("/")[2] if is_file else re.split(r"[.:]", text)[-1]
    names = [name, *get_close_matches(name, graph.names(), NEAR_NAMES)]
    near = dict.fromkeys(
        s.id for close in names for s in sorted(graph.symbols_named(close), key=lambda s: is_test(s.path))[:3]
    )
    suggestions = "".join(f"\n  {symbol}" for symbol in list(near)[:NEAR_NAMES])
    return f"No symbol or file {text!r}." + (f" Near names:{suggestions}" if near else ' Try: graphkeep ask "..."')

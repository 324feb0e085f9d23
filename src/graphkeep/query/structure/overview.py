"""A map of the repository: its languages, its main folders, and what most of it leans on."""

from collections import Counter, defaultdict
from itertools import islice
from typing import NamedTuple

from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import by_id
from graphkeep.query.names.templates import is_template
from graphkeep.store.graph import File, Graph
from graphkeep.worktree.sources import is_test

# What a part's line and a hub's usually take, and the parts' share of the budget.
PART_CHARS = 110
PARTS_SHARE = 0.65
# A folder whose own files hold more than this share of the code is shown file by file.
FLAT_SHARE = 0.5
FLAT_FILES = 8
HUBS_PER_PART = 4
HUBS_SAMPLED_PER_PART = 30


class Part(NamedTuple):
    path: str  # a folder with its final slash, or a file
    files: int
    symbols: int
    hubs: tuple[str, ...]
    uses: tuple[str, ...]  # the other parts, most imported first


class Overview(NamedTuple):
    files: dict[str, int]  # by language
    tests: int
    parts: list[Part]  # largest first
    hubs: list[tuple[Symbol, int]]  # with the number of files that use each


def overview(graph: Graph, budget: int, folder: str = "") -> Overview:
    """The larger the budget, the finer the parts."""
    wanted = max(int(budget * PARTS_SHARE / PART_CHARS), 2)
    files, hubs = _indexed(graph, folder), _hubs(graph, HUBS_SAMPLED_PER_PART * wanted, folder)
    return Overview(
        dict(Counter(file.language for file in files).most_common()),
        sum(file.is_test for file in files),
        _described(graph, main_parts(graph, wanted, folder), [symbol for symbol, _ in hubs]),
        [(symbol, users) for symbol, users in hubs[:wanted] if users > 1],
    )


def _hubs(graph: Graph, sampled: int, folder: str) -> list[tuple[Symbol, int]]:
    used = ((symbol, users) for key, users in graph.structure.most_used(folder) if (symbol := by_id(graph, key)))
    # Fields are many, and each says less than its type.
    declared = ((symbol, users) for symbol, users in used if symbol.kind not in PART_KINDS | {SymbolKind.FIELD})
    return [
        (symbol, users)
        for symbol, users in islice(declared, sampled)
        if (symbol.kind is not SymbolKind.FILE or _is_component(graph, symbol.path))
        and not (symbol.local or symbol.name.startswith("_") or symbol.in_test or is_test(symbol.path))
        # A script's settings say little about it.
        and (users > 1 or symbol.kind != SymbolKind.VARIABLE)
    ]


def _is_component(graph: Graph, path: str) -> bool:
    file = graph.file_at(path)
    return file is not None and not is_template(file)


def hub_name(symbol: Symbol) -> str:
    """A component is its file."""
    return symbol.qualified_name or symbol.name.partition(".")[0]


def _described(graph: Graph, parts: dict[str, list[File]], hubs: list[Symbol]) -> list[Part]:
    part_of = {file.path: part for part, members in parts.items() for file in members}
    names, uses = defaultdict(list), defaultdict(list)
    for symbol in hubs:
        names[part_of.get(symbol.path)].append(hub_name(symbol))
    for (user, used), _ in part_uses(graph, parts).most_common():
        uses[user].append(used or "./")
    leading = {part: tuple(dict.fromkeys(names[part]))[:HUBS_PER_PART] for part in parts}
    return [
        Part(part or "./", len(members), _size(members), leading[part], tuple(uses[part]))
        for part, members in parts.items()
    ]


def main_parts(graph: Graph, wanted: int, folder: str = "") -> dict[str, list[File]]:
    """The production code's folders, largest first. One is split while it outweighs several usual parts."""
    files = _indexed(graph, folder)
    files = [file for file in files if not file.is_test] or files
    parts = _split(files, folder, 4 * _size(files) / wanted)
    largest = max(parts, key=lambda part: _size(parts[part]), default="")
    if parts and _size(parts[largest]) > FLAT_SHARE * _size(files) and FLAT_FILES <= len(parts[largest]) <= 2 * wanted:
        parts |= {file.path: [file] for file in parts.pop(largest)}
    return dict(sorted(parts.items(), key=lambda part: (-_size(part[1]), part[0])))


def part_uses(graph: Graph, parts: dict[str, list[File]]) -> Counter[tuple[str, str]]:
    """How many imports lead from each part to each other one."""
    part_of = {file.path: part for part, members in parts.items() for file in members}
    # Some languages import a folder.
    part_of = {path.rpartition("/")[0] or ".": part for path, part in part_of.items() if part != path} | part_of
    ends = ((part_of.get(importer), part_of.get(imported)) for importer, imported in graph.production_imports())
    return Counter((user, used) for user, used in ends if user is not None and used is not None and user != used)


def _indexed(graph: Graph, folder: str) -> list[File]:
    return [
        file for file in graph.files.values() if file.language and not file.skipped and file.path.startswith(folder)
    ]


def _size(files: list[File]) -> int:
    return sum(file.symbol_count for file in files)


def by_child(files: list[File], folder: str, *, joins_files: bool = False) -> dict[str, list[File]]:
    """By the folder or file right below. With `joins_files`, such files stay together under the folder itself."""
    children = defaultdict(list)
    for file in files:
        name, slash, _ = file.path[len(folder) :].partition("/")
        children[folder if joins_files and not slash else folder + name + slash].append(file)
    return children


def _split(files: list[File], folder: str, largest: float) -> dict[str, list[File]]:
    children = by_child(files, folder, joins_files=True)
    parts: dict[str, list[File]] = {}
    for child, members in children.items():
        is_whole = child == folder or (_size(members) <= largest and len(children) > 1)
        parts |= {child: members} if is_whole else _split(members, child, largest)
    return parts

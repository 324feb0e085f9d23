"""A map of the repository: its languages, its main folders, and what most of it leans on."""

from collections import Counter, defaultdict
from typing import NamedTuple

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.text import clipped, count
from graphkeep.query.lookup import by_id
from graphkeep.store.graph import File, Graph
from graphkeep.workspace.sources import is_test

# What a part's line and a hub's usually take, and the parts' share of the budget.
PART_CHARS = 110
PARTS_SHARE = 0.65
# A folder whose own files hold more than this share of the code is shown file by file.
FLAT_SHARE = 0.5
FLAT_FILES = 8
HUBS_PER_PART = 4
# What notes and subsystems may take of the budget.
ANNOTATION_SHARE = 0.45
USES_PER_PART = 3
HUBS_SAMPLED_PER_PART = 30


class Part(NamedTuple):
    path: str  # a folder with its final slash, or a file
    files: int
    symbols: int
    hubs: list[str]
    uses: list[str]  # the other parts, most imported first


class Overview(NamedTuple):
    files: dict[str, int]  # by language
    tests: int
    parts: list[Part]  # largest first
    hubs: list[tuple[Symbol, int]]  # with the number of files that use each


def overview(graph: Graph, budget: int, folder: str = "") -> Overview:
    """The larger the budget, the finer the parts."""
    wanted = max(int(budget * PARTS_SHARE / PART_CHARS), 2)
    files, parts = _indexed(graph, folder), main_parts(graph, wanted, folder)
    part_of = {file.path: part for part, members in parts.items() for file in members}
    hubs = [
        (symbol, users)
        for key, users in graph.most_used(HUBS_SAMPLED_PER_PART * wanted, folder)
        if (symbol := by_id(graph, key))
        and not (symbol.local or symbol.name.startswith("_") or symbol.in_test or is_test(symbol.path))
        # A script's settings say little about it.
        and (users > 1 or symbol.kind != SymbolKind.VARIABLE)
    ]
    names, uses = defaultdict(list), defaultdict(list)
    for symbol, _ in hubs:
        names[part_of.get(symbol.path)].append(symbol.qualified_name)
    for (user, used), _ in part_uses(graph, parts).most_common():
        uses[user].append(used or "./")
    return Overview(
        dict(Counter(file.language for file in files).most_common()),
        sum(file.is_test for file in files),
        [
            Part(
                part or "./", len(members), _size(members), list(dict.fromkeys(names[part]))[:HUBS_PER_PART], uses[part]
            )
            for part, members in parts.items()
        ],
        [(symbol, users) for symbol, users in hubs[:wanted] if users > 1],
    )


def map_text(graph: Graph, budget: int, folder: str = "") -> str:
    told = ""
    if graph.annotations:
        from graphkeep.query.notes.annotations_text import map_lines

        lines = map_lines(graph, folder)
        rows = _fitting(lines, budget * ANNOTATION_SHARE)
        more = [f"  and {len(lines) - len(rows)} more: `map --budget` shows them"] * (0 < len(rows) < len(lines))
        told = "".join(f"\n{row}" for row in rows + more)
    return clipped(_overview_text(overview(graph, budget - len(told), folder), budget - len(told)) + told, budget)


def _overview_text(found: Overview, budget: int) -> str:
    if not found.files:
        return ""
    sizes = ", ".join(count(number, f"{language} file") for language, number in found.files.items())
    lines = [sizes + (f", of which {found.tests:,} are tests." if found.tests > 1 else ".")]
    lines.append("Main parts, with their most used symbols and the parts that they import most:")
    rows = _fitting(
        [_part_line(part) for part in found.parts],
        budget * (PARTS_SHARE if found.hubs else 1) - len("".join(lines)) - 40,
    )
    lines += sorted(rows)
    if len(found.parts) > len(rows):
        lines.append(f"  and {count(len(found.parts) - len(rows), 'smaller part')}")
    hubs = [f"  {symbol.qualified_name}  {symbol.path}:{symbol.line} ({users} files)" for symbol, users in found.hubs]
    rows = _fitting(["Used most widely:", *hubs], budget - len("\n".join(lines)))
    return clipped("\n".join(lines + (rows if len(rows) > 1 else [])), budget)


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


def _split(files: list[File], folder: str, largest: float) -> dict[str, list[File]]:
    children = defaultdict(list)
    for file in files:
        name, slash, _ = file.path[len(folder) :].partition("/")
        children[folder + name + slash if slash else folder].append(file)
    parts: dict[str, list[File]] = {}
    for child, members in children.items():
        is_whole = child == folder or (_size(members) <= largest and len(children) > 1)
        parts |= {child: members} if is_whole else _split(members, child, largest)
    return parts


def _part_line(part: Part) -> str:
    size = f" ({count(part.files, 'file')})" if part.path.endswith("/") else ""
    uses = f" -> {' '.join(part.uses[:USES_PER_PART])}" if part.uses else ""
    return f"  {part.path}{size}{': ' * bool(part.hubs)}{', '.join(part.hubs)}{uses}"


def _fitting(lines: list[str], room: float) -> list[str]:
    for index, line in enumerate(lines):
        room -= len(line) + 1
        if room < 0:
            return lines[:index]
    return lines

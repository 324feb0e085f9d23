"""A short map of the repository: its languages, its main folders, and what most of it leans on."""

from collections import Counter, defaultdict

from graphkeep.know.lookup import by_id
from graphkeep.know.text import count
from graphkeep.store.graph import File, Graph
from graphkeep.workspace.sources import is_test

MAX_PARTS = 14
MAX_HUBS = 10
HUBS_PER_PART = 4
SAMPLED_HUBS = 400
# A folder with more than this share of the code is shown as its subfolders.
SPLIT_SHARE = 0.3


def overview(graph: Graph) -> str:
    files = [file for file in graph.files.values() if file.language and not file.skipped]
    if not files:
        return ""
    by_language = Counter(file.language for file in files)
    tests = sum(file.is_test for file in files)
    sizes = ", ".join(count(number, f"{language} file") for language, number in by_language.most_common())
    lines = [
        sizes + (f", of which {tests:,} are tests." if tests > 1 else "."),
        "Main parts, with their most used symbols:",
    ]
    parts = _parts([file for file in files if not file.is_test] or files)
    part_of = {file.path: folder for folder, members in parts.items() for file in members}
    hubs = [
        (symbol, users)
        for key, users in graph.most_used(SAMPLED_HUBS)
        if (symbol := by_id(graph, key)) and not (symbol.local or symbol.name.startswith("_") or is_test(symbol.path))
    ]
    names = defaultdict(list)
    for symbol, _ in hubs:
        names[part_of.get(symbol.path)].append(symbol.qualified_name)
    largest = sorted(parts, key=lambda folder: (-_size(parts[folder]), folder))
    for folder in sorted(largest[:MAX_PARTS]):
        used = ", ".join(list(dict.fromkeys(names[folder]))[:HUBS_PER_PART])
        lines.append(f"  {folder or './'} ({count(len(parts[folder]), 'file')}){': ' * bool(used)}{used}")
    if len(largest) > MAX_PARTS:
        lines.append(f"  and {count(len(largest) - MAX_PARTS, 'smaller folder')}")
    shown = [(symbol, users) for symbol, users in hubs[:MAX_HUBS] if users > 1]
    if shown:
        lines.append("Used most widely:")
        lines += [f"  {symbol.qualified_name}  {symbol.path}:{symbol.line} ({users} files)" for symbol, users in shown]
    return "\n".join(lines)


def _size(files: list[File]) -> int:
    return sum(file.symbol_count for file in files)


def _parts(files: list[File], folder: str = "", whole: int = 0) -> dict[str, list[File]]:
    whole = whole or _size(files)
    children = defaultdict(list)
    for file in files:
        name, slash, _ = file.path[len(folder) :].partition("/")
        children[folder + name + slash if slash else folder].append(file)
    parts: dict[str, list[File]] = {}
    for child, members in children.items():
        is_large = child != folder and _size(members) > SPLIT_SHARE * whole
        parts |= _parts(members, child, whole) if is_large else {child: members}
    return parts

"""The imports by which files load each other, without those that are written to live in a ring."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, path_of, split_id, symbol_id
from graphkeep.core.kinds import Confidence, EdgeKind
from graphkeep.debt.analysis.cycles.graphs import Edge, on_cycles
from graphkeep.debt.analysis.cycles.running import running_imports
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import FILE, ImportLink
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages import facts as f
from graphkeep.languages.load_order import LoadOrder, load_order_of

LAST_LINE = 1 << 31


class Load(NamedTuple):
    link: ImportLink
    names: list[str]  # those that the importer takes
    is_direct: bool  # the imported file itself defines one of them


def loads_on_cycles(facts: Facts) -> dict[Edge, Load]:
    """Only files that lie on a cycle are looked at closely, and most projects have few."""
    project, links = facts.project, defaultdict(list)
    for link in facts.once(running_imports):
        if link.kind == FILE and load_order_of(project.family[link.path]):
            links[link.path, link.target].append(link)
    edges = on_cycles(links)
    files = {path: _File(project, path) for path in {source for source, _ in edges}}
    loads = {edge: load for edge in edges if (load := files[edge[0]].load(links[edge], files[edge[1]]))}
    edges = on_cycles(loads)
    edges -= {*_late({edge: loads[edge] for edge in edges}, files), *_recursive(edges, files)}
    return {edge: loads[edge] for edge in sorted(on_cycles(edges))}


class _File:
    """What one file defines, what it imports in so many words, and what it uses."""

    def __init__(self, project: Codebase, path: str) -> None:
        self._path, self._imports = path, project.usage[path].imports
        self.order = load_order_of(project.family[path]) or LoadOrder()
        self._listed = _listed_names(project, path)
        scan, symbols = project.scans[path], project.graph.symbols_in(path)[1:]
        # Such a file is imported for what loading it does.
        self.registers = scan.is_script or any(item.is_registered for item in scan.declarations if item.is_export)
        self.lines = {symbol.id: symbol.line for symbol in reversed(symbols)}
        lasting = {symbol.qualified_name for symbol in symbols if symbol.kind not in self.order.erased_kinds}
        self.erased = {symbol.qualified_name for symbol in symbols} - lasting
        # By the file that has it, each top-level symbol that is used here, with its users here.
        self.uses: dict[str, dict[SymbolId, set[SymbolId]]] = defaultdict(lambda: defaultdict(set))
        self.called: set[SymbolId] = set()
        for edge in project.graph.edges_in(path, 0, LAST_LINE):
            if edge.kind not in (EdgeKind.IMPORTS, EdgeKind.BINDS) and edge.confidence == Confidence.EXACT:
                self.uses[path_of(edge.target)][_outermost(edge.target)].add(_outermost(edge.source))
                if edge.kind == EdgeKind.CALLS:
                    self.called.add(edge.target)

    def load(self, links: list[ImportLink], other: "_File") -> Load | None:
        """None where no statement imports the other file, it is asked only for types, or it is loading anyway."""
        if not (stated := [link for link in links if link.line in self._listed]):
            return None
        target, lines = stated[0].target, {link.line for link in stated}
        used = {split_id(symbol)[1] for symbol in self.uses[target]} - {""}
        # A name in a statement may be a module, which has a link of its own.
        beside = (item.target for item in self._imports if item.line in lines)
        modules = {step for path in beside for step in PurePosixPath(path).with_suffix("").parts[-2:]} - used
        listed = {name for line in lines for name in self._listed[line]} - modules - {""}
        if not listed and self.order.is_started_before(self._path, target):
            return None
        if listed and listed <= other.erased and used <= other.erased:
            return None
        return Load(stated[0], sorted(listed - other.erased - {"default"} or used - other.erased), bool(used))


def _listed_names(project: Codebase, path: str) -> dict[int, set[str]]:
    """By the line of each import statement. A name that it binds comes after it among the sites."""
    encoded = project.graph.facts_reader().encoded_facts(path)
    facts = f.decode_facts(encoded) if encoded else f.FileFacts()
    by_line: dict[int, set[str]] = {}
    listed: set[str] = set()
    for site in facts.all_sites():
        if site.action in (f.IMPORTS, f.BINDS) and isinstance(node := facts.nodes[site.node], f.Imported):
            if site.action == f.IMPORTS:
                listed = by_line.setdefault(site.line, set())
            listed.add(node.name)
    return by_line


def _outermost(symbol: SymbolId) -> SymbolId:
    path, name = split_id(symbol)
    return symbol_id(path, name.partition(".")[0])


def _late(loads: dict[Edge, Load], files: dict[str, _File]) -> Iterator[Edge]:
    """The imports that stand below all that the ring takes from their file, as a Flask package's views do."""
    asked: dict[str, list[int]] = defaultdict(list)
    for (source, target), load in loads.items():
        lines = files[target].lines
        taken = {*files[source].uses[target], *(symbol_id(target, name) for name in load.names)}
        asked[target] += [lines.get(symbol, LAST_LINE) for symbol in taken if symbol != target]
    last = {path: max(lines, default=LAST_LINE) for path, lines in asked.items()}
    for (source, target), load in loads.items():
        is_custom = files[source].order.may_import_late(source, target) or (files[target].registers and not load.names)
        if is_custom and last[source] < load.link.line:
            yield source, target


def _recursive(edges: set[Edge], files: dict[str, _File]) -> Iterator[Edge]:
    """The imports of components that show each other, as a folder and its list of children do."""
    shows = on_cycles(
        (user, symbol)
        for path, file in files.items()
        for used in file.uses.values()
        for symbol, users in used.items()
        if symbol in file.called and file.order.is_component(symbol)
        for user in users - {symbol}
    )
    shown = {(path_of(SymbolId(user)), symbol) for user, symbol in shows}
    for source, target in edges:
        if (used := files[source].uses[target]) and all((source, symbol) in shown for symbol in used):
            yield source, target

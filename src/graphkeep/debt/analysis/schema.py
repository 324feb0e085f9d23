"""The graph as Cypher sees it. docs/cypher.md describes each label and property."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import SYMBOL_EDGES, Confidence, EdgeKind
from graphkeep.core.model import Symbol
from graphkeep.cypher.tables import GraphTable, Row
from graphkeep.debt.analysis.copies import tables as copies
from graphkeep.debt.analysis.cycles import tables as cycles
from graphkeep.debt.analysis.dependencies import tables as dependencies
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.imports import EXTERNAL, FILE, LIBRARY, PACKAGE
from graphkeep.debt.analysis.leftovers import tables as leftovers
from graphkeep.debt.analysis.project import package_of
from graphkeep.debt.analysis.tables import SYMBOL, Columns, Kind, field, plain

LAYER = "Layer"
CARRIED_EDGES = (EdgeKind.CALLS, EdgeKind.REFERENCES)


def tables_for(facts: Facts, rules: list[set[str]] | None) -> list[GraphTable]:
    """Everything, or given the words of each built-in rule, only the tables, columns and symbols that it can reach."""
    schema = _Schema(facts, is_whole=rules is None)
    kinds = schema.nodes() | schema.relationships()
    for topic in (copies, cycles, dependencies, leftovers):
        kinds |= topic.kinds(facts)
    # A relationship is loaded after its nodes.
    kinds = dict(sorted(kinds.items(), key=lambda item: bool(item[1].ends)))
    if rules is None:
        return [table for name, kind in kinds.items() for table in _tables(name, kind, None)]
    # One rule's `line` must not bring in that of every symbol, or any edit would make all the rules run again.
    read: dict[str, set[str]] = defaultdict(set)
    for words in rules:
        named = [name for name in kinds if name.lower() in words]
        labels = [label for name in named for ends in kinds[name].ends for label in ends]
        for name in (*named, *labels):
            read[name] |= words
    return [table for name, kind in kinds.items() if name in read for table in _tables(name, kind, read[name])]


def _tables(name: str, kind: Kind, words: set[str] | None) -> Iterator[GraphTable]:
    columns = {column: spec for column, spec in kind.columns.items() if words is None or column in words | {"id"}}
    types, getters = {column: spec[0] for column, spec in columns.items()}, [spec[1] for spec in columns.values()]
    if not kind.ends:
        yield GraphTable(name, types, [[get(item) for get in getters] for item in kind.items()])
        return
    rows: dict[tuple[str, str], list[Row]] = {ends: [] for ends in kind.ends}
    for source_label, source, target_label, target, item in kind.items():
        rows[source_label, target_label].append([source, target, *[get(item) for get in getters]])
    yield from (GraphTable(name, types, found, ends) for ends, found in rows.items())


def _itself(item: Any) -> Any:
    return item


class _Schema:
    def __init__(self, facts: Facts, *, is_whole: bool) -> None:
        self._facts, self._project, self._is_whole = facts, facts.project, is_whole

    @cached_property
    def _symbols(self) -> dict[SymbolId, Symbol]:
        facts, graph = self._facts, self._project.graph
        if self._is_whole:
            found = [symbol for symbol in graph.all_symbols() if symbol.qualified_name]
        else:
            counts = Counter(export.name for export in facts.exports.values())
            ids = {symbol for symbol, export in facts.exports.items() if counts[export.name] > 1}
            ids |= facts.liveness.unused | facts.liveness.for_tests | copies.symbols(facts)
            found = [part for symbol in sorted(ids) for part in graph.symbols_with_id(symbol)]
        return {symbol.id: symbol for symbol in reversed(found) if symbol.path in self._project.files}

    @cached_property
    def _packages(self) -> list[str]:
        return sorted({package_of(path) for path in self._project.files})

    @cached_property
    def _links(self) -> list[Any]:
        layered = {name for _, name, _ in self._facts.layers}
        return [link for link in self._facts.links if self._is_whole or layered.issuperset((link.path, link.target))]

    def nodes(self) -> dict[str, Kind]:
        facts, project = self._facts, self._project
        file: Columns = {
            "id": (str, _itself),
            "path": (str, _itself),
            "package": (str, package_of),
            "language": (str, lambda path: project.files[path].language),
            "project": (str, lambda path: f"{project.family[path]}:{project.home(path) or '.'}"),
            "namespace": (str, lambda path: package_of(path) if project.is_in_folder_module(path) else path),
            "test": (bool, lambda path: path in project.tests),
            "generated": (bool, lambda path: path in project.generated),
            "entry": (bool, lambda path: path in facts.liveness.files.entries),
            "reachable": (bool, lambda path: facts.liveness.files.is_reachable(path)),
            "barrel": (bool, lambda path: facts.liveness.files.only_passes_on(path)),
            "test_only": (bool, lambda path: facts.liveness.files.is_for_tests(path)),
        }
        symbol: Columns = {
            **{name: field(name, str) for name in ("id", "path", "name", "kind", "signature")},
            **{name: field(name, int) for name in ("line", "end_line")},
            "exported": (bool, lambda s: s.id in facts.exports),
            "used": (bool, lambda s: s.id not in facts.liveness.unused),
            "dead_user": (bool, lambda s: facts.liveness.has_dead_user(s.id)),
            "test_only": (bool, lambda s: s.id in facts.liveness.for_tests),
            "minor": (bool, lambda s: s.id in facts.liveness.minor),
            "spare": (bool, lambda s: s.id in facts.liveness.spare),
            "entry": (bool, lambda s: s.id in facts.liveness.entry_symbols),
            "conventional": (bool, lambda s: s.id in facts.conventional),
        }
        layers = {name for name, _ in project.config.layers} | {to for _, to in project.config.forbidden}
        only_id: Columns = {"id": (str, _itself)}
        return {
            PACKAGE: Kind(lambda: self._packages, only_id),
            FILE: Kind(lambda: project.files, file),
            SYMBOL: Kind(lambda: self._symbols.values(), symbol),
            LIBRARY: Kind(self._libraries, only_id),
            LAYER: Kind(lambda: sorted(layers), only_id),
        }

    def _libraries(self) -> list[str]:
        in_layers = {name for label, name, _ in self._facts.layers if label == LIBRARY}
        return sorted(in_layers | {link.target for link in self._links if link.kind == LIBRARY})

    def relationships(self) -> dict[str, Kind]:
        facts, project = self._facts, self._project

        def depends() -> list[tuple[str, str]]:
            return sorted(pair for pair in facts.dependencies if not pair[1].startswith(EXTERNAL))

        imported = ((FILE, FILE), (FILE, PACKAGE), (FILE, LIBRARY))
        return {
            "HOLDS": plain(PACKAGE, FILE, lambda: ((package_of(path), path) for path in project.files)),
            "DEFINES": plain(FILE, SYMBOL, lambda: ((s.path, name) for name, s in self._symbols.items())),
            "IMPORTS": Kind(
                lambda: ((FILE, link.path, link.kind, link.target, link) for link in self._links),
                {
                    "line": field("line", int),
                    "deferred": field("deferred", bool),
                    "type_only": field("type_only", bool),
                },
                imported,
            ),
            "DEPENDS_ON": plain(PACKAGE, PACKAGE, depends),
            "IN_LAYER": Kind(
                lambda: ((label, name, LAYER, layer, None) for label, name, layer in facts.layers),
                {},
                tuple((label, LAYER) for _, label in imported),
            ),
            "FORBIDS": plain(LAYER, LAYER, lambda: sorted(set(project.config.forbidden))),
        } | ({kind.upper(): self._code_edges(kind) for kind in SYMBOL_EDGES} if self._is_whole else {})

    @cached_property
    def _edges(self) -> list[Any]:
        return [edge for edge in self._project.graph.all_edges() if edge.confidence != Confidence.GUESS]

    def _code_edges(self, kind: str) -> Kind:
        def items() -> Iterator[tuple[str, str, str, str, Any]]:
            labels = dict.fromkeys(self._project.files, FILE) | dict.fromkeys(self._symbols, SYMBOL)
            for edge in self._edges:
                if edge.kind == kind and edge.source in labels and edge.target in labels:
                    yield labels[edge.source], edge.source, labels[edge.target], edge.target, edge

        ends = tuple((source, target) for source in (SYMBOL, FILE) for target in (SYMBOL, FILE))
        fields = {"line": field("line", int), "confidence": field("confidence", str)}
        return Kind(items, fields | ({"carrier": field("carrier", str)} if kind in CARRIED_EDGES else {}), ends)

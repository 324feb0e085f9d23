"""What still names a symbol or a file that is gone. No edge leads to it any more, so its name is searched for."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from graphkeep import languages
from graphkeep.core.ids import qualified_name_of, symbol_id
from graphkeep.core.kinds import Confidence, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.words import searchable
from graphkeep.query.members import reaching
from graphkeep.query.relations.dependents import CALLS, IMPORTS, USES, Step
from graphkeep.store.graph import Graph

# The second form is a line in a block of imports.
IMPORT_LINE = re.compile(r'\b(?:import|from|require\w*|include\w*|use|using|mod|source)\b|^\s*(?:\w+ )?"[^"]*"$')
COMMENT_LINE = re.compile(r"\s*(?:\*\s|#\s|//|/\*|--\s)")


def leftovers(graph: Graph, removed: Iterable[Symbol]) -> Iterator[Step]:
    for path, symbols in groupby(sorted(removed), lambda symbol: symbol.path):
        dangling = [] if graph.symbols_with_id(symbol_id(path)) else list(_dangling_imports(graph, path))
        importers = {path, *(edge.path for edge in graph.edges_to(symbol_id(path))), *(step.path for step in dangling)}
        visible = importers | _package_users(graph, path)
        for gone in symbols:
            yield from () if gone.kind == SymbolKind.FILE else _still_naming(graph, gone, importers, visible)
        yield from dangling


def _still_naming(graph: Graph, gone: Symbol, importers: set[str], visible: set[str]) -> Iterator[Step]:
    name = (
        gone.qualified_name.rpartition(".")[0].rpartition(".")[2] if gone.kind == SymbolKind.CONSTRUCTOR else gone.name
    )
    for call in reaching(graph, graph.unresolved_named(name), gone):
        is_sure = call.path in importers and not call.on_receiver
        yield Step(
            call.source, call.path, call.line, CALLS, gone.id, Confidence.INFERRED if is_sure else Confidence.GUESS
        )
    if "." not in gone.qualified_name:
        yield from _still_spelling(graph, gone, name, visible)


def _still_spelling(graph: Graph, gone: Symbol, name: str, visible: set[str]) -> Iterator[Step]:
    declaring = {symbol.path for symbol in graph.symbols_named(name) if symbol.qualified_name == name}
    for path in sorted(visible.intersection(_files_with(graph, name)) - declaring):
        settled = {edge.line for edge in graph.edges_in(path, 1, 1 << 30) if qualified_name_of(edge.target) == name}
        symbols = [symbol for symbol in graph.symbols_in(path) if not symbol.local]
        for number, _ in _lines_with(graph, path, name):
            around = [symbol.id for symbol in symbols if symbol.first_line <= number <= symbol.end_line]
            yield from (
                Step(user, path, number, USES, gone.id, Confidence.GUESS)
                for user in around[-1:]
                if number not in settled
            )


def _dangling_imports(graph: Graph, gone: str) -> Iterator[Step]:
    """The imports that spell a deleted file's name and lead to no file of that name."""
    folder, file_name = posixpath.split(gone)
    stem = file_name.rpartition(".")[0]
    was_last = not any(file.path.startswith(f"{folder}/") for file in graph.files.values())
    names = {stem, posixpath.basename(folder) if was_last else languages.module_name(gone)} - {""}
    for name in sorted(names):
        for path in _files_with(graph, name):
            if languages.platform_of(path) == languages.platform_of(gone):
                settled = {edge.line for edge in graph.edges_in(path, 1, 1 << 30) if name in edge.target}
                for number, line in _lines_with(graph, path, name):
                    if number not in settled and IMPORT_LINE.search(line):
                        yield Step(symbol_id(path), path, number, IMPORTS, symbol_id(gone), Confidence.GUESS)


def _package_users(graph: Graph, path: str) -> set[str]:
    """The files that see a file's names without importing that file."""
    folder = posixpath.dirname(path)
    beside = {other for other in graph.files_sharing_names() if posixpath.dirname(other) == folder}
    users = beside | {edge.path for edge in graph.edges_to(symbol_id(folder or "."))}
    return {user for user in users if languages.platform_of(user) == languages.platform_of(path)}


def _files_with(graph: Graph, name: str) -> list[str]:
    """Those that may spell it. The index leaves out the shortest and most common words."""
    words = searchable(name).split()[:1]
    holders = graph.words.holders_by_file(words)
    return [file.path for key, file in graph.files.items() if file.language and (key in holders or not words)]


def _lines_with(graph: Graph, path: str, name: str) -> list[tuple[int, str]]:
    spelled = re.compile(rf"(?<![\w$]){re.escape(name)}(?![\w$])")
    lines = enumerate(graph.lines(path) or [], 1)
    return [(number, line) for number, line in lines if spelled.search(line) and not COMMENT_LINE.match(line)]

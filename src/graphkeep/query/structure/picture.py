"""One level of the code as parts and the links between them.

A scope or part is a folder (`shop/`, and the empty text for the root), a folder's own files (`shop/*`), a file, or a
symbol.
"""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.config.model import Config, matcher
from graphkeep.core.errors import NotFoundError
from graphkeep.core.ids import SymbolId, is_file_id, path_of, qualified_name_of
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import merged, owner_of
from graphkeep.query.names.templates import is_template
from graphkeep.query.structure.overview import by_child
from graphkeep.store.graph import File, Graph

OWN_FILES = "*"
# A folder with more than this share of the code is opened in place, or a project would be one box named `src`.
DOMINANT_SHARE = 0.85
TEST_WEIGHT = 1e-6
# With more parts than this, the files that lie beside folders become one part.
ROOMY_PARTS = 14
LAST_LINE = 1 << 30


class PicturePart(NamedTuple):
    id: str
    name: str
    kind: str  # "folder", "files", "template", "document", or a symbol's kind
    files: int
    size: int  # symbols in a folder or file, lines in a symbol
    opens: bool  # it has parts of its own
    is_test: bool
    layers: list[str]
    version: int  # changes with its text


class PictureLink(NamedTuple):
    source: str
    target: str
    sites: int


class Picture(NamedTuple):
    scope: str
    parts: list[PicturePart]
    links: list[PictureLink]
    hidden_tests: int


def is_folder(scope: str) -> bool:
    return is_file_id(SymbolId(scope)) and scope.rpartition("/")[2] in ("", OWN_FILES)


def file_kind(file: File) -> str:
    if is_template(file):
        return "template"
    return SymbolKind.FILE if file.language else "document"


class Pictures:
    def __init__(self, graph: Graph, config: Config) -> None:
        self._graph = graph
        self._layers = [(name, matcher(patterns)) for name, patterns in config.layers]

    @cached_property
    def files(self) -> dict[str, File]:
        return {file.path: file for file in self._graph.files.values() if file.language and not file.skipped}

    @cached_property
    def documents(self) -> dict[str, File]:
        return {file.path: file for file in self._graph.files.values() if not file.language and not file.skipped}

    def of(self, scope: str, *, tests: bool) -> Picture:
        """A scope that holds nothing but tests shows them, and so it is with documents and with fields."""
        return self._of_folder(scope, tests) if is_folder(scope) else self._of_symbols(SymbolId(scope), tests)

    def _of_folder(self, scope: str, tests: bool) -> Picture:
        folder, own_only = scope.removesuffix(OWN_FILES), scope.endswith(OWN_FILES)
        inside = _inside(self.files, folder, own_only) or (_inside(self.documents, folder, own_only) if scope else [])
        if scope and not inside:
            raise NotFoundError(f"No folder {folder!r} with indexed files.")
        shown = inside if tests else [file for file in inside if not file.is_test] or inside
        groups = _grouped(shown, folder)
        names = _names(groups, folder, self._graph.root.name)
        parts = [self._file_part(part, names[part], members) for part, members in sorted(groups.items())]
        links = self._file_links(groups, folder, tests=any(file.is_test for file in shown))
        return Picture(scope, parts, links, len(inside) - len(shown))

    def _file_links(self, groups: dict[str, list[File]], folder: str, *, tests: bool) -> list[PictureLink]:
        part_of = {file.path: part for part, members in groups.items() for file in members}
        # Some languages import a folder.
        part_of |= {path.rpartition("/")[0] or ".": part for path, part in part_of.items() if part != path}
        sites: Counter[tuple[str, str]] = Counter()
        for user, used, implements, number in self._graph.structure.file_uses(folder, tests=tests):
            if user in part_of and used in part_of and not (implements and _implements_unsaid(user)):
                sites[part_of[user], part_of[used]] += number
        return _links(sites)

    def _file_part(self, part: str, name: str, members: list[File]) -> PicturePart:
        is_file = not is_folder(part)
        kind = file_kind(members[0]) if is_file else "folder" if part.endswith("/") else "files"
        # A file counts itself among its symbols.
        size, paths = sum(max(file.symbol_count - 1, 0) for file in members), [file.path for file in members]
        return PicturePart(
            part,
            name,
            kind,
            len(members),
            size,
            not is_file or size > 0,
            all(file.is_test for file in members),
            self._layers_of(paths),
            zlib.crc32("".join(self._graph.digests[path] for path in paths).encode()),
        )

    def _layers_of(self, paths: list[str]) -> list[str]:
        return [name for name, matches in self._layers if any(map(matches, paths))]

    def _of_symbols(self, scope: SymbolId, tests: bool) -> Picture:
        path = path_of(scope)
        declared, versions = self._declared_in(path)
        if scope not in declared:
            raise NotFoundError(f"No symbol or file {scope!r}.")
        owners = {key: owner_of(key, declared.__contains__) for key in declared if key != path}
        inside = [merged(declared[key]) for key, owner in owners.items() if owner == scope]
        inside = [symbol for symbol in inside if symbol.kind is not SymbolKind.FIELD] or inside
        shown = inside if tests else [symbol for symbol in inside if not symbol.in_test] or inside
        part_of = _parts_holding(shown, owners)
        for key, part in part_of.items():
            if key != part:
                versions[part] ^= versions[key]
        lead = "" if is_file_id(scope) else f"{qualified_name_of(scope)}."
        # The name of a document's part is no path of steps that could be gone down one by one.
        file, holders = self.files.get(path), set(owners.values())
        layers = self._layers_of([path])
        parts = [
            PicturePart(
                symbol.id,
                symbol.qualified_name.removeprefix(lead),
                symbol.kind,
                0,
                symbol.end_line - symbol.line + 1,
                file is not None and symbol.id in holders,
                symbol.in_test or bool(file and file.is_test),
                layers,
                versions[symbol.id] & 0xFFFFFFFF,
            )
            for symbol in shown
        ]
        return Picture(scope, parts, self._symbol_links(path, part_of), len(inside) - len(shown))

    def _declared_in(self, path: str) -> tuple[dict[SymbolId, list[Symbol]], Counter[SymbolId]]:
        """Each id's declarations, and a number that changes with their text."""
        declared: dict[SymbolId, list[Symbol]] = defaultdict(list)
        versions: Counter[SymbolId] = Counter()
        for symbol, digest in self._graph.symbols_and_digests(path):
            declared[symbol.id].append(symbol)
            versions[symbol.id] ^= digest
        return declared, versions

    def _symbol_links(self, path: str, part_of: dict[SymbolId, SymbolId]) -> list[PictureLink]:
        left_out = {EdgeKind.OVERRIDES, EdgeKind.BINDS}
        if _implements_unsaid(path):
            left_out.add(EdgeKind.IMPLEMENTS)
        return _links(
            Counter(
                (part_of[edge.source], part_of[edge.target])
                for edge in self._graph.edges_in(path, 1, LAST_LINE)
                if edge.source in part_of and edge.target in part_of
                if edge.target not in self._graph.structure.field_ids
                if edge.kind not in left_out and edge.confidence != Confidence.GUESS
            )
        )


def _inside(files: dict[str, File], folder: str, own_only: bool) -> list[File]:
    return [
        file
        for path, file in files.items()
        if path.startswith(folder) and not (own_only and "/" in path[len(folder) :])
    ]


def _implements_unsaid(path: str) -> bool:
    """A type that merely fits an interface does not depend on it."""
    entry = languages.entry_for(path)
    return entry is not None and languages.load(entry.family).structural


def _links(sites: Counter[tuple[str, str]]) -> list[PictureLink]:
    return [
        PictureLink(source, target, number) for (source, target), number in sorted(sites.items()) if source != target
    ]


def _names(parts: Iterable[str], folder: str, project: str) -> dict[str, str]:
    """The last name of each, unless two share it."""
    paths = {part: part.removesuffix(OWN_FILES).rstrip("/") for part in parts}
    last = {part: path.rpartition("/")[2] or project for part, path in paths.items()}
    shared = {name for name, number in Counter(last.values()).items() if number > 1}
    return last | {part: paths[part][len(folder) :] or "(root)" for part, name in last.items() if name in shared}


def _weight(files: Iterable[File]) -> float:
    """Tests weigh next to nothing, so that showing them does not close a folder that was open."""
    return sum(file.symbol_count * (TEST_WEIGHT if file.is_test else 1) for file in files)


def _grouped(files: list[File], folder: str) -> dict[str, list[File]]:
    parts = by_child(files, folder)
    limit = DOMINANT_SHARE * _weight(files)
    while len(parts) < ROOMY_PARTS:
        dominant = next((part for part in parts if part.endswith("/") and _weight(parts[part]) > limit), None)
        if dominant is None:
            break
        parts |= by_child(parts.pop(dominant), dominant)
    loose = defaultdict(list)
    for part in parts:
        if not part.endswith("/"):
            loose[part[: part.rfind("/") + 1]].append(part)
    if len(parts) > ROOMY_PARTS and sum(part.endswith("/") for part in parts) > 2:
        for home, paths in loose.items():
            if len(paths) > 1:
                parts[home + OWN_FILES] = [file for path in paths for file in parts.pop(path)]
    return parts


def _parts_holding(shown: list[Symbol], owners: dict[SymbolId, SymbolId]) -> dict[SymbolId, SymbolId]:
    """For each shown symbol and all that it holds, the shown one."""
    part_of = {symbol.id: symbol.id for symbol in shown}
    for key in sorted(owners, key=len):
        if owners[key] in part_of:
            part_of[key] = part_of[owners[key]]
    return part_of

"""What a server's answer proves about a site. In doubt it proves nothing, and the site stays unresolved."""

import re
from functools import cache
from pathlib import Path, PurePath

from graphkeep.core.ids import NO_SYMBOL, SymbolId, parent_of
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, SymbolKind
from graphkeep.core.model import PASSED, Symbol, Unresolved
from graphkeep.languages import platform_of
from graphkeep.languages.server import Server
from graphkeep.lsp.client import Cursor, Location
from graphkeep.store.overlay import SiteGraph
from graphkeep.worktree.listing import INSTALLED
from graphkeep.worktree.sources import read_source

OUTSIDE = NO_SYMBOL
# Annotations, a template's head or a return type may stand between a declaration's first line and its name.
MAX_HEAD_LINES = 8
TYPE_HEAD = re.compile(r"\s*(?:(?:export|declare|default|abstract) )*(?:class|interface) (\w+)")
ENDS_ARGUMENT = re.compile(r"\s*(?:[,)]|$)")


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _around(site: Unresolved, lines: list[str]) -> tuple[str, str]:
    """The text of a site's line before it, and from it on. The graph counts columns in bytes."""
    line = lines[site.line - 1].encode() if site.line <= len(lines) else b""
    return line[: site.column].decode(errors="replace"), line[site.column :].decode(errors="replace")


def cursor_at(site: Unresolved, lines: list[str]) -> Cursor:
    return site.line, _units(_around(site, lines)[0])


def _stem(path: str | Path) -> str:
    return PurePath(path).name.partition(".")[0]


class Interpreter:
    def __init__(self, graph: SiteGraph, server: Server) -> None:
        self._graph, self._server = graph, server
        self._indexed = {file.path for file in graph.files.values()}
        platforms = {platform_of(f"any.{suffix}") for suffix in server.language_ids}
        self._named = cache(
            lambda name: [s for s in graph.symbols_named(name) if s.name == name and platform_of(s.path) in platforms]
        )
        self._bases_of_namesakes = cache(self._bases_named_by)
        self._library_lines = cache(lambda file: read_source(file.parent, file.name).text.split("\n"))

    def target(self, site: Unresolved, lines: list[str], locations: list[Location]) -> SymbolId | None:
        """An id, OUTSIDE or None."""
        targets = {self._target(site, location) for location in locations}
        if len(targets) != 1:
            return None
        (target,) = targets
        # In `wrap(thing.save)()` it is the wrapper's result that is called.
        is_wrapped = site.receiver != PASSED and ENDS_ARGUMENT.match(_around(site, lines)[1], len(site.name))
        return None if target and is_wrapped else target

    def _target(self, site: Unresolved, location: Location) -> SymbolId | None:
        file, root = location.file, self._graph.root
        if file is None:
            return None
        if file.is_relative_to(root):
            path = file.relative_to(root).as_posix()
            if path in self._indexed:
                return self._declared(site, path, location)
            # An ignored or excluded file may be the project's own code, or what was built from it.
            if not INSTALLED.search(path) and not path.startswith("vendor/"):
                return None
        return OUTSIDE if self._stays_outside(site, file, location.line) else None

    def _declared(self, site: Unresolved, path: str, location: Location) -> SymbolId | None:
        """Only a location on the very name of a callable counts: a parameter on its line may be spelled the same."""
        lines = self._graph.true_lines(path) or []
        # To call a property is to call what it holds.
        kinds = CALLABLE_KINDS | CLASS_KINDS | ({SymbolKind.PROPERTY} if site.receiver == PASSED else set())
        for symbol in self._named(site.name):
            if symbol.path == path and symbol.kind in kinds and _is_at(symbol, lines, location):
                return symbol.id
        # Some servers answer a construction with the class and its constructor.
        for member in self._named(self._server.constructor) if self._server.constructor else ():
            owner = parent_of(member.id)
            if member.path == path and member.kind == SymbolKind.CONSTRUCTOR and _is_at(member, lines, location):
                return owner if any(symbol.id == owner for symbol in self._named(site.name)) else None
        return self._announced(site, path, location) if self._server.names_prototypes else None

    def _announced(self, site: Unresolved, path: str, location: Location) -> SymbolId | None:
        """The one body of a method that a class declares there."""
        line = "".join((self._graph.true_lines(path) or [])[location.line - 1 : location.line])
        prototypes = re.finditer(rf"(?<!\w){re.escape(site.name)}\s*\(", line)
        if location.column not in [_units(line[: found.start()]) for found in prototypes]:
            return None
        *_, owner = [s for s in self._graph.symbols_in(path) if s.line <= location.line <= s.end_line]
        types = {s.id for s in self._named(owner.name) if s.kind in CLASS_KINDS}
        bodies = {s.id for s in self._named(site.name) if s.qualified_name == f"{owner.qualified_name}.{site.name}"}
        return bodies.pop() if types == {owner.id} and len(bodies) == 1 else None

    def _stays_outside(self, site: Unresolved, file: Path, line: int) -> bool:
        """Whether a call of a library's declaration cannot arrive at a namesake in the project."""
        namesakes = self._named(site.name)
        if not namesakes:
            return True
        if site.receiver not in ("", PASSED):
            # The linker knew of the library's member, and kept the site for the heirs that may replace it.
            return False
        if any(_stem(symbol.path) == _stem(file) for symbol in namesakes):
            # It may be an installed copy of the project.
            return False
        so_far = self._library_lines(file)[:line]
        if not 0 < line == len(so_far) or not re.search(self._server.concrete, so_far[-1]):
            return False
        heads = (TYPE_HEAD.match(text) for text in reversed(so_far) if so_far[-1][:1].isspace())
        return next((head[1] for head in heads if head), "") not in self._bases_of_namesakes(site.name)

    def _bases_named_by(self, name: str) -> set[str]:
        """The words in the heads of the types that have such a method. No edge leads to a library's base."""
        owners = [parent_of(symbol.id) for symbol in self._named(name) if symbol.kind == SymbolKind.METHOD]
        types = [found for key in self._graph.with_ancestors(owners) for found in self._graph.symbols_with_id(key)]
        return {word for found in types for word in re.findall(r"\w+", found.signature)}


def _is_at(symbol: Symbol, lines: list[str], location: Location) -> bool:
    if not symbol.line <= location.line <= min(symbol.end_line, symbol.line + MAX_HEAD_LINES, len(lines)):
        return False
    spelled = re.compile(rf"(?<![\w$@]){re.escape(symbol.name)}(?![\w$])")
    for number in range(symbol.line, location.line + 1):
        if found := spelled.search(lines[number - 1]):
            # A server that reads the file itself may count a byte order mark.
            past = location.column - _units(lines[number - 1][: found.start()])
            return number == location.line and past in ((0, 1) if number == 1 else (0,))
    return False

"""`grep` and `routes`."""

from collections.abc import Sequence
from pathlib import Path

from graphkeep.api.access import Access
from graphkeep.core.errors import NotFoundError
from graphkeep.core.files import real_path
from graphkeep.query.grep.lines import compiled, matching_lines
from graphkeep.query.routes import broken_route_files, listed_routes
from graphkeep.results.browse import GrepResult, LeftOut, MatchingLine, RoutesResult
from graphkeep.results.symbols import RouteRecord
from graphkeep.store.graph import Graph


def grep_result(
    access: Access, pattern: str, paths: Sequence[str], *, fixed: bool, ignore_case: bool, limit: int
) -> GrepResult:
    wanted = compiled(pattern, fixed=fixed, ignore_case=ignore_case)

    def answer(graph: Graph) -> GrepResult:
        found = matching_lines(graph, wanted, {_place(graph, path, access.folder) for path in paths})
        matches = (
            MatchingLine(id=symbol.id, path=symbol.path, line=line, text=text, other_locales=locales, symbol=symbol)
            for symbol, line, text, locales in found.shown
        )
        left_out = (LeftOut(path=path, lines=number) for path, number in found.left_out.items())
        return GrepResult(matches=tuple(matches), generated=tuple(left_out), limit=limit)

    return access.answer(answer)


def _place(graph: Graph, text: str, start: Path) -> str:
    """A file's path, or a folder's with its final slash."""
    places = (real_path(base / text.replace("\\", "/")) for base in (start, graph.root))
    for place in (place for place in places if place.is_relative_to(graph.root)):
        folder = "".join(f"{part}/" for part in place.relative_to(graph.root).parts)
        for file in graph.files.values():
            if file.path.startswith(folder):
                return folder
            if f"{file.path}/" == folder:
                if file.skipped:
                    raise NotFoundError(f"{file.path} is not indexed: {file.skipped}.")
                return file.path
    raise NotFoundError(f"No indexed file or folder {text!r}.")


def routes_result(access: Access, wanted: str) -> RoutesResult:
    def answer(graph: Graph) -> RoutesResult:
        found, broken = tuple(listed_routes(graph, wanted)), tuple(broken_route_files(graph))
        hidden = sum(map(graph.hidden_calls, {route.handler for route in found}))
        return RoutesResult(
            routes=tuple(map(RouteRecord.of, found)), broken_files=broken, filter=wanted, declared=found, hidden=hidden
        )

    return access.answer(answer)

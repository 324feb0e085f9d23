"""`grep` and `routes`."""

from graphkeep.api.access import Access
from graphkeep.query.relations.routes import broken_route_files, listed_routes
from graphkeep.query.search.grep import compiled, matching_lines
from graphkeep.results.browse import GrepResult, MatchingLine, RoutesResult
from graphkeep.results.symbols import RouteRecord
from graphkeep.store.graph import Graph


def grep_result(access: Access, pattern: str, *, fixed: bool, ignore_case: bool, limit: int) -> GrepResult:
    wanted = compiled(pattern, fixed=fixed, ignore_case=ignore_case)

    def answer(graph: Graph) -> GrepResult:
        matches = (
            MatchingLine(id=symbol.id, path=symbol.path, line=line, text=text, symbol=symbol)
            for symbol, line, text in matching_lines(graph, wanted)
        )
        return GrepResult(matches=tuple(matches), limit=limit)

    return access.answer(answer)


def routes_result(access: Access, wanted: str) -> RoutesResult:
    def answer(graph: Graph) -> RoutesResult:
        found, broken = tuple(listed_routes(graph, wanted)), tuple(broken_route_files(graph))
        return RoutesResult(
            routes=tuple(map(RouteRecord.of, found)), broken_files=broken, filter=wanted, declared=found
        )

    return access.answer(answer)

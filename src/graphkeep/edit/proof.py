"""A renamed tree must be the same program: the same symbols, edges and routes under the new name."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.ids import NAMESAKE_MARK, SymbolId, parent_of
from graphkeep.core.kinds import EdgeKind
from graphkeep.core.model import Symbol
from graphkeep.edit.mentions import Traced
from graphkeep.edit.verdicts import MEANT, PARTLY, SHARED, Spot, Verdicts
from graphkeep.index.project import StoredProject
from graphkeep.languages import entry_for
from graphkeep.languages.spelling import spelling_of
from graphkeep.link.linker import Linker
from graphkeep.store.whole_graph import WholeGraph

Moves = Mapping[str, str]
FilePoint = tuple[str, int, int]


def require_parsed(path: str, before: Traced, after: Traced, *, lines_move: bool = False) -> None:
    """A file that has errors may keep them."""
    if after.failure:
        raise GraphkeepError(f"After the edit, {path} could not be read: {after.failure}.")
    fresh = sorted(Counter(after.error_lines) - Counter(before.error_lines))
    if fresh and not (lines_move and len(after.error_lines) <= len(before.error_lines)):
        raise GraphkeepError(f"After the edit, {path} would not parse at line {fresh[0]}.")


def counterpart(before: Verdicts, graph: WholeGraph, moves: Moves, new: str) -> Symbol:
    """The symbol in the renamed tree."""
    path = before.symbol.path
    was, now = before.graph.symbols_in(path), graph.symbols_in(moves.get(path, path))
    own = before.symbol
    alike = [s for s in now if (s.line, s.kind, s.name) == (own.line, own.kind, new)]
    owner = own.qualified_name.rpartition(".")[0]
    found = min(alike, key=lambda symbol: symbol.qualified_name.rpartition(".")[0] != owner, default=None)
    if len(was) != len(now) or found is None:
        raise GraphkeepError(f"With the name `{new}`, {path} would declare other symbols: it may collide with one.")
    return found


def require_no_collision(before: Verdicts, after: Verdicts, taken: Mapping[Spot, Spot]) -> None:
    """`taken` has each mention that was spelled as the new name already, and its place afterwards."""
    new, meant = after.symbol.name, before.spots(MEANT, PARTLY)
    for spot, later in sorted(taken.items()):
        is_caught = after.verdicts[later] in (MEANT, PARTLY, SHARED) and spot not in meant
        if is_caught or _is_hidden_import(before, spot):
            raise GraphkeepError(f"`{new}` collides with the `{new}` at {spot[0]}:{before.mention(spot).line}.")
    if spelling_of(before.symbol.path).ignores_case:
        owners = {parent_of(symbol.id) for symbol in before.family}
        for other in before.graph.symbols_named(new):
            if other.id not in before.ids and parent_of(other.id) in owners:
                raise GraphkeepError(f"`{new}` collides with {other.id}, since case does not count.")


def _is_hidden_import(before: Verdicts, spot: Spot) -> bool:
    """Where files share their top-level names, none of them may import a package of the new name."""
    shared = before.linker.unit(spot[0]).facts.namespace
    is_beside = shared and shared == before.linker.unit(before.symbol.path).facts.namespace
    mention = before.mention(spot)
    is_import = mention.is_path or (mention.binds and mention.scope == 0)
    return bool(is_beside and is_import and "." not in before.symbol.qualified_name)


def require_same_graph(
    before: Verdicts, after: Verdicts, moves: Moves, later: Mapping[Spot, Spot], chosen: set[tuple[str, int]]
) -> None:
    """`chosen` has the lines on which the user vouches for a site, which may then gain an edge."""
    old, new = before.symbol.name, after.symbol.name
    pattern = re.compile(rf"(?<!\w){re.escape(new)}(?!\w)|{NAMESAKE_MARK}\d+")

    def neutral(symbol: SymbolId) -> str:
        return pattern.sub(lambda match: old if match[0] == new else "", symbol)

    # A field that holds the symbol refers to it only while they are spelled alike.
    kept = [spot for spot, to in later.items() if after.mention(to).name == old and after.leads_to_it(to)]
    held = [{_position(before, spot) for spot in kept}, {_position(after, later[spot]) for spot in kept}]
    linkers = [Linker(StoredProject(state.graph.facts_reader())) for state in (before, after)]
    origins = {moved: path for path, moved in moves.items()}
    for path in sorted(filter(entry_for, after.graph.linked_since(before.graph.revision))):
        was = Counter(_edges(linkers[0], origins.get(path, path), neutral, held[0]))
        now = Counter(_edges(linkers[1], path, neutral, held[1]))
        for differing, effect in ((was - now, "no longer lead to"), (now - was, "come to lead to")):
            for line, _, target in sorted(differing):
                if (origins.get(path, path), line) not in chosen:
                    raise GraphkeepError(f"After the rename, {origins.get(path, path)}:{line} would {effect} {target}.")
    routes = [{(r.method, r.pattern, neutral(r.handler)) for r in state.graph.routes()} for state in (before, after)]
    for method, url, handler in sorted(routes[0] ^ routes[1]):
        raise GraphkeepError(f"The rename would change the route {method} {url}, which finds {handler} by its name.")


def _position(state: Verdicts, spot: Spot) -> FilePoint:
    return spot[0], state.mention(spot).line, state.mention(spot).column


def _edges(
    linker: Linker, path: str, neutral: Callable[[SymbolId], str], held: set[FilePoint]
) -> Iterator[tuple[int, str, str]]:
    for (kind, target, _, _), places in linker.link(path).edges.items():
        for _, line, column in places:
            if kind != EdgeKind.REFERENCES or (path, line, column) not in held:
                yield line, kind, neutral(target)

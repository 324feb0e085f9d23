"""`path` and `impact`, which follow calls further than one step."""

from collections.abc import Callable

from graphkeep.api.access import Access
from graphkeep.api.namesakes import Namesakes
from graphkeep.core.errors import GraphkeepError
from graphkeep.query.impact.impact import CrossRepositoryImpact, Impact, impact, impact_of, impact_of_name
from graphkeep.query.impact.tiers import tier_of
from graphkeep.query.lookup import find, merged
from graphkeep.query.names.meaning import meaning, table_named
from graphkeep.query.names.places import Spelled
from graphkeep.query.names.templates import is_or_was_template
from graphkeep.query.relations.dependents import Dependent
from graphkeep.query.relations.path import way_between
from graphkeep.results.namesakes import MAX_IN_TEXT
from graphkeep.results.places import place_fields
from graphkeep.results.reach import (
    ChangedSymbol,
    DependentRecord,
    ForeignDependent,
    ImpactResult,
    PathResult,
    ReachingTest,
    SyncedRepository,
)
from graphkeep.results.symbols import RouteRecord
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def path_result(access: Access, start: str, end: str) -> PathResult:
    def answer(graph: Graph) -> PathResult:
        starts, ends = ([merged(parts) for parts in find(graph, name, access.folder)] for name in (start, end))
        steps, is_reversed, is_complete, hidden = way_between(graph, starts, ends)
        return PathResult(
            steps=tuple(steps), reversed=is_reversed, complete=is_complete, hidden=hidden, start=start, end=end
        )

    return access.answer(answer)


def impact_result(
    access: Access,
    name: str | None,
    diff: str | None,
    *,
    across: bool,
    engine: str | None,
    limit: int,
    namesakes: int | None,
    commands: bool,
) -> ImpactResult:
    if (name is None) == (diff is None):
        raise GraphkeepError("Name a symbol or a file, or give --diff for what has changed; not both.")
    widened = _with_other_repositories(access, engine) if across else lambda graph, found: found
    # After the server has answered, which may take a while.
    workspace = open_workspace(access.root)

    def answer(graph: Graph) -> ImpactResult:
        if diff is not None:
            from graphkeep.index.past import edited_with_documents

            edits, lost = edited_with_documents(workspace, graph, diff, lambda path: is_or_was_template(graph, path))
            return _joined([widened(graph, impact(graph, edits, lost=lost))])._replace(limit=limit)
        meant = meaning(graph, name or "", access.folder)
        if isinstance(meant, Spelled):
            return _joined([widened(graph, impact_of_name(graph, meant))])._replace(spelled=meant, limit=limit)
        named, table = Namesakes(meant, namesakes, limit), table_named(graph, name or "")
        impacts = [
            impact_of(graph, symbol, with_places=place < MAX_IN_TEXT) for place, symbol in enumerate(named.symbols)
        ]
        impacts += [impact_of_name(graph, table)] if table else []
        return named.named_in(_joined([widened(graph, found) for found in impacts]))._replace(spelled=table)

    return access.answer(
        lambda graph: _with_commands(graph, access, answer(graph)) if commands else answer(graph), workspace
    )


def _with_commands(graph: Graph, access: Access, result: ImpactResult) -> ImpactResult:
    from graphkeep.query.impact.commands import commands_for

    folder = access.folder.resolve()
    standing = folder.relative_to(graph.root).as_posix() if folder.is_relative_to(graph.root) else ""
    lines, unknown = commands_for(graph, (test.id for test in result.tests), standing)
    return result._replace(commands=tuple(lines), without_command=tuple(unknown))


def _with_other_repositories(access: Access, engine: str | None) -> Callable[[Graph, Impact], Impact]:
    from graphkeep.api.engine import chosen_engine

    workspace = open_workspace(access.root)
    with chosen_engine(access, workspace, engine, across=True) as server:
        from graphkeep.neo4j.cross_repository import cross_repository_impact, others_on

        assert server
        others = others_on(server, workspace, access.progress)
    return lambda graph, found: found._replace(across=cross_repository_impact(graph, found, others))


def _joined(impacts: list[Impact]) -> ImpactResult:
    result = ImpactResult(
        changed=tuple(ChangedSymbol.of(symbol, how=how) for found in impacts for symbol, how in found.changed),
        dependents=_records([dependent for found in impacts for dependent in found.dependents]),
        routes=tuple(RouteRecord.of(route) for found in impacts for route in found.routes),
        tests=tuple(
            ReachingTest(**step._asdict(), distance=distance, tier=tier_of(step))
            for found in impacts
            for step, distance in found.tests
        ),
        helpers=_records([helper for found in impacts for helper in found.helpers]),
        complete=all(found.is_complete and not found.hidden for found in impacts),
        impacts=tuple(impacts),
    )
    spellings = [own for found in impacts for own in (*found.spellings, found.name)]
    return _with_across(result._replace(**place_fields(spellings)), [found.across for found in impacts if found.across])


def _records(dependents: list[Dependent]) -> tuple[DependentRecord, ...]:
    return tuple(DependentRecord(**step._asdict(), distance=distance) for step, distance in dependents)


def _with_across(result: ImpactResult, parts: list[CrossRepositoryImpact]) -> ImpactResult:
    if not parts:
        return result
    return result._replace(
        complete=result.complete and not any(part.unlinked for part in parts),
        across=tuple(
            ForeignDependent(repository=name, **step._asdict(), distance=distance)
            for part in parts
            for name, dependents in part.dependents.items()
            for step, distance in dependents
        ),
        repositories=tuple(SyncedRepository(name=name, synced=time) for name, time in parts[0].synced.items()),
    )

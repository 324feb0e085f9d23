"""The dependencies as Cypher sees them."""

from graphkeep.debt.analysis.dependencies.uses import Dependency, dependencies_of
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.tables import Columns, Kind, field
from graphkeep.languages.dependencies import Standing


def _dependencies(facts: Facts) -> list[Dependency]:
    return dependencies_of(facts.project, sees_all_users=facts.sees_all_users)


def kinds(facts: Facts) -> dict[str, Kind]:
    columns: Columns = {
        **{name: field(name, str) for name in ("id", "path", "name")},
        "line": field("line", int),
        "dev": field("dev", bool),
        "used": (bool, lambda item: item.standing is Standing.NEEDED),
        "doubtful": (bool, lambda item: item.standing is Standing.DOUBTFUL),
    }
    return {"Dependency": Kind(lambda: facts.once(_dependencies), columns)}

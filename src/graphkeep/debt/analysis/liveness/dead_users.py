"""Which pieces of dead code use which."""

from collections import defaultdict
from collections.abc import Iterator

from graphkeep.core.ids import SymbolId, is_file_id, parent_of, path_of
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.project import package_of

DEAD_CODE_RULES = ("unused-export", "unreachable-file", "unreachable-package")


def dead_users(facts: Facts, dead: set[SymbolId]) -> dict[SymbolId, list[SymbolId]]:
    """Each of these symbols, files and packages with the others that use it."""
    project, importers = facts.project, defaultdict(list)
    for path, usage in project.usage.items():
        if path in dead or package_of(path) in dead:
            for target in usage.brings:
                importers[target].append(SymbolId(path))

    def holders(user: SymbolId) -> Iterator[SymbolId]:
        yield SymbolId(package_of(path_of(user)))
        while not is_file_id(user):
            yield user
            user = parent_of(user)
        yield user

    def users(name: SymbolId) -> list[SymbolId]:
        return importers[name] if is_file_id(name) else project.graph.users_of(name)

    return {name: sorted({part for user in users(name) for part in holders(user)} & dead - {name}) for name in dead}

"""Which of the functions that are alike is the original, and which are its copies."""

from itertools import filterfalse
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, parent_of, symbol_id
from graphkeep.debt.analysis.copies.likeness import Body, likenesses
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.naming import is_migration

RULE = "duplicate-code"
# What a `cypher` query sees while the rule is off.
USUAL_LIKENESS = {"similarity": 0.8, "min_tokens": 50}


class Copy(NamedTuple):
    duplicate: SymbolId
    original: SymbolId
    similarity: float
    tokens: int  # of the shorter


def find_copies(facts: Facts) -> tuple[list[Copy], set[SymbolId]]:
    """Each copy with the most used of the functions that it is like, and all functions that are like any other."""
    project, rule = facts.project, facts.policy.rules.get(RULE)
    asked = USUAL_LIKENESS | (rule.parameters if rule else {})
    found = likenesses(project, _bodies(project), asked["similarity"], asked["min_tokens"])
    bodies = {body.id for alike in found for body in (*alike.ones, *alike.others)}
    rank = {name: (-len(project.graph.users_of(name)), name) for name in bodies}
    copies: dict[SymbolId, Copy] = {}
    involved: set[SymbolId] = set()
    for alike in found:
        for pair in ((one, other) for one in alike.ones for other in alike.others if _can_share(project, one, other)):
            original, copy = sorted((body.id for body in pair), key=rank.__getitem__)
            involved |= {original, copy}
            if copy not in copies or rank[original] < rank[copies[copy].original]:
                copies[copy] = Copy(copy, original, alike.similarity, alike.tokens)
    return [copy for copy in copies.values() if not _is_inside_copy(copy, involved)], involved


def _is_inside_copy(copy: Copy, involved: set[SymbolId]) -> bool:
    """A function inside a copy is no second finding."""
    return parent_of(copy.duplicate) in involved and parent_of(copy.original) in involved


def _bodies(project: Codebase) -> list[Body]:
    # A migration is a record of the past, and must not lean on code that changes.
    paths = sorted(filterfalse(is_migration, project.production))
    bodies = (Body(symbol_id(path, f.name), path, f) for path in paths for f in project.scans[path].functions)
    return [body for body in bodies if (RULE, body.id) not in project.ignored]


def _can_share(project: Codebase, one: Body, other: Body) -> bool:
    """Whether one could be replaced by a call of the other."""
    first, second = one.function, other.function
    if one.id == other.id or project.family[one.path] != project.family[other.path]:
        return False
    # Where both forms are offered, neither can call the other.
    if first.is_async != second.is_async:
        return False
    if one.path == other.path and first.line <= second.end_line and second.line <= first.end_line:
        return False
    if package_of(one.path) == package_of(other.path) and _variant(project, one) != _variant(project, other):
        return first.name != second.name
    return True


def _variant(project: Codebase, body: Body) -> str:
    return project.scans[body.path].variant

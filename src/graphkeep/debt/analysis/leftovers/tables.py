"""Unused templates and components, scratch scripts and backups as Cypher sees them."""

from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.leftovers.components import Components
from graphkeep.debt.analysis.leftovers.scratch import Scratch
from graphkeep.debt.analysis.leftovers.spelling import Spelling
from graphkeep.debt.analysis.leftovers.templates import Templates
from graphkeep.debt.analysis.tables import Kind, field

RULE = "unreachable-file"


class Leftover(NamedTuple):
    id: str
    kind: str
    plain: bool = True


class _Leftovers:
    def __init__(self, facts: Facts) -> None:
        spelling = Spelling(facts)
        templates, components, scratch = Templates(spelling), Components(spelling), Scratch(spelling)
        # The graph's own search finds a module that nothing imports.
        throwaways = [
            item
            for item in scratch.throwaways()
            if item.path not in facts.project.files or facts.liveness.files.is_reachable(item.path)
        ]
        found = [
            *(Leftover(path, "template") for path in templates.orphans()),
            *(Leftover(path, "component") for path in components.orphans()),
            *(Leftover(item.path, "backup" if item.original else "script", item.is_plain) for item in throwaways),
        ]
        self.found = sorted(found) if facts.sees_all_users else []
        self.unnamed = {*templates.unnamed, *components.unnamed, *(item.path for item in scratch.unnamed)}


def kinds(facts: Facts) -> dict[str, Kind]:
    columns = {"id": field("id", str), "kind": field("kind", str), "plain": field("plain", bool)}
    return {"Leftover": Kind(lambda: facts.once(_Leftovers).found, columns)}


def dormant(facts: Facts) -> Iterator[tuple[str, str]]:
    """A file that nothing named before is old debt, even where that could not be reported."""
    leftovers = facts.once(_Leftovers)
    return ((RULE, path) for path in leftovers.unnamed.difference(item.id for item in leftovers.found))

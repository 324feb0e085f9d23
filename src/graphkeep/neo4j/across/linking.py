"""Links other repositories' uses in the publisher's graph, as if they stood in one more file of it."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.processes.bulk import bulk_work
from graphkeep.debt.analysis.project import Codebase
from graphkeep.index.project import StoredProject
from graphkeep.languages import facts as f
from graphkeep.link.linker import Linker
from graphkeep.neo4j.across.namespaces import has_namespaces
from graphkeep.neo4j.across.packages import published_packages
from graphkeep.neo4j.across.uses import CONSTRUCTED, INSTANCE, NO_NAMES
from graphkeep.neo4j.snapshot import CALL, OutsideUse
from graphkeep.store.facts import FactsReader


class Linked(NamedTuple):
    repository: str
    use: OutsideUse
    targets: dict[SymbolId, str]  # each with its confidence


class _WithImporters(StoredProject):
    def __init__(self, reader: FactsReader, importers: dict[str, f.FileFacts]) -> None:
        super().__init__(reader)
        self._importers = importers

    def facts(self, path: str) -> f.FileFacts | None:
        return self._importers.get(path) or super().facts(path)


def linked(project: Codebase, uses: list[tuple[str, OutsideUse]]) -> Iterator[Linked]:
    published = published_packages(project)
    importers = {path: f.FileFacts([f.Constant()] * (f.PRIMITIVE + 1)) for path in published.values()}
    # A site's line is the number of its question.
    lines: dict[tuple[str, str, str, bool], int] = {}
    for _, use in uses:
        if use.package in published and (question := _question(use)) not in lines:
            lines[question] = len(lines) + 1
            path = published[use.package]
            _add_site(importers[path], use, lines[question], is_namespace=has_namespaces(path))
    targets: dict[int, dict[SymbolId, str]] = defaultdict(dict)
    with bulk_work():
        linker = Linker(_WithImporters(project.graph.facts_reader(), importers))
        for path in importers:
            for (_, target, confidence, _), places in linker.link(path).edges.items():
                for _, line, _ in places:
                    targets[line][target] = confidence
    return (Linked(name, use, targets[lines[_question(use)]]) for name, use in uses if use.package in published)


def _question(use: OutsideUse) -> tuple[str, str, str, bool]:
    return use.package, use.module, use.members, use.how == CALL


def _add_site(facts: f.FileFacts, use: OutsideUse, line: int, *, is_namespace: bool) -> None:
    def add(node: f.AnyNode) -> int:
        facts.nodes.append(node)
        return len(facts.nodes) - 1

    steps = use.members.split(".") if use.members else []
    if is_namespace:
        last = add(f.Namespace(use.module))
    else:
        last = add(f.Imported(use.module, steps.pop(0) if steps and steps[0] not in NO_NAMES else ""))
        if not steps:
            facts.sites.append(f.Site(f.IMPORTS, last, "", line, 0))
    for step in steps:
        if step in NO_NAMES:
            last = add(f.InstanceOf(last) if step == INSTANCE else f.Call(last, constructs=step == CONSTRUCTED))
        else:
            last = add(f.Lookup(step, add(f.TupleOf(())), f.ANYTHING, last) if is_namespace else f.Member(last, step))
    facts.sites.append(f.Site(f.CALLS if use.how == CALL else f.REFERENCES, last, "", line, 0))

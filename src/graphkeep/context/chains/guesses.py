"""Calls on a value of unknown type, which may still join two steps."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from graphkeep import languages
from graphkeep.context.chains.steps import Step
from graphkeep.core.kinds import Confidence, EdgeKind
from graphkeep.store.calls import Site
from graphkeep.store.graph import Graph

# In so many files, a call by a common name has its line read to see what it is made on.
READ_FILES = 8


def guessed_sites(
    graph: Graph, callers: Iterable[Step], methods: Iterable[Step], promise: Mapping[Step, float]
) -> list[Site]:
    """A name leads to a method if no other has it, or if the value is named like the method's owner."""
    named: dict[str, list[Step]] = defaultdict(list)
    for method in methods:
        named[method.symbol.name].append(method)
    by_id = {step.id: step for step in callers}
    sites = [site for site in graph.calls.unresolved_members([s.symbol for s in by_id.values()]) if site[1] in named]
    only = graph.calls.only_methods(sorted({name for _, name, _ in sites}))
    found: list[tuple[Step, Step, int]] = []
    doubtful: list[tuple[Step, Step, int]] = []
    for source, name, line in sites:
        caller = by_id[source]
        for method in named[name]:
            is_possible = method is not caller and (name in only or method in promise)
            if is_possible and languages.family_of(method.symbol.path) == languages.family_of(caller.symbol.path):
                (found if name in only else doubtful).append((caller, method, line))
    doubtful.sort(key=lambda site: -site[0].interest - promise[site[1]])
    read = list(dict.fromkeys(caller.symbol.path for caller, _, _ in doubtful))[:READ_FILES]
    found += [site for site in doubtful if site[0].symbol.path in read and _is_named_like_owner(graph, *site)]
    return [Site(caller.id, method.id, EdgeKind.CALLS, Confidence.GUESS, "", line) for caller, method, line in found]


def _is_named_like_owner(graph: Graph, caller: Step, method: Step, line: int) -> bool:
    lines, name = graph.lines(caller.symbol.path), method.symbol.name
    before = lines[line - 1].rpartition(f"{name}(")[0] if lines else ""
    receiver = "".join(before.replace(".", " ").replace("(", " ").replace("->", " ").split()[-1:])
    return method.has_owner_like(receiver)

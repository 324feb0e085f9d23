"""The calls among the symbols that bear on a question, read in a few queries however many there are."""

import heapq
from collections import defaultdict
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, Confidence, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.relations.calls_text import SPECIAL_METHOD
from graphkeep.query.search.rank import Ranking
from graphkeep.store.graph import Graph
from graphkeep.store.schema import FILE_SHIFT

RELEVANT_SYMBOLS = 300
# Callers with none of the question's words, which may still join two symbols that have them.
GO_BETWEENS = 150
# An unresolved call is followed only if one symbol, with those that override it, has its name.
MAX_NAMESAKES = 8


class Neighbourhood(NamedTuple):
    symbols: dict[str, Symbol]
    relevance: dict[str, float]
    calls: dict[str, dict[str, bool]]  # from caller to callee: whether it is sure


def neighbourhood(graph: Graph, ranking: Ranking) -> Neighbourhood:
    files, scores = graph.files, ranking.relevance
    production = (key for key in scores if not files[key >> FILE_SHIFT].is_test)
    keys = heapq.nsmallest(RELEVANT_SYMBOLS, production, lambda k: (-scores[k], files[k >> FILE_SHIFT].path, k))
    by_key = graph.symbols_by_key(keys)
    symbols = {s.id: s for key in keys if (s := by_key[key]).kind in CALLABLE_KINDS | CLASS_KINDS}
    relevance = {by_key[key].id: scores[key] for key in reversed(keys)}
    homes = sorted({key >> FILE_SHIFT for key in keys})
    overriders = defaultdict(list)
    for member, base in graph.calls.overridden_by(list(symbols)):
        overriders[base].append(member)
    links = graph.calls.calls_into([*symbols, *overriders], homes)
    between = sorted({source for source, _, _ in links if "::" in source} - symbols.keys())[:GO_BETWEENS]
    symbols |= {s.id: s for source in between for s in graph.symbols_with_id(source)[:1]}
    links += graph.calls.calls_into(between, homes)
    links += [(source, target, Confidence.GUESS) for source, target in _by_name(graph, symbols, homes)]

    working = {source for source, _, _ in links}
    run_with = _run_with_objects(graph, symbols)
    calls: dict[str, dict[str, bool]] = defaultdict(dict)
    for source, target, confidence in sorted(links):
        # A member that does its own work tells the usual story. One that calls nothing stands for its overriders.
        is_open = confidence == Confidence.INFERRED and target not in working
        reached = dict.fromkeys(overriders.get(target, ()) if is_open else (), False)
        reached |= {
            m.id: confidence != Confidence.GUESS and m.kind == SymbolKind.CONSTRUCTOR for m in run_with.get(target, ())
        }
        if target in symbols and symbols[target].kind in CALLABLE_KINDS:
            reached[target] = confidence != Confidence.GUESS
        for callee, is_sure in reached.items():
            if callee != source and source in symbols and symbols[source].kind in CALLABLE_KINDS:
                calls[source][callee] = is_sure or calls[source].get(callee, False)
    return Neighbourhood(symbols, relevance, dict(calls))


def _run_with_objects(graph: Graph, symbols: dict[str, Symbol]) -> dict[str, list[Symbol]]:
    """By class: its constructor, and its special methods if it has no other way of being used."""
    members = defaultdict(list)
    for key, symbol in symbols.items():
        owner = key.rpartition(".")[0]
        if symbol.kind == SymbolKind.CONSTRUCTOR or (
            SPECIAL_METHOD.fullmatch(symbol.name) and not graph.calls.has_plain_method(owner)
        ):
            members[owner].append(symbol)
    return members


def _by_name(graph: Graph, symbols: dict[str, Symbol], homes: list[int]) -> list[tuple[str, str]]:
    methods = defaultdict(list)
    for key, symbol in symbols.items():
        if symbol.kind == SymbolKind.METHOD:
            methods[symbol.name].append(key)
    callers = defaultdict(list)
    for source, name in graph.calls.unresolved_members(list(methods), homes):
        if source in symbols:
            callers[name].append(source)
    found = []
    for name, sources in callers.items():
        namesakes = graph.calls.production_members(name, MAX_NAMESAKES + 1)
        roots = [key for key in namesakes if not graph.above(key)] if len(namesakes) <= MAX_NAMESAKES else []
        if len(roots) == 1 and roots[0] in symbols:
            family = languages.family_of(symbols[roots[0]].path)
            found += [(s, roots[0]) for s in sources if languages.family_of(symbols[s].path) == family]
    return found

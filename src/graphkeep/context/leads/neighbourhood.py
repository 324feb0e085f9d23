"""The calls among the symbols that bear on a question, read in a few queries however many there are."""

import heapq
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId, is_file_id
from graphkeep.core.kinds import CALLABLE_KINDS, CLASS_KINDS, PART_KINDS, Confidence, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.lookup import SPECIAL_METHOD, enclosing
from graphkeep.query.search.rank import Ranking
from graphkeep.store.graph import Graph
from graphkeep.store.schema import FILE_SHIFT

RELEVANT_SYMBOLS = 300
# Callers with none of the question's words, which may still join two symbols that have them.
GO_BETWEENS = 150
# An unresolved call is followed only if one symbol, with those that override it, has its name.
MAX_NAMESAKES = 8
TOP_KINDS = PART_KINDS | {SymbolKind.FILE}
# A file is among the symbols only if it is called, as a template is by what renders it.
STEP_KINDS = CALLABLE_KINDS | {SymbolKind.FILE}


class Neighbourhood(NamedTuple):
    symbols: dict[SymbolId, Symbol]
    relevance: dict[SymbolId, float]
    calls: dict[SymbolId, dict[SymbolId, bool]]  # from caller to callee: whether it is sure


def neighbourhood(graph: Graph, ranking: Ranking) -> Neighbourhood:
    keys = _most_relevant(graph, ranking.relevance)
    by_key = graph.symbols_by_key(keys)
    symbols = {s.id: s for key in keys if (s := by_key[key]).kind in CALLABLE_KINDS | CLASS_KINDS}
    relevance = {by_key[key].id: ranking.relevance[key] for key in reversed(keys)}
    # A template is the code at the top of its file, and as relevant as its best part.
    tops = {SymbolId(by_key[key].path): key for key in reversed(keys) if by_key[key].kind in TOP_KINDS}
    relevance |= {path: ranking.relevance[key] for path, key in tops.items()}
    homes = sorted({key >> FILE_SHIFT for key in keys})
    overriders = defaultdict(list)
    for member, base in graph.calls.overridden_by(list(symbols)):
        overriders[base].append(member)
    links = graph.calls.calls_into([*symbols, *overriders, *tops], homes)
    rendered = sorted({target for _, target, _ in links if target in tops})
    symbols |= {s.id: s for path in rendered for s in graph.symbols_with_id(path)}
    between = sorted({source for source, _, _ in links if not is_file_id(source)} - symbols.keys())[:GO_BETWEENS]
    symbols |= {s.id: s for source in between for s in graph.symbols_with_id(source)[:1]}
    links += graph.calls.calls_into(between, homes)
    links += [(source, target, Confidence.GUESS) for source, target in _by_name(graph, symbols, homes)]
    return Neighbourhood(symbols, relevance, _calls_among(graph, symbols, sorted(links), overriders))


def _most_relevant(graph: Graph, scores: dict[int, float]) -> list[int]:
    files = graph.code_files
    production = (key for key in scores if not files[key >> FILE_SHIFT].is_test)
    return heapq.nsmallest(RELEVANT_SYMBOLS, production, lambda k: (-scores[k], files[k >> FILE_SHIFT].path, k))


def _calls_among(
    graph: Graph,
    symbols: dict[SymbolId, Symbol],
    links: Sequence[tuple[SymbolId, SymbolId, str]],
    overriders: dict[SymbolId, list[SymbolId]],
) -> dict[SymbolId, dict[SymbolId, bool]]:
    working = {source for source, _, _ in links}
    callables = {key for key, symbol in symbols.items() if symbol.kind in STEP_KINDS}
    run_with = _run_with_objects(graph, symbols)

    def reached_by(target: SymbolId, confidence: str) -> dict[SymbolId, bool]:
        # A member that does its own work tells the usual story. One that calls nothing stands for its overriders.
        is_open, is_sure = confidence == Confidence.INFERRED and target not in working, confidence != Confidence.GUESS
        reached = dict.fromkeys(overriders.get(target, ()) if is_open else (), False)
        reached |= {member.id: is_sure and member.kind == SymbolKind.CONSTRUCTOR for member in run_with.get(target, ())}
        return reached | {target: is_sure} if target in callables else reached

    calls: dict[SymbolId, dict[SymbolId, bool]] = defaultdict(dict)
    for source, target, confidence in links:
        for callee, is_sure in reached_by(target, confidence).items() if source in callables else ():
            if callee != source:
                calls[source][callee] = is_sure or calls[source].get(callee, False)
    return dict(calls)


def _run_with_objects(graph: Graph, symbols: dict[SymbolId, Symbol]) -> dict[SymbolId, list[Symbol]]:
    """By class: its constructor, and its special methods if it has no other way of being used."""
    members = defaultdict(list)
    for key, symbol in symbols.items():
        owner = enclosing(key)
        if symbol.kind == SymbolKind.CONSTRUCTOR or (
            SPECIAL_METHOD.fullmatch(symbol.name) and not graph.calls.has_plain_method(owner)
        ):
            members[owner].append(symbol)
    return members


def _by_name(graph: Graph, symbols: dict[SymbolId, Symbol], homes: list[int]) -> list[tuple[SymbolId, SymbolId]]:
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

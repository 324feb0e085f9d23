"""The code that is to one subject what given code is to another: `ChapterRepo.destroy` for `BookRepo.destroy`."""

import heapq
from collections.abc import Set

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import singular
from graphkeep.query.search.stems import parts_in
from graphkeep.store.graph import Graph

SEARCHED_FILES = 4
MIN_PATH_LIKENESS = 0.6
MIN_NAME_LIKENESS = 0.6
OWNER_WEIGHT = 0.5
MIN_PART_CHARS = 4


def counterparts(graph: Graph, models: list[Symbol], words: list[str]) -> dict[Symbol, list[Symbol]]:
    """Of each model that has any, one for each subject among the words. It is a file where no symbol is alike."""
    subjects = {singular(word) for word in words}
    paths = [file.path for file in graph.code_files.values() if any(s in file.path.lower() for s in subjects)]
    parts = {path: _parts(path) for path in paths}
    # People say "shelves" of what the code calls `Bookshelf`.
    known = set().union(*parts.values())
    subjects |= {part for part in known for short in subjects if len(short) >= MIN_PART_CHARS and part.endswith(short)}
    found = {}
    for model in models:
        new = subjects - _parts(model.id)
        best = (_counterpart(graph, model, subject, new, parts) for subject in sorted(new))
        if symbols := list(dict.fromkeys(filter(None, best))):
            found[model] = symbols
    return found


def _counterpart(graph: Graph, model: Symbol, subject: str, new: Set[str], parts: dict[str, set[str]]) -> Symbol | None:
    home, name, owner = _parts(model.path), _parts(model.name), _parts(model.qualified_name.rpartition(".")[0])
    likeness = {path: _likeness(home, own, new) for path, own in parts.items() if subject in own}
    alike = [path for path, value in likeness.items() if value >= MIN_PATH_LIKENESS]
    nearest = heapq.nlargest(SEARCHED_FILES, alike, key=likeness.__getitem__)
    scores: dict[Symbol, float] = {}
    for path in [*nearest, model.path]:
        for symbol in graph.symbols_in(path):
            is_of_kind = symbol.kind == model.kind or {symbol.kind, model.kind} <= CALLABLE_KINDS
            if not is_of_kind or subject not in _parts(symbol.id):
                continue
            by_name = _likeness(name, _parts(symbol.name), new)
            if by_name >= MIN_NAME_LIKENESS:
                by_owner = _likeness(owner, _parts(symbol.qualified_name.rpartition(".")[0]), new)
                scores[symbol] = by_name + likeness.get(path, 1) + OWNER_WEIGHT * by_owner
    if scores:
        return max(scores, key=scores.__getitem__)
    twins = [symbol for path in nearest[:1] if likeness[path] == 1 for symbol in graph.symbols_in(path)[:1]]
    return next((symbol for symbol in twins if symbol.kind is SymbolKind.FILE), None)


def _parts(name: str) -> set[str]:
    return set(map(singular, parts_in(name)))


def _likeness(model: Set[str], other: Set[str], new: Set[str]) -> float:
    """The share of words in common, where the new subject's words may stand for one of the model's."""
    lost, gained = model - other, other - model
    swapped = 1 if lost and not gained.isdisjoint(new) else 0
    alike = len(model & other) + swapped
    different = len(lost) - swapped + len(gained - new)
    return alike / (alike + different) if different else 1

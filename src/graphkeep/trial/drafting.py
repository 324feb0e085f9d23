"""Drafting tasks from the graph. A seeded shuffle picks them: how well graphkeep would answer one plays no part."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.store.graph import Graph
from graphkeep.trial.grading import is_mentioned
from graphkeep.trial.model import EDIT, FLOW, IMPACT, INVESTIGATION, Task

# The search for tasks of a type ends after this many starting points.
TRIED = 1500
# In calls.
LONGEST_FLOW, INVESTIGATED_DEPTH = 5, 3
MOST_CALLERS, MOST_EDITED_FILES, MOST_INVESTIGATED = 8, 4, 12
# An open question has many right answers, so it needs only this share of its mentions.
INVESTIGATED_SHARE = 0.6
PLAIN_NAME_PENALTY = 3
COMMENT_OR_IMPORT = re.compile(r"\s*(?:#|//|/?\*|--|(?:import|from|use|using) )")
SIDE_FOLDERS = re.compile(r"(?:^|/)(?:_?examples?|docs?(?:_\w+)?|bench\w*|perf[\w-]*|scripts|vendor|third_party)/")


class Draft(NamedTuple):
    size: int  # how much there is to find
    prompt: str
    mentions: tuple[str, ...] = ()
    at_least: int = 0
    check: str = ""


def _named(symbol: Symbol) -> str:
    return f"`{symbol.qualified_name}` in {symbol.path}"


def _is_telling(name: str) -> bool:
    """An answer could have a plain word such as `run` by chance."""
    return not name.startswith("__") and bool(re.search(r"[a-z0-9][A-Z]|[a-z0-9]_[a-z]", name))


def _worth(names: tuple[str, ...]) -> int:
    """A wrong answer that lacks only a plain name might pass, so tasks without one come first."""
    return sum(1 if _is_telling(name) else -PLAIN_NAME_PENALTY for name in names)


def _can_be_asked(symbol: Symbol) -> bool:
    """It is a function of the product, and a prompt can name it."""
    if symbol.kind not in (SymbolKind.FUNCTION, SymbolKind.METHOD) or symbol.local or symbol.in_test:
        return False
    is_plain = re.fullmatch(r"[\w.]+", symbol.qualified_name) and symbol.path.isprintable()
    return bool(is_plain) and not SIDE_FOLDERS.search(symbol.path)


class _Calls:
    """The calls among production functions and methods."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        tests = {file.path for file in graph.files.values() if file.is_test}
        symbols = graph.all_symbols()
        self.namesakes = Counter(symbol.name for symbol in symbols)
        self.symbols = {symbol.id: symbol for symbol in symbols if symbol.path not in tests and _can_be_asked(symbol)}
        self.callees: dict[SymbolId, dict[SymbolId, None]] = defaultdict(dict)
        self.callers: dict[SymbolId, dict[SymbolId, None]] = defaultdict(dict)
        self.may_reach: dict[SymbolId, set[SymbolId]] = defaultdict(set)
        self.dispatched: set[SymbolId] = set()
        for edge in graph.all_edges():
            if edge.kind == EdgeKind.OVERRIDES:
                self.dispatched |= {edge.source, edge.target}
                self.may_reach[edge.target].add(edge.source)
            elif edge.kind in (EdgeKind.CALLS, EdgeKind.REFERENCES):
                self.may_reach[edge.source].add(edge.target)
            is_between = edge.source != edge.target and edge.source in self.symbols and edge.target in self.symbols
            if edge.kind == EdgeKind.CALLS and edge.confidence != Confidence.GUESS and is_between:
                self.callees[edge.source][edge.target] = self.callers[edge.target][edge.source] = None

    @cached_property
    def texts(self) -> dict[str, str]:
        paths = (file.path for file in self.graph.files.values())
        return {path: "\n".join(self.graph.read_lines(path) or ()) for path in paths}

    def ways_from(self, start: SymbolId, depth: int) -> dict[SymbolId, tuple[SymbolId, ...]]:
        """The shortest way to each, nearest first."""
        ways: dict[SymbolId, tuple[SymbolId, ...]] = {start: (start,)}
        queue = [start]
        for source in queue:
            for target in self.callees[source] if len(ways[source]) <= depth else ():
                if target not in ways:
                    ways[target] = (*ways[source], target)
                    queue.append(target)
        return ways

    def reaches(self, start: SymbolId, end: SymbolId, avoiding: SymbolId) -> bool:
        """By any call that may happen."""
        seen, queue = {start, avoiding}, [start]
        for source in queue:
            queue += (fresh := self.may_reach[source] - seen)
            seen |= fresh
            if end in seen:
                return True
        return False


def _flow(calls: _Calls, start: Symbol) -> Draft | None:
    """Only steps that no other way avoids are asked for, so that any true answer has them."""
    ways = [way for way in calls.ways_from(start.id, LONGEST_FLOW).values() if len(way) > 2]
    for way in islice(reversed(ways), 3):
        *between, end = (calls.symbols[step] for step in way[1:])
        if len({start.path, end.path, *(step.path for step in between)}) < 2:
            continue
        needed = [step for step in between if not calls.reaches(start.id, end.id, step.id)]
        if len(needed) == len(between):
            prompt = (
                f"How does {_named(start)} end up calling {_named(end)}? "
                "Name each function on the way, in order. Do not change any file."
            )
            names = tuple(step.name for step in between)
            return Draft(_worth(names), prompt, names)
    return None


def _impact(calls: _Calls, changed: Symbol) -> Draft | None:
    callers = [calls.symbols[caller] for caller in calls.callers[changed.id]]
    if len(callers) > MOST_CALLERS or changed.id in calls.dispatched or all(c.path == changed.path for c in callers):
        return None
    prompt = (
        f"I want to give {_named(changed)} one more required parameter. Which functions, tests aside, would have to "
        "change because they call it? Name each one. Do not change any file."
    )
    names = tuple(dict.fromkeys(caller.name for caller in callers if not caller.name.startswith("__")))
    return Draft(_worth(names), prompt, names)


def _edit(calls: _Calls, renamed: Symbol) -> Draft | None:
    """The check searches the text, so it needs no installed project, and does not rest on the graph."""
    if not _is_worth_renaming(calls, renamed):
        return None
    old = renamed.name
    new, word = old + ("_v2" if "_" in old.strip("_") else "V2"), re.compile(rf"\b{old}\b")
    files = [path for path, text in calls.texts.items() if old in text and word.search(text)]
    if len(files) > MOST_EDITED_FILES or calls.namesakes[new] or not all(map(str.isprintable, files)):
        return None
    if _means_more(calls, renamed, word, files):
        return None
    prompt = (
        f"Rename {_named(renamed)} to `{new}` in all source files, their tests and comments included. "
        "Leave no alias under the old name, and change nothing else."
    )
    check = (
        f"for file in {shlex.join(files)}; do\n"
        f'  grep -qw {new} "./$file" && ! grep -Hnw {old} "./$file" || exit 1\n'
        "done"
    )
    return Draft(len(files), prompt, check=check)


def _is_worth_renaming(calls: _Calls, symbol: Symbol) -> bool:
    """It is used in another file, and its name is its own."""
    name = symbol.name
    if calls.namesakes[name] > 1 or symbol.id in calls.dispatched or not _is_telling(name) or not name.isascii():
        return False
    is_used_elsewhere = any(calls.symbols[caller].path != symbol.path for caller in calls.callers[symbol.id])
    return is_used_elsewhere and not any(name in path for path in calls.texts)


def _means_more(calls: _Calls, symbol: Symbol, word: re.Pattern[str], files: list[str]) -> bool:
    """A parameter or a library's function of that name must stay, and the check would call that wrong."""
    uses = Counter((edge.path, edge.line) for edge in calls.graph.edges_to(symbol.id))
    uses[symbol.path, symbol.line] += 1
    return any(
        len(word.findall(line)) > uses[path, number] and not COMMENT_OR_IMPORT.match(line)
        for path in files
        for number, line in enumerate(calls.texts[path].split("\n"), 1)
    )


def _investigation(calls: _Calls, start: Symbol) -> Draft | None:
    reached = [calls.symbols[symbol] for symbol in calls.ways_from(start.id, INVESTIGATED_DEPTH)][1:]
    # Small helpers are rightly left out of an explanation.
    weighty = sorted(reached, key=lambda symbol: symbol.line - symbol.end_line)
    names = tuple(dict.fromkeys(symbol.name for symbol in weighty if _is_telling(symbol.name)))[:MOST_INVESTIGATED]
    if len({symbol.path for symbol in reached}) < 2 or len(reached) > 3 * MOST_INVESTIGATED:
        return None
    prompt = (
        f"{_named(start)} sometimes gives a wrong result, and nobody knows why. Work out everything that it relies on "
        "in this repository, at least three calls deep. Name each function that could be to blame, with its file and "
        "what could go wrong there. Do not change any file."
    )
    return Draft(len(names), prompt, names, max(round(len(names) * INVESTIGATED_SHARE), 1))


# How each type is drafted, and the size at which a draft is as good as any.
DRAFTERS: dict[str, tuple[Callable[[_Calls, Symbol], Draft | None], int]] = {
    FLOW: (_flow, 3),
    IMPACT: (_impact, 4),
    EDIT: (_edit, 3),
    INVESTIGATION: (_investigation, 10),
}


def draft_tasks(graph: Graph, each: int) -> list[Task]:
    """Fewer of a type where the code has no fitting place."""
    calls = _Calls(graph)
    return [task for task_type in DRAFTERS for task in _tasks_of(calls, task_type, each)]


def _tasks_of(calls: _Calls, task_type: str, each: int) -> Iterator[Task]:
    draft_at, wanted_size = DRAFTERS[task_type]
    linked = [symbol for symbol in calls.symbols.values() if calls.callees[symbol.id] or calls.callers[symbol.id]]
    drafts: list[Draft] = []
    for symbol in Random(task_type).sample(linked, min(len(linked), TRIED)):
        draft = draft_at(calls, symbol)
        if draft and (draft.check or (draft.mentions and not is_mentioned(draft.mentions, draft.prompt))):
            drafts.append(draft)
            if len(_distinct([found for found in drafts if found.size >= wanted_size])) >= each:
                break
    best = _distinct(sorted(drafts, key=lambda draft: -min(draft.size, wanted_size)))
    for number, draft in enumerate(best[:each], 1):
        mentions = tuple((name,) for name in dict.fromkeys(draft.mentions))
        yield Task(f"{task_type}-{number}", task_type, draft.prompt, mentions, draft.at_least, draft.check, True)


def _distinct(drafts: list[Draft]) -> list[Draft]:
    """Without those that mostly expect what an earlier one does."""
    kept: list[Draft] = []
    asked: set[str] = set()
    for draft in drafts:
        if 2 * len(asked.intersection(draft.mentions)) <= len(draft.mentions):
            kept.append(draft)
            asked.update(draft.mentions)
    return kept

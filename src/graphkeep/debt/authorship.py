"""Whether a change wrote a function's code, or only edited, renamed, moved or extracted what was there.

It goes by the words of the files that differ. Only those are parsed, and only once a finding asks.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from functools import cache, cached_property
from itertools import pairwise
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.ids import SymbolId, last_name_of, path_of, split_id, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.debt.analysis.trees import Trees
from graphkeep.query.line_kinds import is_comment_or_import
from graphkeep.worktree.contents import Tree
from graphkeep.worktree.sources import source_text

WORD = re.compile(r"[\w$]+")
DOCSTRING = re.compile(r'(?m)^[ \t]*+"""(?s:.*?)(?:"""|\Z)')
CODE_KINDS = CALLABLE_KINDS | {SymbolKind.PROPERTY}
# A body of so few words does nothing yet, as in `raise NotImplementedError("export is still to do")`.
STUB_WORDS = 8
# A body was pasted if a function gained this share of its size, and the second share of its very words.
PASTED_SIZE, PASTED_WORDS = 0.7, 0.4
# Code was moved if some other code lost this share of its pairs of words. Less will do if that one is gone.
MOVED_PAIRS, RENAMED_PAIRS = 0.5, 0.3
# Of the code that has lost one pair, so much is looked at. This keeps a large change linear.
MAX_LOSERS = 30

Pairs = Counter[tuple[str, str]]


class Code(NamedTuple):
    """The words of a function without its signature and comments, or of a file outside its functions."""

    words: list[str]
    is_function: bool = True

    @property
    def pairs(self) -> Pairs:
        return Counter(pairwise(self.words))


NO_CODE = Code([])


class Authorship:
    def __init__(self, trees: Trees, before: Tree, after: Tree, moved: Callable[[SymbolId], SymbolId]) -> None:
        """`moved` gives an old symbol's id once its file is renamed."""
        self._trees, self._before, self._after, self._moved = trees, before, after, moved
        self._unchanged = cache(lambda path: self._read(after, {path}))

    @cached_property
    def _changed(self) -> set[str]:
        return {path for path, _ in self._before.items() ^ self._after.items() if languages.entry_for(path)}

    @cached_property
    def _old(self) -> dict[SymbolId, Code]:
        return {self._moved(name): code for name, code in self._read(self._before, self._changed).items()}

    @cached_property
    def _new(self) -> dict[SymbolId, Code]:
        return self._read(self._after, self._changed)

    def _read(self, tree: Tree, paths: set[str]) -> dict[SymbolId, Code]:
        # The parser's pool is slow to load, and most changes add no copy.
        from graphkeep.index.past import records_of

        contents, found = self._trees.contents(tree, paths & tree.keys()), dict[SymbolId, Code]()
        for record in records_of(contents):
            text = source_text(record.path, contents[record.path])
            found |= _code_in(record.path, text, [entry.symbol for entry in record.entries])
        return found

    def new_functions(self) -> set[SymbolId]:
        return {name for name, code in self._new.items() if code.is_function and self.is_new(name)}

    def is_new(self, name: SymbolId) -> bool:
        """It was not there, or only as a stub, and its code was nowhere that has now lost it."""
        if path_of(name) not in self._changed or name not in self._new:
            return False
        old = self._old.get(name)
        was_empty = old is None or len(old.words) <= min(STUB_WORDS, len(self._new[name].words) / 2)
        return was_empty and name not in self._heirs

    def has_grown(self, name: SymbolId) -> bool:
        """By more than a stub's worth of words that came from nowhere else."""
        return path_of(name) in self._changed and self._gained(name).total() > STUB_WORDS and name not in self._heirs

    def has_pasted(self, name: SymbolId, original: SymbolId) -> bool:
        """Whether an old function has gained the body of another, and not both of them the same lines."""
        source = self._new if path_of(original) in self._changed else self._unchanged(path_of(original))
        body, gained = Counter(source.get(original, NO_CODE).words), self._gained(name)
        size = min(body.total(), len(self._new.get(name, NO_CODE).words))
        if original in self._old and not self.is_new(original) and self._gained(original).total() > size * PASTED_WORDS:
            return False
        return size > 0 and gained.total() >= size * PASTED_SIZE and (gained & body).total() >= size * PASTED_WORDS

    def _gained(self, name: SymbolId) -> Counter[str]:
        return Counter(self._new.get(name, NO_CODE).words) - Counter(self._old.get(name, NO_CODE).words)

    @cached_property
    def _heirs(self) -> set[SymbolId]:
        """The functions that gained what other code lost. Each loss is inherited once, by the best match."""
        lost, gained = _surplus(self._old, self._new), _surplus(self._new, self._old)
        losers: dict[tuple[str, str], list[SymbolId]] = defaultdict(list)
        for name, pairs in lost.items():
            for pair in pairs:
                if len(losers[pair]) < MAX_LOSERS:
                    losers[pair].append(name)

        def is_inherited(name: SymbolId, loser: SymbolId, count: int) -> bool:
            """A function that is renamed may be extended at the same time."""
            is_renamed = name not in self._old and loser not in self._new and count >= MOVED_PAIRS * sizes[loser]
            return count >= (RENAMED_PAIRS if is_renamed else MOVED_PAIRS) * len(gained[name])

        sizes = {name: len(pairs) for name, pairs in lost.items()}
        claims = [
            (last_name_of(name) == last_name_of(loser), path_of(name) == path_of(loser), count, name, loser)
            for name, pairs in gained.items()
            if self._new[name].is_function
            for loser, _ in Counter(loser for pair in pairs for loser in losers[pair]).most_common(MAX_LOSERS)
            if loser != name and is_inherited(name, loser, count := len(pairs.keys() & lost[loser].keys()))
        ]
        heirs = set()
        for *_, name, loser in sorted(claims, reverse=True):
            if name not in heirs and is_inherited(name, loser, len(lost[loser] & gained[name])):
                heirs.add(name)
                lost[loser] -= gained[name]
        # What lies in a function moves with it.
        return heirs.union(name for name in self._new.keys() - self._old.keys() if _has_outer(name, heirs))

    def has_removed_namesake(self, name: SymbolId) -> bool:
        """Of an old function, whether another one of its name is gone."""
        return last_name_of(name) in self._removed and not self.is_new(name)

    @cached_property
    def _removed(self) -> set[str]:
        gone, come = self._old.keys() - self._new.keys(), self._new.keys() - self._old.keys()
        return {last_name_of(name) for name in gone}.difference(map(last_name_of, come))

    def has_dropped(self, word: str) -> bool:
        """Whether some file spells it less often than it did."""
        return word in self._dropped

    @cached_property
    def _dropped(self) -> set[str]:
        paths = {path for path, _ in self._before.items() - self._after.items()}
        targets = {path: self._moved(SymbolId(path)) for path in paths}
        old = self._trees.at_hand(self._before, paths)
        new = self._trees.at_hand(self._after, self._after.keys() & targets.values())
        return {
            word
            for path, target in targets.items()
            if path in old and (target in new or target not in self._after)
            for word in _counted(path, old[path]) - _counted(target, new.get(target, b""))
        }


def _counted(path: str, content: bytes) -> Counter[str]:
    return Counter(WORD.findall(source_text(path, content)))


def _has_outer(name: SymbolId, outers: set[SymbolId]) -> bool:
    path, qualified = split_id(name)
    return any(symbol_id(path, qualified[: dot.start()]) in outers for dot in re.finditer(r"\.", qualified))


def _surplus(one: dict[SymbolId, Code], other: dict[SymbolId, Code]) -> dict[SymbolId, Pairs]:
    differing = (name for name, code in one.items() if code != other.get(name))
    return {name: pairs for name in differing if (pairs := one[name].pairs - other.get(name, NO_CODE).pairs)}


def _code_in(path: str, text: str, symbols: list[Symbol]) -> dict[SymbolId, Code]:
    """Overloads are one function."""
    lines, found = text.split("\n"), dict[SymbolId, Code]()
    outside = dict(enumerate(lines, 1))
    for symbol in symbols:
        if symbol.kind in CODE_KINDS:
            words = _words(lines[symbol.line - 1 : symbol.end_line])
            found.setdefault(symbol.id, Code([])).words.extend(words[len(WORD.findall(symbol.signature)) :])
            for line in range(symbol.line, symbol.end_line + 1):
                outside.pop(line, None)
    return found | {symbol_id(path): Code(_words(outside.values()), is_function=False)}


def _words(lines: Iterable[str]) -> list[str]:
    kept = DOCSTRING.sub("", "\n".join(lines)).split("\n")
    return [word for line in kept if not is_comment_or_import(line) for word in WORD.findall(line)]

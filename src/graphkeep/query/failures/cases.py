"""The tests of a file, each with its lines: the functions that a runner calls, and the blocks that have a title."""

import re
from functools import cache
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.query.impact.suite import Suite
from graphkeep.store.graph import Graph

TITLE = re.compile(r"""(["'`])((?>\\.|(?!\1)[^\\])++)\1""")
CLOSER = re.compile(r"[})\]]|end\b")
# The title may stand below a long head, as after a table of arguments.
HEAD_LINES = 2


class Case(NamedTuple):
    symbol: Symbol  # for a block, a function without a name
    title: str = ""  # of a block
    groups: tuple[str, ...] = ()  # the heads of the blocks around it


class Cases:
    """It reads each file once."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self.suite = graph, Suite(graph)
        self.blocks_in = cache(self._blocks_in)

    def around(self, path: str, line: int) -> Case | None:
        spanning = (s for s in self._graph.symbols_in(path)[1:] if s.first_line <= line <= s.end_line)
        named = (Case(symbol) for symbol in spanning if self.is_named_test(symbol))
        blocks = [case for case in self.blocks_in(path) if case.symbol.line <= line <= case.symbol.end_line]
        return blocks[-1] if blocks else next(named, None)

    def is_named_test(self, symbol: Symbol) -> bool:
        return symbol.kind in (SymbolKind.FUNCTION, SymbolKind.METHOD) and self.suite.is_test(symbol)

    def _blocks_in(self, path: str) -> list[Case]:
        """A block has no symbol, so its lines are told by their indentation."""
        entry, file = languages.entry_for(path), self._graph.file_at(path)
        if not entry or not entry.test_blocks or not file or not file.is_test:
            return []
        opens = re.compile(
            rf"(?:{'|'.join(map(re.escape, entry.test_blocks.split()))})(?:\.(?!desc|step)\w+)*(?:\(| [^=])"
        )
        lines, cases = self._graph.lines(path) or [], []
        outer: list[tuple[int, str]] = []
        for number, line in enumerate(lines, 1):
            if not (text := line.strip()):
                continue
            depth = _depth(line)
            while outer and outer[-1][0] >= depth:
                outer.pop()
            if opens.match(text):
                end = _end_of(lines, number)
                titles = map(TITLE.search, lines[number - 1 : min(end, number - 1 + HEAD_LINES)])
                title = next((found[2] for found in titles if found), "")
                block = Symbol(path, "", "", SymbolKind.FUNCTION, number, end, number, text, "", False)
                cases.append(Case(block, title, tuple(head for _, head in outer)))
            outer.append((depth, text))
        return cases


def _end_of(lines: list[str], start: int) -> int:
    depth, end = _depth(lines[start - 1]), start
    for number in range(start + 1, len(lines) + 1):
        if not (text := lines[number - 1].strip()):
            continue
        # A text of several lines may go back to the margin.
        if _depth(lines[number - 1]) == depth or (_depth(lines[number - 1]) < depth and CLOSER.match(text)):
            if not CLOSER.match(text) or _depth(lines[number - 1]) < depth:
                return end
            if not text.endswith(("{", "(", " do")):
                return number
        end = number
    return end


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip())

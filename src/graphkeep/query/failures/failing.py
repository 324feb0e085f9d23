"""The tests that pasted text reports as failing: by a frame in one, or by its name or title on a line with a mark."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.model import Symbol
from graphkeep.core.words import ASCII_PART, searchable
from graphkeep.query.failures.cases import Case, Cases
from graphkeep.query.failures.evidence import Evidence, folders_among, only_best
from graphkeep.query.impact.suite import is_test_code
from graphkeep.query.search.mentions import files_named, symbol_at
from graphkeep.query.search.traces import NAME, PATH_FORM, Frame, frames_in
from graphkeep.store.graph import Graph

MAX_HEADINGS = 150
# How far above a title its file or its group may be named.
HEADING_LINES = 40
MAX_FILES = 12
MAX_TITLE_WORDS = 6
# A heading has little but the titles of a test and of its groups. A list of tasks may only share a phrase with one.
TITLE_SHARE = 0.7
# How runners head a failure. A title is looked for only after the first kind of mark.
TITLE_MARK = re.compile(r"^\s*(?:[✖✗✕✘×●⨯]|FAIL\w*|not ok \d*|\d+\) |rspec \S+|(?=\S+ > .* FAILED$))")
NAME_MARK = re.compile(
    r"\bFAIL|^\s*Failed |^ERROR(?::| \S+::)|^___+ \S|^---- \S+ stdout|^\[ERROR\] +[\w.$]+[:. ]|^\w[\w:]*#test_"
    r"|^(?:\w+ )?[^\s:]+::\S+$"
)
# How people say it.
WORDS = re.compile(r"(?i)\b(?:fail(?:s|ed|ing|ure)?|flaky|broken?|(?:fix|debug) (?:the )?`?\S*test\w*)\b")
PASSED = re.compile(r"\bPASS|^\s*(?:[✓✔√]|ok |Passed )|\.\.\. ok$")
# Without a mark, these tell a failure from any other trace that runs through a test.
ASSERTION = re.compile(r"(?i)assert|\bexpected\b|\btimed? ?out\b")
PATH = re.compile(PATH_FORM)
QUOTED = re.compile(r"""(?<!\w)["'“`](.{8,200})["'”`](?!\w)""")
COMPOUND = re.compile(r"[^\W_]_+[^\W_]|[a-z\d][A-Z]")
AFTER_TITLE = re.compile(r"(?:[(\[][^()\[\]]*+[)\]]|[\d.]++ ?m?s|FAILED|[_─]++)\s*$")
# Where a title is filled in for each row of a table.
HOLE = re.compile(r"%[a-z#]|[$#]\{[^}]*+\}|\$\w+")


class Failure(NamedTuple):
    case: Case
    line: int  # at which it failed, or 0
    frames: list[tuple[Symbol, int]]  # further in, innermost first
    report: list[str]  # what the runner printed of it


def failures_in(graph: Graph, lines: list[str]) -> tuple[list[Failure], bool]:
    """Also says whether the text has more headings than were read."""
    failing = [(index, line) for index, line in enumerate(lines) if not PASSED.search(line)]
    marked = [index for index, line in failing if TITLE_MARK.match(line) or NAME_MARK.search(line)]
    said = [index for index, line in failing if WORDS.search(line)]
    if not marked and not said and not (lines[1:] and any(map(ASSERTION.search, lines))):
        return [], False
    finder = _Finder(graph, lines)
    read = sorted(list(dict.fromkeys(marked + said))[:MAX_HEADINGS])
    headed = {index: case for index in read if (case := finder.headed_at(index))}
    last = marked[MAX_HEADINGS] if len(marked) > MAX_HEADINGS else len(lines)
    found: dict[Case, Failure] = {}
    for start, end in pairwise([0, *headed, last]):
        for failure in finder.reported(lines[start:end], headed.get(start) if end > start else None):
            # A runner names a test again in its summary, without its frames.
            if failure.case not in found or (failure.line and not found[failure.case].line):
                found[failure.case] = failure
    return list(found.values()), last < len(lines)


class _Finder:
    def __init__(self, graph: Graph, lines: list[str]) -> None:
        self._graph, self._lines, self._cases = graph, lines, Cases(graph)
        self._words = set(NAME.findall("\n".join(lines)))

    def reported(self, report: list[str], headed: Case | None) -> Iterator[Failure]:
        """Frames come innermost first, so each test has those before its own."""
        inner: list[tuple[Symbol, int]] = []
        lines: dict[Case, int] = {}
        frames: dict[Case, list[tuple[Symbol, int]]] = {}
        for frame in frames_in("\n".join(line for line in report if "Warning: " not in line)):
            if not (place := self._place_of(frame, headed)):
                continue
            symbol, line = place
            case = self._cases.around(symbol.path, line or symbol.line) if is_test_code(symbol) else None
            if case is None:
                inner.append(place)
                continue
            # A test's head is given as its place, and says nothing of where it failed.
            lines[case] = lines.get(case) or (line if line > case.symbol.line else 0)
            frames[case], inner = frames.get(case, []) + inner, []
        if headed and headed not in lines:
            yield Failure(headed, 0, inner, report)
        yield from (Failure(case, line, frames[case], report) for case, line in lines.items())

    def _place_of(self, frame: Frame, headed: Case | None) -> tuple[Symbol, int] | None:
        test = headed.symbol if headed else None
        is_within = test and test.line <= frame.line <= test.end_line
        if test and is_within and any(file.path == test.path for file in files_named(self._graph, frame.path)):
            return test, frame.line
        return next(((symbol, line) for _, symbol, line in symbol_at(self._graph, frame)), None)

    def headed_at(self, index: int) -> Case | None:
        """The one test that fits best. A heading may go on in the next line, and its file stand in one nearby."""
        line = self._lines[index]
        near = " ".join(self._lines[index : index + 2])
        if fitting := list(self._by_name(line, near)):
            return only_best(fitting)
        quoted = QUOTED.search(line)
        if not TITLE_MARK.match(line):
            # A sentence is no title, unless it is in quotes.
            return only_best(self._by_title(quoted[1], [], [])) if quoted and line[0].isalpha() else None
        above = self._lines[max(index - HEADING_LINES, 0) : index]
        heads = [line, *(text for text in reversed(above) if text.lstrip().startswith("FAIL"))][:2]
        named = next(filter(None, map(self._files_named_in, heads)), [])
        return only_best(list(self._by_title(line, above, named)) or (self._by_title(line, above, []) if named else ()))

    def _by_name(self, line: str, near: str) -> Iterator[tuple[Evidence, Case]]:
        words, nearby = NAME.findall(PATH.sub(_unless_source, line)), set(NAME.findall(near))
        for word in dict.fromkeys(words):
            is_qualified = re.search(rf"(?:\.|::|#){word}\b", line)
            namesakes = self._graph.symbols_named(word) if COMPOUND.search(word) or is_qualified else []
            spelled = {
                symbol: len(nearby.intersection(NAME.findall(symbol.id)) - {word})
                for symbol in namesakes
                if symbol.name == word and is_test_code(symbol)
            }
            # One plain word is a test's name only beside that of its class or file.
            most = max([*spelled.values(), 0 if COMPOUND.search(word) else 1])
            for symbol in (symbol for symbol, number in spelled.items() if number == most):
                if self._cases.is_named_test(symbol):
                    yield (most, folders_among(symbol.path, self._words)), Case(symbol)

    def _by_title(self, line: str, before: list[str], named: list[str]) -> Iterator[tuple[Evidence, Case]]:
        """In the files that are `named`, a function's name may be printed as a title too."""
        said, above = _spaced(PATH.sub(_unless_source, line)), _spaced(" ".join(before))
        heading = AFTER_TITLE.sub("", TITLE_MARK.sub("", line))
        words = set(_spaced(heading).split()) if not named else set(said.split())
        for path in named or self._files_with_title(heading):
            methods = self._cases.suite.named_tests(path).values() if named else ()
            for case in [*self._cases.blocks_in(path), *map(Case, methods)]:
                title = case.title or re.sub(r"^(?:test_?|it_)", "", case.symbol.name)
                pieces = [piece for piece in map(_spaced, HOLE.split(PATH.sub(_unless_source, title))) if piece.strip()]
                size = sum(len(piece.split()) for piece in pieces)
                if not size or not all(piece in said for piece in pieces):
                    continue
                groups = {word for head in case.groups for word in _spaced(head).split()}
                shared = len(words & (groups | set(" ".join(pieces).split())))
                if named or (len(words) > 1 and shared >= TITLE_SHARE * len(words)):
                    yield (shared, size, _spaced(path) in above, len(groups.intersection(above.split()))), case

    def _files_named_in(self, line: str) -> list[str]:
        """By a path, or by the name of a class."""
        paths = [file.path for path in PATH.findall(line) for file in files_named(self._graph, path.replace("\\", "/"))]
        classes = (word for word in NAME.findall(line) if re.search(r"[a-z\d](?:Tests?|Spec)$", word))
        paths += [symbol.path for word in classes for symbol in self._graph.symbols_named(word)]
        return [path for path in dict.fromkeys(paths) if self._cases.suite.holds_tests(path)][:MAX_FILES]

    def _files_with_title(self, heading: str) -> list[str]:
        """Those that have its last words."""
        title = re.split(r" [>›] ", heading)[-1]
        words = [word for word in searchable(title).split() if word.isalpha()][-MAX_TITLE_WORDS:]
        for phrases in ([*words, " ".join(words[-2:])], words) if words else ():
            files = self._graph.files_among(self._graph.words.code.files_with_phrases(phrases)).values()
            if paths := [file.path for file in files if file.is_test and self._cases.suite.holds_tests(file.path)]:
                return paths[:MAX_FILES]
        return []


def _unless_source(path: re.Match[str]) -> str:
    """The file `test_cart.py` does not name a test `test_cart`."""
    return " " if languages.entry_for(path[0]) else path[0]


def _spaced(text: str) -> str:
    """Runners print a name as a title, and a title as a name."""
    words = (ASCII_PART.findall(word) if word.isascii() else [word] for word in re.findall(r"\w+", text))
    return f" {' '.join(part for parts in words for part in parts).lower()} "

"""Where in this repository each diagnostic is."""

import re
from typing import NamedTuple

from graphkeep.query.failures.diagnostics import Diagnostic, Severity
from graphkeep.query.failures.evidence import Evidence, folders_among, only_best
from graphkeep.query.search.mentions import files_named
from graphkeep.query.search.traces import NAME
from graphkeep.store.graph import Graph

MAX_NAMESAKES = 30
# A shorter line, such as `return;`, stands in too many places to tell one.
MIN_QUOTE_CHARS = 12
GUTTER = re.compile(r"\s*>?\s*(?P<number>\d*)\s*[|│]?")
LETTER = re.compile(r"[^\W\d]")


class Fault(NamedTuple):
    path: str
    line: int
    column: int
    severity: Severity
    message: str  # without the source that it quotes


def fault_of(graph: Graph, diagnostic: Diagnostic, words: set[str]) -> Fault | None:
    """Of files of one name, the one that fits the message and the `words` of the whole paste, if only one does."""
    paths = [file.path for file in files_named(graph, diagnostic.path) if not file.skipped][:MAX_NAMESAKES]
    return only_best(fit for path in paths if (fit := _in_file(graph, path, diagnostic, words)))


def _in_file(graph: Graph, path: str, diagnostic: Diagnostic, words: set[str]) -> tuple[Evidence, Fault] | None:
    """The file may have been edited since, so a line that is quoted outweighs its number."""
    source = [text.strip() for text in graph.lines(path) or ()]
    known, line = set(source), diagnostic.line
    said, quoted, failing = [], [], []
    for row in diagnostic.message:
        gutter = GUTTER.match(row)
        number, text = (gutter["number"], row[gutter.end() :].strip()) if gutter else ("", row)
        if LETTER.search(text) and text in known:
            quoted.append(text)
            if len(text) >= MIN_QUOTE_CHARS and number in ("", str(line)):
                failing.append(text)
        else:
            said.append(row)
    if failing and source[line - 1 : line] != failing[:1] and set(source[line - 1 : line]).isdisjoint(quoted):
        numbers = (number for number, text in enumerate(source, 1) if text == failing[0])
        line = min(numbers, key=lambda number: abs(number - diagnostic.line))
    if not 0 < line <= len(source):
        return None
    message = "\n".join(said)
    shared = set(NAME.findall(source[line - 1])).intersection(NAME.findall(message))
    evidence = len(failing), len(shared), folders_among(path, words), len(source[line - 1]) > 0
    return evidence, Fault(path, line, diagnostic.column, diagnostic.severity, message)

"""The errors and warnings in pasted text. They come in three layouts:

a.c:3:7: error: message        error: message        a.js
                                 --> a.rs:3:7          3:7  error  message

An editor copies them as JSON, which is a fourth.
"""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from graphkeep import languages
from graphkeep.query.search.traces import PATH_FORM, PLACE

MAX_MESSAGE_LINES = 16
COLUMN = r"(?:[:,] ?(?:col )?(?P<column>\d{1,9})(?:-\d+|[,:]\d+[,:]\d+)?)?[)\]]?"
AFTER_PLACE = re.compile(COLUMN + r"(?::(?= |$)| -(?= ))? *(?P<message>.*)")
SEVERITY = re.compile(r"(?i:\b(?:(?P<error>error)|(?P<warning>warn(?:ing)?)|(?P<note>note|help|info))\b)")
# What may stand before a place: `[ERROR]`, `##[error]`, `e: file:///`, `** (CompileError)`, `vet:` or `ERROR in`.
TAG = re.compile(r"(?P<error>(?i:error)|^e: )|(?P<warning>(?i:warn)|^w: )")
ARROW = re.compile(r"\s*(?:-->|[┌└╭][─-]+[\[▸]?|,-\[)")
HEADING = re.compile(r"\s*(?:(?i:error|warning|note|help)\b[^:]{0,40}:|[A-Z]+\d+ |[×⚠] )")
FILE_ALONE = re.compile(rf"(?:\s*Line\s+|FILE: )?(?:\S*:|[/\\A-Z][^:]*? )??{PATH_FORM}(?: \(in context .*)?")
ROW = re.compile(r"\s*(?:Line )?:?(\d{1,9})(?::(?P<column>\d{1,9}):?)?(?: \| (?=[A-Z]{5})|  +)(?P<message>[^\s|│].*)")
EDITOR_FIELD = re.compile(r'\s*"(resource|severity|message|startLineNumber|startColumn)": "?(.*?)"?,?$')
EDITOR_ERROR = "8"
# A search prints its hits in the same way, but code seldom starts as a sentence does.
UNSPACED_SENTENCE = re.compile(r":(?=[A-Z][a-z]+ \S+ \S+ .*\.$)")
# A linter's code stands for the severity.
CODE = re.compile(r"\[?[A-Z]{1,4}\d{1,5}\b")


class Severity(IntEnum):
    ERROR = 0
    WARNING = 1
    NOTE = 2  # a further place that belongs to the one before


class Diagnostic(NamedTuple):
    path: str  # as it was printed
    line: int
    column: int  # from 1, or 0
    severity: Severity
    message: list[str]  # its lines, among which may be quoted source


def diagnostics_in(lines: list[str]) -> list[Diagnostic]:
    starts = dict(_starts(lines))
    found = []
    for index, start in starts.items():
        end = index + 1
        while end < min(len(lines), index + MAX_MESSAGE_LINES) and end not in starts and _goes_on(lines, end):
            end += 1
        found.append(start._replace(message=[*start.message, *lines[index + 1 : end]]))
    return found + list(_copied_from_editor(lines))


def _copied_from_editor(lines: list[str]) -> Iterator[Diagnostic]:
    fields: dict[str, str] = {}
    for field in filter(None, map(EDITOR_FIELD.match, lines)):
        fields[field[1]] = field[2].replace("\\n", "\n").replace('\\"', '"').replace("\\\\", "\\")
        line, column = fields.get("startLineNumber", ""), fields.get("startColumn", "")
        if line.isdecimal() and column.isdecimal():
            severity = Severity.ERROR if fields.get("severity", EDITOR_ERROR) == EDITOR_ERROR else Severity.WARNING
            path, message = fields.get("resource", ""), fields.get("message", "").split("\n")
            yield Diagnostic(path, int(line), int(column), severity, message)
            fields = {}


def _goes_on(lines: list[str], index: int) -> bool:
    """A message ends at a blank line, unless the source is quoted below that."""
    if not lines[index]:
        return index + 1 < len(lines) and re.match(r"\s*>? ?\d+ ", lines[index + 1]) is not None
    return not HEADING.match(lines[index]) and not FILE_ALONE.fullmatch(lines[index])


def _starts(lines: list[str]) -> Iterator[tuple[int, Diagnostic]]:
    listed_file = ""
    for index, line in enumerate(lines):
        if listed_file and (row := ROW.match(line)):
            severity = _severity(SEVERITY.match(row["message"])) or Severity.ERROR
            yield index, Diagnostic(listed_file, int(row[1]), int(row["column"] or 0), severity, [row["message"]])
        elif place := re.search(PLACE, line):
            if diagnostic := _at_place(lines, index, place):
                yield index, diagnostic
        elif "." in line and (alone := FILE_ALONE.fullmatch(line)) and languages.entry_for(alone[1]):
            listed_file = alone[1].replace("\\", "/")


def _at_place(lines: list[str], index: int, place: re.Match[str]) -> Diagnostic | None:
    """None for a stack frame, a search's hit, or a place in a sentence."""
    before, rest = lines[index][: place.start()], lines[index][place.end() :]
    if not before and languages.entry_for(place[1]) and UNSPACED_SENTENCE.match(rest):
        rest = f": error {rest[1:]}"
    if not (after := AFTER_PLACE.match(rest)):
        return None
    column, message = int(after["column"] or 0), [after["message"]]
    stated = _severity(SEVERITY.match(message[0].removeprefix("fatal ")))
    tagged = _severity(TAG.search(before))
    severity = tagged if stated is None else stated
    is_set_off = " " in rest[: after.start("message")]
    if ARROW.match(before):
        message = _heading_above(lines, index)
        severity = _severity(SEVERITY.search(message[0][:12])) or Severity.ERROR if message else None
    elif not message[0]:
        # The message is below the place.
        below = "".join(lines[index + 1 : index + 2])
        is_below = (tagged is not None or not before) and column and re.match(r"[\w ]{0,8}error: |[A-Z]+\d+: ", below)
        severity = Severity.ERROR if is_below else None
    elif not is_set_off or (stated is None and re.search(r"\b(?:at|in|from) \S*$", before)):
        severity = None
    elif severity is None and (column or CODE.match(message[0])) and ": " in rest[: after.start("message")]:
        severity = Severity.ERROR
    if severity is None:
        return None
    return Diagnostic(place[1].replace("\\", "/"), int(place[2]), column, severity, message)


def _heading_above(lines: list[str], index: int) -> list[str]:
    for above in range(index - 1, max(index - MAX_MESSAGE_LINES, -1), -1):
        if HEADING.match(lines[above]):
            return lines[above:index]
    return []


def _severity(word: re.Match[str] | None) -> Severity | None:
    return Severity[word.lastgroup.upper()] if word and word.lastgroup else None

"""What SQL declares or alters, in any dialect: tables and their columns, views, indexes, routines and types."""

import re
from collections.abc import Iterator

from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import BLOCK_COMMENT, Page, Part, blank

Span = tuple[int, int]

# Comments, strings and the bodies of routines. A `DO` block is run at once, so what it declares counts.
HIDDEN = re.compile(
    rf"""--.*|(?m:^)#.*|{BLOCK_COMMENT}|'(?>[^'\\]|\\'(?![,);\s])|\\[^']|\\)*+'?|(?P<name>"[^"\n]*+"|`[^`\n]*+`)"""
    r"|(?P<run>\b(?i:DO)\s++\$\w*+\$|\b(?i:END)[\s;]*+\$\w*+\$)|(?P<tag>\$(?:[A-Za-z_]\w*+)?\$)(?<!DELIMITER \$\$)"
    r"(?s:.*?)(?:(?P=tag)|\Z)"
)
_NAME = r"""(?:"[^"\n]++"|`[^`\n]++`|\[[^\[\]\n]++\]|[\w$#{}]++)"""
# The schema is no part of a name.
_QUALIFIED = rf"(?:{_NAME}\.){{0,3}}(?P<name>{_NAME})"
_IF = r"(?>IF\s++(?:NOT\s++)?EXISTS\s++)?+"
_MODIFIERS = (
    r"(?:(?:OR\s++(?:REPLACE|ALTER)|GLOBAL|LOCAL|TEMP(?:ORARY)?|UNLOGGED|VIRTUAL|EXTERNAL|FOREIGN|MATERIALIZED|RECURSIVE"
    r"|UNIQUE|(?:NON)?CLUSTERED|FULLTEXT|SPATIAL|CONSTRAINT|(?:DEFINER|ALGORITHM)\s*+=\s*+\S++|SQL\s++SECURITY\s++\w++)\s++){0,6}"
)
DECLARATION = re.compile(
    rf"(?i)\b(?:CREATE\s++{_MODIFIERS}(?P<what>TABLE|VIEW|INDEX|FUNCTION|PROCEDURE|PROC|TRIGGER|TYPE|DOMAIN|SEQUENCE|POLICY)"
    rf"\s++(?>CONCURRENTLY\s++)?+|ALTER\s++TABLE\s++){_IF}(?>ONLY\s++)?+(?!ON\s){_QUALIFIED}"
)
ROUTINES = ("function", "procedure", "proc", "trigger")
STATEMENT_END = re.compile(r"(?i);|\n(?:GO|/|DELIMITER\b.*)[ \t]*+(?=\n|\Z)")
BLOCK_MARK = re.compile(
    r"(?i)\b(?:(?P<open>BEGIN(?!\s++TRAN)|CASE)|END\s++(?:IF|LOOP|WHILE|REPEAT)|(?P<close>END(?:\s++CASE)?))\b"
    rf"|(?P<end>{STATEMENT_END.pattern.removeprefix('(?i)')})"
)
LIST_MARK = re.compile(r"[(),]")
OPENS_LIST = re.compile(r"(?i)\s*+(?:USING\s++\w++\s*+)?\(")
_NO_COLUMN = (
    r"(?!(?:CONSTRAINT|UNIQUE|LIKE|FULLTEXT|SPATIAL|PARTITION|DEFAULT)\b|(?:PRIMARY|FOREIGN)\s++KEY|(?:CHECK|EXCLUDE)\s*+(?:\(|USING)"
    rf"|PERIOD\s++FOR|(?:KEY|INDEX|CHECK)\s*+(?:{_NAME}\s*+)?(?:\((?!\d|max\))|$))"
)
COLUMN = re.compile(rf"(?i){_NO_COLUMN}(?P<name>{_NAME})")
ALTERED = re.compile(
    rf"(?i)(?:RENAME\s++TO\s++(?:{_NAME}\.)?(?P<table>{_NAME})"
    rf"|(?P<verb>ADD|DROP|RENAME|CHANGE|MODIFY|ALTER)\s++(?:COLUMN\s++{_IF}|{_IF}{_NO_COLUMN}(?!(?:INDEX|KEY)\s))"
    rf"(?P<name>{_NAME})(?:\s++(?:TO\s++)?(?P<new>{_NAME}))?)"
)


def read(page: Page) -> list[Part]:
    code = HIDDEN.sub(_hidden, page.text) if "DELIMITER $$" not in page.text else _without_delimiters(page.text)
    found = list(DECLARATION.finditer(code))
    parts: list[Part] = []
    for head, limit in zip(found, [*(each.start() for each in found[1:]), len(code)], strict=False):
        what, table = (head["what"] or "").lower(), _unquoted(head["name"])
        end = _end(code, head.end(), limit, is_routine=what in ROUTINES)
        if not what:
            parts += _altered(page, code, table, head, end)
            continue
        kind = SymbolKind.TABLE if what in ("table", "view") else SymbolKind.SCHEMA
        parts.append(page.part((table,), kind, head.start(), end))
        if what == "table" and (opening := OPENS_LIST.match(code, head.end(), end)):
            for item in _items(code, opening.end(), end):
                if column := COLUMN.match(code, *item):
                    parts.append(page.part((table, _unquoted(column["name"])), SymbolKind.COLUMN, *item))
    return parts


def _hidden(found: re.Match[str]) -> str:
    """A string keeps its last character, so that a statement that ends with one has its last line."""
    text = found[0]
    if found["name"] or found["run"]:
        return text
    return blank(text[:-1]) + "'" if text[0] in "'$" else blank(text)


def _without_delimiters(text: str) -> str:
    """In MySQL's scripts `$$` ends a statement, and quotes nothing."""
    return HIDDEN.sub(_hidden, text.replace("$$", " ;"))


def _end(code: str, start: int, limit: int, *, is_routine: bool) -> int:
    """A routine has statements of its own between BEGIN and END."""
    depth = 0
    for mark in (BLOCK_MARK if is_routine else STATEMENT_END).finditer(code, start, limit):
        depth += (mark.lastgroup == "open") - (mark.lastgroup == "close")
        if depth <= 0 and (mark.lastgroup == "end" or not is_routine):
            limit = mark.end() if mark[0] == ";" else mark.start()
            break
    return start + len(code[start:limit].rstrip())


def _items(code: str, start: int, end: int) -> Iterator[Span]:
    """What stands between the commas, up to the bracket that closes the list."""
    depth = 0
    for mark in LIST_MARK.finditer(code, start, end):
        depth += (mark[0] == "(") - (mark[0] == ")")
        if depth < 0:
            end = mark.start()
            break
        if depth == 0 and mark[0] == ",":
            yield _trimmed(code, start, mark.start())
            start = mark.end()
    yield _trimmed(code, start, end)


def _trimmed(code: str, start: int, end: int) -> Span:
    text = code[start:end]
    return end - len(text.lstrip()), start + len(text.rstrip())


def _altered(page: Page, code: str, table: str, head: re.Match[str], end: int) -> Iterator[Part]:
    """A renamed column is a part under both names."""
    for start, stop in _items(code, head.end(), end):
        action = ALTERED.match(code, start, stop)
        if action is None:
            continue
        if action["table"]:
            yield page.part((_unquoted(action["table"]),), SymbolKind.TABLE, head.start(), stop)
            continue
        is_renamed = action["verb"].lower() in ("rename", "change")
        for name in filter(None, (action["name"], action["new"] if is_renamed else "")):
            yield page.part((table, _unquoted(name)), SymbolKind.COLUMN, start, stop)


def _unquoted(name: str) -> str:
    return name.strip('"`[]')

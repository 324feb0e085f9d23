"""The secrets in a table's rows, which the name of their column marks: in SQL, CSV and Markdown."""

import re
from collections.abc import Iterable, Iterator

from graphkeep.masking.document import Document, Span
from graphkeep.masking.names import Evidence, evidence_of
from graphkeep.masking.values import is_secret

Columns = dict[int, tuple[str, Evidence]]  # those that may hold a secret, by their position

_TABLE = r"""(?P<table>[\w."`\[\]]{1,200}+)\s*+"""
CREATE = re.compile(rf"(?i)CREATE TABLE (?:IF NOT EXISTS )?{_TABLE}\((?P<columns>[^;]{{0,20000}}+)")
INSERT = re.compile(
    rf"(?i)(?:INTO|COPY) {_TABLE}(?:\((?P<columns>[^()]*+)\)\s*+)?(?:VALUES?\b|(?P<copy>FROM stdin;\n))"
)
SQL_TOKEN = re.compile(r"""'((?>[^'\\]|\\.|'')*+)'?|"([^"\n]*+)"|[(),;]|(?i:\bINSERT\b)""")
BRACKETED = re.compile(r"\([^()]*+\)")
MARKDOWN_TABLE = re.compile(r"(?m)^(\|.*+)\n\|[ :|-]++\n((?>\|.*+\n?)++)")
ROW = re.compile(r".+")
HEADER_CHARS = 5000


def column_secrets(document: Document) -> Iterator[Span]:
    text = document.text
    if document.suffix in ("sql", "dump"):
        yield from _in_sql(text)
    elif document.suffix in ("csv", "tsv", "psv"):
        header = text[:HEADER_CHARS].partition("\n")[0]
        separator = max(",;\t|", key=header.count)
        yield from _in_rows(text, (len(header), len(text)), separator, _telling(header.split(separator)))
    elif document.suffix in ("md", "mdx") and "\n|" in text:
        for table in MARKDOWN_TABLE.finditer(text):
            # Such a column may as well say whether a password is needed.
            names = _telling(table[1].split("|"))
            yield from _in_rows(
                text, table.span(2), "|", {at: (name, Evidence.LIKELY) for at, (name, _) in names.items()}
            )


def _telling(names: Iterable[str]) -> Columns:
    named = ((name, evidence_of(name.lower().removesuffix("_hash"))) for name in (n.strip(' \t\n"`[]*') for n in names))
    return {position: column for position, column in enumerate(named) if column[1] >= Evidence.LIKELY}


def _secret(text: str, span: Span, column: tuple[str, Evidence] | None) -> list[Span]:
    value = text[slice(*span)]
    bare = value.strip(' "`')
    start = span[0] + value.find(bare)
    return [(start, start + len(bare))] if column and is_secret(bare, column[1], column[0]) else []


def _in_rows(text: str, rows: Span, separator: str, columns: Columns) -> Iterator[Span]:
    mark = re.escape(separator)
    cells = re.compile(rf'("(?>[^"]|"")*+"(?={mark}|$)|[^{mark}]*+)(?:{mark}|$)')
    for row in ROW.finditer(text, *rows) if columns else ():
        for position, cell in zip(range(max(columns) + 1), cells.finditer(text, *row.span()), strict=False):
            yield from _secret(text, cell.span(1), columns.get(position))


def _in_sql(text: str) -> Iterator[Span]:
    """A dump may name the columns only where it creates the table."""
    declared = {
        table["table"]: _telling(
            "".join(column.split()[:1]) for column in BRACKETED.sub("", table["columns"]).split(",")
        )
        for table in CREATE.finditer(text)
    }
    inserts = list(INSERT.finditer(text))
    for insert, limit in zip(inserts, [*(each.start() for each in inserts[1:]), len(text)], strict=False):
        columns = _telling(insert["columns"].split(",")) if insert["columns"] else declared.get(insert["table"])
        if columns and insert["copy"]:
            end = text.find("\n\\.", insert.end() - 1, limit)
            yield from _in_rows(text, (insert.end(), end if end >= 0 else limit), "\t", columns)
        elif columns:
            yield from _in_values(text, (insert.end(), limit), columns)


def _in_values(text: str, values: Span, columns: Columns) -> Iterator[Span]:
    depth = position = 0
    for token in SQL_TOKEN.finditer(text, *values):
        if token.lastindex:
            yield from _secret(text, token.span(token.lastindex), columns.get(position)) if depth else ()
        elif token[0] in "()":
            depth += 1 if token[0] == "(" else -1
            position = position if depth else 0
        elif token[0] == ",":
            position += depth == 1
        else:
            return

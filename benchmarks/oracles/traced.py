"""A traced oracle: what really ran under a project's tests. It is a gzipped TSV with a header.

A function is `path::Owner.name`. Code without a name belongs to the function around it.

    kind  source  target
    ran   test    function  without what runs while a module is imported. A test may be a whole file.
    call  caller  callee    a row for each place; `line` and `column` give the end of the calling expression

Only Python's tracer gives calls. `how` tells, for each:

    call       the caller's own call expression, or a built-in function that it called
    attribute  reading or setting an attribute, such as a property
    operator   an operator or a statement, such as `in`, `for` or `with`
    resume     a generator or coroutine was advanced; the function that made it may be another
    library    a library's code lies between the two
    runner     no function of the project lies above, as for a fixture; the source is the test
"""

import csv
import gzip
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

RAN, CALL = "ran", "call"


class Row(NamedTuple):
    kind: str
    source: str
    target: str
    how: str = ""
    line: int = 0
    column: int = 0


def read_rows(file: Path) -> list[Row]:
    with gzip.open(file, "rt", encoding="utf-8", newline="") as text:
        _, *rows = csv.reader(text, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Row(kind, source, target, how, int(line), int(column)) for kind, source, target, how, line, column in rows]


def write_rows(file: Path, rows: Iterable[Row]) -> None:
    text = "".join("\t".join(map(str, row)) + "\n" for row in [Row._fields, *sorted(set(rows))])
    file.write_bytes(gzip.compress(text.encode(), mtime=0))

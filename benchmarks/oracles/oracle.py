"""An oracle: every call site of a project as a type checker resolves it. docs/accuracy.md has the format."""

import csv
import gzip
import re
import sys
from collections import defaultdict
from typing import NamedTuple

COLUMNS = (
    "path line column callee caller caller_line caller_end decorates status "
    "target_path target_line target_end target_name"
).split()


class Span(NamedTuple):
    path: str
    line: int
    end: int
    name: str

    def holds(self, line: int) -> bool:
        return self.line <= line <= self.end

    def __str__(self) -> str:
        return f"{self.name} ({self.path}:{self.line})" if self.name else self.path


class Site(NamedTuple):
    line: int
    callee: str
    caller: Span  # the outermost named function, or the file
    decorates: int
    status: str
    targets: list[Span]


def whole_file(path: str) -> Span:
    return Span(path, 0, sys.maxsize, "")


def last_name(name: str) -> str:
    """`Run` for `(*Engine).Run`."""
    return str((re.findall(r"[\w$]+", name) or [""])[-1])


def read_oracle(file: str) -> dict[str, list[Site]]:
    """The sites of each path. The file may be gzipped."""
    by_place: dict[tuple[str, int, str], Site] = {}
    with (gzip.open if file.endswith(".gz") else open)(file, "rt", encoding="utf-8", newline="") as text:
        for row in csv.DictReader(text, delimiter="\t", quoting=csv.QUOTE_NONE):
            path, line = row["path"], int(row["line"])
            caller = whole_file(path)
            if row["caller"]:
                caller = Span(path, int(row["caller_line"]), int(row["caller_end"]), row["caller"])
            site = Site(line, last_name(row["callee"]), caller, int(row["decorates"] or 0), row["status"], [])
            site = by_place.setdefault((path, line, row["column"]), site)
            if row["target_path"]:
                lines = int(row["target_line"]), int(row["target_end"])
                site.targets.append(Span(row["target_path"], *lines, row["target_name"]))
    by_path = defaultdict(list)
    for (path, _, _), site in by_place.items():
        by_path[path].append(site)
    return dict(by_path)

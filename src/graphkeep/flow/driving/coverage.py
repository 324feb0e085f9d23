"""How many of a run's changed lines the tests ran, from a Cobertura, JaCoCo, LCOV or Go report."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from itertools import groupby
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import common_ending

GO_BLOCK = re.compile(r"(?m)^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)\r?$")

# A file as the report names it, a line, and whether it ran. Line 0 only says that the file was measured.
LineRun = tuple[str, int, bool]


class Coverage(NamedTuple):
    total: int
    missed: dict[str, list[int]]

    @property
    def percent(self) -> float:
        return 100 * (self.total - sum(map(len, self.missed.values()))) / self.total if self.total else 100


def measure(root: Path, report: str, changed: Mapping[str, set[int]]) -> Coverage:
    files: dict[str, dict[int, bool]] = {}
    for name, number, has_run in _hits(root, report):
        lines = files.setdefault(name, {})
        lines[number] = has_run or lines.get(number, False)
    if not files:
        raise GraphkeepError(f"{report} names no file. It must be a Cobertura, JaCoCo, LCOV or Go report.")
    suffixes = {PurePosixPath(name).suffix for name in files}
    total, missed = 0, {}
    for path, numbers in changed.items():
        known = _lines_of(root, path, files)
        if known is None:
            # Most tools leave out a file that no test loads.
            known = dict.fromkeys(numbers, False) if PurePosixPath(path).suffix in suffixes else {}
        total += len(numbers & known.keys())
        missed[path] = sorted(number for number in numbers if known.get(number) is False)
    return Coverage(total, {path: numbers for path, numbers in missed.items() if numbers})


def _lines_of(root: Path, path: str, files: dict[str, dict[int, bool]]) -> dict[int, bool] | None:
    """A report names a file from the root, from a source folder, or behind a module's name."""
    if path in files:
        return files[path]

    like = [
        name
        for name in files
        if (name.endswith(f"/{path}") or path.endswith(f"/{name}") or common_ending(name, path) > 1)
        and not (root / name).is_file()
    ]
    return files[max(like, key=lambda name: (common_ending(name, path), -len(name)))] if like else None


def _hits(root: Path, report: str) -> Iterator[LineRun]:
    content = (root / report).read_bytes()
    text = content.decode("utf-8-sig", "replace")
    try:
        found = (
            _xml(root, content)
            if text.lstrip().startswith("<")
            else _go(text)
            if text.startswith("mode:")
            else _lcov(text)
        )
        for name, number, has_run in found:
            yield posixpath.normpath(name.replace("\\", "/")).removeprefix(f"{root.as_posix()}/"), number, has_run
    except (ElementTree.ParseError, ValueError, KeyError) as error:
        raise GraphkeepError(f"{report} cannot be read as a coverage report: {error}.") from None


def _xml(root: Path, content: bytes) -> Iterator[LineRun]:
    top = ElementTree.fromstring(content)
    sources = [root / source.text.strip() for source in top.iter("source") if source.text]
    for element in top.iterfind(".//class[@filename]"):
        name = element.attrib["filename"]
        name = next((str(source / name) for source in sources if (source / name).is_file()), name)
        yield name, 0, True
        yield from ((name, int(line.attrib["number"]), line.attrib["hits"] != "0") for line in element.iter("line"))
    for package in top.iter("package"):
        for element in package.iter("sourcefile"):
            name = posixpath.join(package.attrib["name"], element.attrib["name"])
            yield name, 0, True
            yield from ((name, int(line.attrib["nr"]), line.attrib["ci"] != "0") for line in element.iter("line"))


def _go(text: str) -> Iterator[LineRun]:
    for name, first, last, times in GO_BLOCK.findall(text):
        yield from ((name, number, times != "0") for number in range(int(first), int(last) + 1))


def _lcov(text: str) -> Iterator[LineRun]:
    name = ""
    for line in text.splitlines():
        if line.startswith("SF:"):
            name = line[3:]
            yield name, 0, True
        elif line.startswith("DA:"):
            number, times, *_ = line[3:].split(",")
            yield name, int(number), times != "0"


def spans(numbers: list[int]) -> str:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

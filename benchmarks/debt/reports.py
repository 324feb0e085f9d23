"""What each tool reports of a work tree. A peer runs with its widest settings, and what any of its runs says counts."""

import json
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from measuring import Subject

DEAD, DEPENDENCY, CYCLE, COPY = KINDS = ("dead", "dependency", "cycle", "copy")

# A kind of debt, and the report's entry.
Report = tuple[str, Any]


def _output(tool: Subject, *words: str) -> str:
    """Most of them exit 1 on findings."""
    done = subprocess.run([tool.program, *words], cwd=tool.root, env=tool.environment, capture_output=True, text=True)
    if done.returncode > 1:
        raise SystemExit(f"{tool.program} {' '.join(words)} failed: {done.stderr[-300:]}")
    return done.stdout


def _kind_of(name: str) -> str:
    """By a rule's or a list's name."""
    name = name.lower()
    if "circular" in name or "cycle" in name:
        return CYCLE
    if "clone" in name or name == "duplicate-code":
        return COPY
    if "dependenc" in name:
        return DEPENDENCY if name.startswith("unused") or name in ("dependencies", "devdependencies") else ""
    return (
        DEAD
        if name.startswith(("unused", "unreachable")) or name in ("files", "exports", "types", "enummembers")
        else ""
    )


def _lists(report: dict[str, Any]) -> Iterator[Report]:
    return ((_kind_of(name), entry) for name, listed in report.items() if isinstance(listed, list) for entry in listed)


def graphkeep(tool: Subject) -> Iterator[Report]:
    for finding in json.loads(_output(tool, "check", "--format", "json"))["findings"]:
        yield _kind_of(finding["rule"]), [finding["subject"], *finding["related"]]


def fallow(tool: Subject) -> Iterator[Report]:
    for more in ([], ["--production", "--dupes-mode", "semantic"]):
        report = json.loads(_output(tool, "--format", "json", "--skip", "health", *more))
        yield from (*_lists(report["check"]), *_lists(report["dupes"]))


def knip(tool: Subject) -> Iterator[Report]:
    for more in ([], ["--production"], ["--cycles"]):
        # The config files that it loads may print lines of their own first.
        for issue in json.loads(_output(tool, "--reporter", "json", *more).splitlines()[-1])["issues"]:
            yield from _lists(issue)


def skylos(tool: Subject) -> Iterator[Report]:
    report = json.loads(_output(tool, ".", "--json", "--quality", "--no-upload"))
    for kind, entry in _lists(report):
        # It names modules with dots in a cycle, and its other fields list what the dead code calls.
        told = [entry.get("name"), entry.get("file"), entry.get("message"), *entry.get("cycle", ())] if kind else []
        yield kind, [*told, *(str(name).replace(".", "/") for name in told)]
    for entry in report["quality"]:
        yield _kind_of(entry.get("kind") or ""), [entry.get("name"), entry.get("file"), entry.get("message")]


def jscpd(tool: Subject) -> Iterator[Report]:
    folder = tool.root.parent / "reports"
    common = (".", "--reporters", "json", "--silent", "--output", str(folder))
    _output(tool, *common, "--similarity", "--ignore-identifiers")
    for pair in json.loads((folder / "jscpd-report.json").read_text())["duplicates"]:
        yield COPY, [pair["firstFile"]["name"], pair["secondFile"]["name"]]
    _output(tool, *common, "--dead-code", "--dead-code-categories", "all")
    for finding in json.loads((folder / "basta-report.json").read_text())["findings"]:
        yield DEAD, [finding["path"], finding["name"]]


# Each with its program below the peers' folder, and the languages that it reads.
PEERS: dict[Callable[[Subject], Iterator[Report]], tuple[Path, tuple[str, ...]]] = {
    fallow: (Path("node_modules/.bin/fallow"), ("TypeScript",)),
    knip: (Path("node_modules/.bin/knip"), ("TypeScript",)),
    skylos: (Path("skylos/bin/skylos"), ("TypeScript", "Python")),
    jscpd: (Path("node_modules/.bin/jscpd"), ("TypeScript", "Python")),
}

"""The flows that `flow init` writes, with a node for each command of each part."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from graphkeep.flow.definition.parts import Part

NodeKeys = dict[str, object]

QUICK_SECONDS, SLOW_SECONDS = (60, 240)
ON_FAILURE = ["  - {on: failed, to: fix, max: 5}", "  - {on: [failed, broken], to: hand-over}"]
AS_PLANNED = "{passed: review-plan, within_plan: true}"
COVERAGE_PERCENT = 80
NO_TESTS = "Run the tests that concern this change, if the project has any."
# Text that YAML reads as itself without quotes.
PLAIN = r"(?!(?i:null|true|false|yes|no|on|off)$)(?:[A-Za-z]|\./)[\w./{}=&' -]*[\w.}]"


def template_text(name: str, parts: list[Part]) -> str:
    values = _checks(parts) if name == "checks" else _lifecycle(parts)
    text = Template(Path(__file__).with_name(f"{name}.yml").read_text("utf-8")).substitute(values)
    return re.sub(r"\n{3,}", "\n\n", text)


def _checks(parts: list[Part]) -> dict[str, str]:
    linted, tested = [part for part in parts if part.commands.linters], [part for part in parts if part.commands.test]
    lints = [
        (part, _command(part, linter.command, _sources(part, linted)) | _pace(is_quick=linter.is_quick))
        for part in linted
        for linter in part.commands.linters
    ]
    tests = [
        (part, _command(part, part.commands.test, _sources(part, tested)) | _pace(is_quick=False)) for part in tested
    ]
    nodes = _named("lint", lints) | _named("tests", tests) or {"tests": {"step": NO_TESTS, "until": "stop"}}
    return {"names": ", ".join(nodes), "commands": _written(nodes)}


def _pace(*, is_quick: bool) -> NodeKeys:
    return {"after_edit": True, "timeout": QUICK_SECONDS} if is_quick else {"timeout": SLOW_SECONDS}


def _lifecycle(parts: list[Part]) -> dict[str, str]:
    tested = [part for part in parts if part.commands.test]
    tests, measured = [], []
    for part in tested:
        limits: NodeKeys = {"broken": list(part.commands.broken), "timeout": SLOW_SECONDS}
        tests.append((part, _command(part, part.commands.test, _all_files(part, tested)) | limits))
        if run := part.commands.coverage:
            threshold: NodeKeys = {"coverage": {"report": run.report, "threshold": COVERAGE_PERCENT}}
            measured.append((part, _command(part, run.command, _sources(part, tested)) | threshold | limits))
    after_tests = ["next:", f"  - {'coverage' if measured else 'debt'}", *ON_FAILURE]
    # Only a fan-out can end as broken, which the edges ask about.
    steps: dict[str, NodeKeys] = {"run-tests": {"step": NO_TESTS}}
    after_coverage = [f"skip_if: {AS_PLANNED}", "next:", "  - debt", *ON_FAILURE]
    return {
        "tests": _stage("tests", _named("tests", tests) or steps, after_tests),
        "coverage": _stage("coverage", _named("coverage", measured), after_coverage) if measured else "",
        "as_planned": AS_PLANNED,
    }


def _stage(name: str, nodes: dict[str, NodeKeys], onward: list[str]) -> str:
    """One node of that name, or a fan-out to several."""
    lines = "".join(f"\n    {line}" for line in onward)
    if name in nodes:
        return _written(nodes) + lines
    return f"  {name}:\n    parallel: [{', '.join(nodes)}]{lines}\n\n{_written(nodes)}"


def _named(job: str, found: list[tuple[Part, NodeKeys]]) -> dict[str, NodeKeys]:
    nodes: dict[str, NodeKeys] = {}
    is_one_part = len({(part.folder, part.ecosystem.name) for part, _ in found}) == 1
    for part, fields in found:
        words = re.findall(r"[a-z0-9]+", part.folder.rpartition("/")[2].lower()) or [part.ecosystem.name]
        stem = job if is_one_part else "-".join([job, *words])
        names = (stem, *(f"{stem}-{number}" for number in range(2, len(found) + 1)))
        nodes[next(name for name in names if name not in nodes)] = fields
    return nodes


def _command(part: Part, command: str, files: list[str]) -> NodeKeys:
    # The reader takes the space off both ends of a text.
    folder = part.folder if part.folder == part.folder.strip() else f"./{part.folder}/"
    return {"command": command, "folder": folder, "files": files}


def _under(folder: str, glob: str) -> str:
    """The file's globs have no escapes. A wildcard for each special character is safe, since `folder` is exact."""
    literal = re.sub(r"[\\{}\[\]*“”‘’]", "?", folder)
    return f"/{literal}/**/{glob}".removesuffix("/*") if folder else glob


def _inside(part: Part, parts: list[Part]) -> list[Part]:
    prefix = f"{part.folder}/" if part.folder else ""
    return [other for other in parts if other.folder != part.folder and other.folder.startswith(prefix)]


def _sources(part: Part, parts: list[Part]) -> list[str]:
    kin = [other for other in _inside(part, parts) if other.ecosystem.sources == part.ecosystem.sources]
    own = [_under(part.folder, glob) for glob in part.ecosystem.sources]
    return [*own, *(f"!{_under(other.folder, '*')}" for other in kin)]


def _all_files(part: Part, parts: list[Part]) -> list[str]:
    """Templates, data and manifests can break a test too, so these are all that are no other part's."""
    others = [_under(other.folder, "*") for other in _inside(part, parts)]
    beside = [other for other in parts if other.folder == part.folder and other is not part]
    others += [_under(part.folder, glob) for other in beside for glob in other.ecosystem.sources]
    if not others:
        return [_under(part.folder, "*")] if part.folder else []
    return [_under(part.folder, "*"), *(f"!{glob}" for glob in dict.fromkeys(others)), *_sources(part, parts)]


def _written(nodes: Mapping[str, NodeKeys]) -> str:
    return "\n\n".join(
        f"  {name}:" + "".join(f"\n    {key}: {_scalar(value)}" for key, value in fields.items() if value)
        for name, fields in nodes.items()
    )


def _scalar(value: object) -> str:
    return value if isinstance(value, str) and re.fullmatch(PLAIN, value) else json.dumps(value, ensure_ascii=False)

"""What `flow init` says of the commands that it found, and of those that it did not."""

from collections.abc import Iterator

from graphkeep.core.text import some_of
from graphkeep.flow.definition.parts import Part, Survey


def survey_lines(found: Survey, template: str) -> Iterator[str]:
    for part in found.parts:
        yield f"{part.folder or 'The root'} ({part.commands.tool}):"
        yield from (f"  {title:<9} {text}" for title, text in _rows(part, template))
    if not any(part.commands.test for part in found.parts):
        yield "Found no test command, so the agent is only asked to run the tests. Put yours in the file."
    if found.unreadable:
        yield f"Could not read {some_of(found.unreadable)}. Mend that, delete the flow's file, and run this again."
    if found.unknown:
        yield f"Knows no commands for {some_of(found.unknown)}. Add them to the file."
    if found.passed_over:
        yield f"Left out, as examples, fixtures, docs or others' code: {some_of(found.passed_over, 5)}."


def _rows(part: Part, template: str) -> Iterator[tuple[str, str]]:
    commands = part.commands
    yield "tests", commands.test or "none found"
    if template == "checks":
        yield from [("lint", linter.command) for linter in commands.linters] or [("lint", "none found")]
    elif commands.test:
        yield "coverage", commands.coverage.command if commands.coverage else "none found"
    yield from (("left out", remark) for remark in commands.remarks)

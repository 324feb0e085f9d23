"""What the commands that call the API share: opening the repository, and printing a result."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from graphkeep.api.access import Access
from graphkeep.api.repository import Repository
from graphkeep.cli.console import ProgressLine, found_root, print_note, print_text
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.render.limits import broken_manifests_note, stale_note
from graphkeep.results.record import CommandResult

R = TypeVar("R", bound=CommandResult)


@contextmanager
def _access(options: Namespace) -> Iterator[Access]:
    with ProgressLine() as line:
        yield Access(found_root(options), Path.cwd(), progress=line.draw, notify=line.note)


@contextmanager
def opened(options: Namespace) -> Iterator[Repository]:
    """Progress is shown until the `with` ends, so results are printed after it."""
    with _access(options) as access:
        yield Repository(access)


@contextmanager
def accessed(options: Namespace) -> Iterator[Access]:
    """The same, for those of the API's functions that a `Repository` does not offer, such as the ones that write."""
    with _access(options) as access:
        access.recover()
        yield access


def print_result(options: Namespace, result: R, as_text: Callable[[R], str]) -> str:
    """Returns what it has printed."""
    if options.format == "json":
        from graphkeep.results.data import as_json

        print(shown := as_json(result))
    else:
        print_text(shown := as_text(result))
    return shown


def print_answer(options: Namespace, result: R, as_text: Callable[[R], str]) -> None:
    """With a note on each thing that it lacks."""
    if MASK in print_result(options, result, as_text):
        print_note(MASK_NOTE)
    note_limits(result)


def note_limits(result: CommandResult) -> None:
    if result.stale:
        print_note(stale_note(result.stale))
    if result.broken_manifests:
        print_note(broken_manifests_note(result.broken_manifests))
    for gap in result.gaps:
        print_note(gap)


def text_extent(options: Namespace) -> tuple[int, int | None]:
    """The `limit` and `namesakes` that the format needs. One for programs has all namesakes, and quotes no lines."""
    from graphkeep.results.namesakes import MAX_IN_TEXT

    return (0, None) if options.format in ("json", "tests") else (getattr(options, "limit", 0), MAX_IN_TEXT)


def argument_text(argument: str) -> str:
    return os.fsencode(argument).decode(errors="replace")

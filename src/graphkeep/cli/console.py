"""What every command shares: finding the root, showing progress and printing."""

import json
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from graphkeep.agents.interrupted import recovery_note
from graphkeep.agents.table import calling_agents
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path, write_atomically
from graphkeep.core.model import Progress
from graphkeep.core.text import harmless
from graphkeep.worktree.git import is_tracked
from graphkeep.worktree.root import find_root, named_root

REDRAW_SECONDS = 0.1
BAR_CELLS = 24
LINE_WIDTH = 64


def found_root(options: Namespace) -> Path:
    return find_root(Path.cwd()) if options.root is None else named_root(options.root)


def root_of(options: Namespace) -> Path:
    """An edit that was killed there is cleared up first."""
    root = found_root(options)
    if note := recovery_note(root, calling_agents()):
        print_note(note)
    return root


def print_text(text: str) -> None:
    print(harmless(text))


def print_note(text: str) -> None:
    """Beside the result, on stderr."""
    print(harmless(text), file=sys.stderr, flush=True)


def print_json(data: object) -> None:
    print(json.dumps(data))


def write_out(root: Path, name: str, content: bytes) -> None:
    """To the file that --out names."""
    file = Path(name).absolute()
    if file.is_symlink() and is_tracked(root, str(file)):
        raise GraphkeepError(f"{file.name} is a link that came with the repository. Choose another --out.")
    if file.exists() and not file.is_file():
        file.write_bytes(content)
    elif not file.parent.is_dir():
        raise GraphkeepError(f"There is no folder {file.parent}.")
    else:
        write_atomically(real_path(file), content)


def can_ask() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def ask_user(question: str) -> str:
    try:
        return input(harmless(question)).strip().lower()
    except EOFError:
        raise KeyboardInterrupt from None


def confirmed(question: str) -> bool:
    return ask_user(f"{question} [y/N] ") in ("y", "yes")


class ProgressLine:
    """One line on a terminal's stderr that redraws itself, and is gone afterwards."""

    def __init__(self) -> None:
        self._drawn_at, self._is_terminal = 0.0, sys.stderr.isatty()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def draw(self, step: str, done: int, total: int) -> None:
        if self._is_terminal and time.monotonic() - self._drawn_at > REDRAW_SECONDS:
            self._drawn_at = time.monotonic()
            bar = f" [{'#' * (BAR_CELLS * done // total):<{BAR_CELLS}}] {done:,}/{total:,} files" if total else ""
            print(f"\r{step + bar:<{LINE_WIDTH}}", end="", file=sys.stderr, flush=True)

    def note(self, text: str) -> None:
        self._clear()
        print_note(text)

    def _clear(self) -> None:
        if self._drawn_at:
            self._drawn_at = 0.0
            print(f"\r{'':<{LINE_WIDTH}}\r", end="", file=sys.stderr, flush=True)


@contextmanager
def progress_line() -> Iterator[Progress]:
    with ProgressLine() as line:
        yield line.draw

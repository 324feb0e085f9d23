"""Running a command within its time limit."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.arguments import as_argument
from graphkeep.core.processes.children import end_with_children, ended_with_us
from graphkeep.core.processes.programs import find_program
from graphkeep.worktree.git import environment_without_repository

# The shell's own, for a program that is missing or cannot be run.
NOT_RUNNABLE = (126, 127)
PLACEHOLDER = re.compile(r"""(["']?)\{(?:files|paths)\}\1""")
COLOUR = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
KEPT_BYTES = 1_000_000


class Ended(NamedTuple):
    status: int | None  # None if it did not start, or did not end in time
    how: str
    output: str = ""


def shell_words(command: str, paths: Sequence[str] = ()) -> list[str]:
    """Paths go to the shell as arguments, so that no file's name is ever read as code or as an option."""
    arguments = paths if PLACEHOLDER.search(command) else ()
    return [*plain_shell_words(PLACEHOLDER.sub('"$@"', command)), "sh", *map(as_argument, arguments)]


def plain_shell_words(command: str) -> list[str]:
    return [find_program("sh") or "sh", "-c", command]


def run_limited(
    words: list[str],
    root: Path,
    seconds: int,
    variables: Mapping[str, str],
    given: bytes | None = None,
    *,
    inherits: bool = True,
) -> Ended:
    """With a text `given` on stdin the output is an answer, so stderr joins it only after a failure."""
    environment = environment_without_repository() if inherits else {}
    # Files, since a pipe would keep us waiting for whatever the command leaves running.
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(given or b"")
        stdin.seek(0)
        try:
            process = subprocess.Popen(
                words,
                cwd=root,
                env=environment | dict(variables),
                stdin=stdin,
                stdout=stdout,
                stderr=stdout if given is None else stderr,
                start_new_session=True,
            )
        except (OSError, ValueError) as error:
            return Ended(None, f"could not start: {error}")
        status = _waited_for(process, seconds)
        output = b""
        for stream in (stdout, stderr) if status != 0 else (stdout,):
            stream.seek(max(stream.seek(0, os.SEEK_END) - KEPT_BYTES, 0))
            output += stream.read()
    text = COLOUR.sub("", output.decode("utf-8", "replace")).replace("\r\n", "\n").strip()
    return Ended(status, how_it_ended(status, seconds), text)


def how_it_ended(status: int | None, seconds: int) -> str:
    return f"took longer than {seconds} s" if status is None else f"exited with {status}"


def _waited_for(process: "subprocess.Popen[bytes]", seconds: int) -> int | None:
    try:
        with ended_with_us(process):
            return process.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        if process.returncode is None:
            end_with_children(process)

"""One run of the agent's program, until it ends or has to."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from graphkeep.agents.headless import Stage
from graphkeep.core.processes.children import end_with_children, ended_with_us

# An agent that is interrupted gets this long to state what it has used.
GRACE_SECONDS = 10
WATCH_SECONDS = 0.5
SHOWN_ERROR = 300


class Exit(NamedTuple):
    seconds: float
    was_stopped: bool
    complaint: str  # the end of its stderr


def run_agent(
    words: list[str], environment: dict[str, str], stage: Stage, prompt: str, must_stop: Callable[[float], bool]
) -> Exit:
    """`must_stop` is asked again and again, with the seconds so far."""
    with tempfile.TemporaryFile() as stdin, stage.transcript.open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        stdin.write(prompt.encode(errors="replace"))
        stdin.seek(0)
        started = time.monotonic()
        process = subprocess.Popen(
            words, cwd=stage.copy, env=environment, stdin=stdin, stdout=stdout, stderr=stderr, start_new_session=True
        )
        try:
            with ended_with_us(process):
                was_stopped = _watch(process, lambda: must_stop(time.monotonic() - started))
                seconds = time.monotonic() - started
        finally:
            end_with_children(process)
        stderr.seek(0)
        return Exit(seconds, was_stopped, stderr.read().decode(errors="replace").strip()[-SHOWN_ERROR:])


def _watch(process: "subprocess.Popen[bytes]", must_stop: Callable[[], bool]) -> bool:
    """Says whether the agent had to be stopped. After Ctrl-C, too, it is asked first."""
    try:
        while not _ends_within(process, WATCH_SECONDS):
            if must_stop():
                return True
        return False
    finally:
        process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        _ends_within(process, GRACE_SECONDS)


def _ends_within(process: "subprocess.Popen[bytes]", seconds: float) -> bool:
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
    return process.returncode is not None

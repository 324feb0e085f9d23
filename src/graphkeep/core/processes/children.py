"""Leaving nothing behind of a process that was started in a session of its own."""

import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from graphkeep.core.processes.programs import find_program


@contextmanager
def ended_with_us(process: "subprocess.Popen[bytes]") -> Iterator[None]:
    """An agent kills a hook or a shell command that it tires of, and nothing would keep the time limit then."""
    if sys.platform == "win32":
        yield
        return
    words, nowhere = [find_program("sh") or "/bin/sh", "-c", f"read _ || kill -9 -{process.pid}"], subprocess.DEVNULL
    with subprocess.Popen(
        words, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, start_new_session=True
    ) as guard:
        try:
            yield
        finally:
            guard.communicate(b"\n")


def end_with_children(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True)
        else:
            os.killpg(process.pid, signal.SIGKILL)
            # `timeout` and its like move to a process group of their own. Only Linux lists them without a program.
            for entry in Path("/proc").glob("[0-9]*"):
                with suppress(OSError):
                    if os.getsid(int(entry.name)) == process.pid:
                        os.killpg(os.getpgid(int(entry.name)), signal.SIGKILL)
    process.wait()

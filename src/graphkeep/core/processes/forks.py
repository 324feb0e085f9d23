"""Work on a second core, for a process that has no time to start another Python."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def start_fork(work: Callable[[], object]) -> Callable[[], Any]:
    """Gives a function that waits for what `work` returns, as JSON carries it. That is None unless a fork has done it.

    No database may be open, and no other thread at work. The fork goes on to its end if this process does not wait.
    """
    # The libraries of macOS do not survive a fork.
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return lambda: None
    reading, writing = os.pipe()
    child = None
    with suppress(OSError):
        child = os.fork()
    if child == 0:
        os.close(reading)
        _do(work, writing)
    os.close(writing)

    def result() -> Any:
        with open(reading, "rb") as pipe:
            reply = pipe.read()
        if child:
            with suppress(ChildProcessError):
                os.waitpid(child, 0)
        return json.loads(reply) if reply.endswith(b"\n") else None

    return result


def _do(work: Callable[[], object], pipe: int) -> None:
    try:
        # Whoever reads this process's output would wait for the fork too.
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        with open(pipe, "w") as owner:
            print(json.dumps(work()), file=owner)
    finally:
        os._exit(0)

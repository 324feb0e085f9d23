"""Work on a second core, for a process that has no time to start another Python."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any


def start_fork(work: Callable[[], Iterable[object]]) -> Iterator[Any]:
    """Gives what `work` yields, as JSON carries it, and waits for each. It gives nothing unless a fork does the work.

    No database may be open, and no other thread at work. The fork goes on to its end if this process does not wait.
    """
    # The libraries of macOS do not survive a fork.
    if sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2:
        return iter(())
    reading, writing = os.pipe()
    child = None
    with suppress(OSError):
        child = os.fork()
    if child == 0:
        os.close(reading)
        _do(work, writing)
    os.close(writing)

    def results() -> Iterator[Any]:
        with open(reading, "rb") as pipe:
            yield from (json.loads(line) for line in pipe if line.endswith(b"\n"))
        if child:
            with suppress(ChildProcessError):
                os.waitpid(child, 0)

    return results()


def _do(work: Callable[[], Iterable[object]], pipe: int) -> None:
    try:
        # Whoever reads this process's output would wait for the fork too.
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in range(3):
            os.dup2(nowhere, stream)
        with open(pipe, "w") as owner:
            for result in work():
                print(json.dumps(result), file=owner, flush=True)
    finally:
        os._exit(0)

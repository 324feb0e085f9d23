"""A worker's own side: its request in, its replies out, and its failure in words. `workers` starts one."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, NoReturn

import msgspec

from graphkeep.core.errors import explained, is_expected
from graphkeep.core.processes.attempts import OUT_OF_MEMORY
from graphkeep.core.processes.frames import FAILURE_MARK, frame
from graphkeep.core.processes.signals import unwinding

# Takes the parts of the request, as JSON gives them, so a path is a string. Each value that it yields is a reply.
Work = Callable[..., Iterable[Any] | None]

INTERRUPTED = 130


def serve(work: Work) -> NoReturn:
    """For work that leaves nothing behind. Its owner ends it, so Ctrl-C is left to that one."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_at_once(_status_of(work))


def serve_and_clean_up(work: Work) -> NoReturn:
    """For work with files or processes of its own. A signal unwinds it."""
    with unwinding():
        try:
            status = _status_of(work)
        except KeyboardInterrupt:
            status = INTERRUPTED
    end_at_once(status)


def await_owner() -> None:
    """Returns when the owner has ended, however that came about, or has asked this worker to."""
    sys.stdin.buffer.read()


def end_at_once(status: int = 0) -> NoReturn:
    """Freeing millions of objects one by one would only keep the owner waiting."""
    os._exit(status)


def _status_of(work: Work) -> int:
    request = sys.stdin.buffer.readline()
    # The owner may have ended before it had sent all of it.
    if not request.endswith(b"\n"):
        return INTERRUPTED
    try:
        for reply in work(*json.loads(request)) or ():
            if not _try_sending(reply):
                return INTERRUPTED
    except Exception as error:
        if not is_expected(error):
            raise
        with suppress(OSError):
            os.write(sys.stderr.fileno(), f"{FAILURE_MARK}{explained(error)}\n".encode(errors="replace"))
        return OUT_OF_MEMORY if isinstance(error, MemoryError) else 1
    return 0


def _try_sending(reply: object) -> bool:
    """An owner that has stopped listening, as at Ctrl-C, is no failure to tell of."""
    try:
        sys.stdout.buffer.write(frame(msgspec.msgpack.encode(reply)))
        sys.stdout.buffer.flush()
    except OSError:
        return False
    return True

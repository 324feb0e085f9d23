"""The conditions that linking and the debt rules run under. They hold for the whole process, which may be a user's."""

import gc
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# Enough to follow a type through several hundred definitions, and well within the C stack.
RECURSION_LIMIT = 10_000

_LOCK = threading.Lock()
_RESTORING = ExitStack()
_running = 0


@contextmanager
def bulk_work() -> Iterator[None]:
    """Millions of small objects live until the end, and looking for garbage among them finds none.

    The last thread to finish puts back what the first one found.
    """
    global _running
    with _LOCK:
        if not _running:
            _RESTORING.callback(sys.setrecursionlimit, sys.getrecursionlimit())
            _RESTORING.callback(gc.enable if gc.isenabled() else gc.disable)
            sys.setrecursionlimit(RECURSION_LIMIT)
            gc.disable()
        _running += 1
    try:
        yield
    finally:
        with _LOCK:
            _running -= 1
            if not _running:
                _RESTORING.close()

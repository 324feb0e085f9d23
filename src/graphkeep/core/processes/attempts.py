"""Telling a worker's own failure from what the machine or another program did to it."""

import faulthandler
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto

from graphkeep.core.errors import GraphkeepError

# The status with which a worker says that it got no more memory.
OUT_OF_MEMORY = 75
CLOCK_MARK = b"Timeout ("
CRASH_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGSEGV", "SIGBUS", "SIGABRT", "SIGILL", "SIGFPE", "SIGTRAP")
    if hasattr(signal, name)
]
# A job is blamed when it has failed in the same way in a fresh worker too.
FAILURES_TO_BLAME = 2
MOST_ATTEMPTS = 4


class Death(Enum):
    CRASHED = auto()
    TOO_SLOW = auto()
    OUT_OF_MEMORY = auto()
    BROKEN = auto()  # by an exception, which is on its stderr
    KILLED = auto()  # from outside


def cause_of_death(status: int, stderr: bytes) -> Death:
    if sys.platform != "win32" and status < 0:
        if -status == signal.SIGPROF:
            return Death.TOO_SLOW
        return Death.CRASHED if -status in CRASH_SIGNALS else Death.KILLED
    if status == OUT_OF_MEMORY:
        return Death.OUT_OF_MEMORY
    if status != 1:
        return Death.CRASHED
    if CLOCK_MARK in stderr:
        return Death.TOO_SLOW
    # A process that is ended on Windows has this status too, and says nothing.
    return Death.BROKEN if stderr.strip() else Death.KILLED


class Attempts:
    """The deaths of the workers that had one job."""

    def __init__(self, job: str, advice: str = "Free some memory, and try again.") -> None:
        self._job, self._advice = job, advice
        self._deaths: list[Death] = []

    def blame(self, death: Death) -> bool:
        """Whether the job is at fault. If not, it goes to a fresh worker, until that has no prospect."""
        self._deaths.append(death)
        if death != Death.KILLED and self._deaths.count(death) >= FAILURES_TO_BLAME:
            return True
        if len(self._deaths) >= MOST_ATTEMPTS:
            raise GraphkeepError(
                f"{self._job} was ended from outside again and again, as when memory runs out. {self._advice}"
            )
        return False


@contextmanager
def time_limit(seconds: float, *, by_clock: bool = False) -> Iterator[None]:
    """Ends this process even inside a library. Only the processor's time counts, where the system has such a timer."""
    if not by_clock and _set_processor_timer(seconds):
        try:
            yield
        finally:
            _set_processor_timer(0)
        return
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def _set_processor_timer(seconds: float) -> bool:
    if sys.platform == "win32":
        return False
    try:
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, seconds)
    except OSError:
        return False
    return True

"""Ending in good order when the system or another program asks for it."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
# Whoever asked is waiting. What is not cleared up by then is swept by a later run.
UNWINDING_SECONDS = 10


@contextmanager
def unwinding() -> Iterator[None]:
    """SIGTERM and SIGHUP unwind the stack as Ctrl-C does, and the process then dies of that signal."""
    received: list[int] = []

    def interrupt(number: int, _: object) -> None:
        # `timeout` and a closing terminal each send theirs twice.
        if not received:
            received.append(number)
            _exit_later(128 + number)
            raise KeyboardInterrupt

    # One that is ignored, as under `nohup`, stays so.
    handled = [number for number in ENDING_SIGNALS if signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in handled:
            signal.signal(number, interrupt)
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
            # The first process of a container does not die of it.
            sys.exit(128 + received[0])


def _exit_later(status: int) -> None:
    from threading import Timer

    timer = Timer(UNWINDING_SECONDS, os._exit, [status])
    timer.daemon = True
    timer.start()


@contextmanager
def signals_held() -> Iterator[None]:
    """For a step that takes a moment, and whose process must live to tell of it."""
    handlers = {number: signal.signal(number, signal.SIG_IGN) for number in (signal.SIGINT, *ENDING_SIGNALS)}
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)

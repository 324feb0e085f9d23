"""Starting one of graphkeep's modules as a worker, and hearing from it. `serving` is the worker's own side.

A worker gets one request, a line of JSON on its stdin, and writes any number of replies to its stdout. If it fails,
the cause is on its stderr.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, NamedTuple, Self, TypeVar

from graphkeep.core.processes.attempts import Death, cause_of_death
from graphkeep.core.processes.frames import FAILURE_MARK, frames
from graphkeep.core.text import last_line

Reply = TypeVar("Reply")


class WorkerExit(NamedTuple):
    status: int
    stderr: bytes

    @property
    def death(self) -> Death:
        return cause_of_death(self.status, self.stderr)

    @property
    def complaint(self) -> str:
        return complaint_in(self.stderr)


class Worker:
    """It is killed when the `with` ends, unless it has ended by then."""

    def __init__(
        self,
        module: str,
        *request: object,
        folder: Path | None = None,
        environment: Mapping[str, str] | None = None,
        log: IO[bytes] | None = None,
        own_session: bool = False,
    ) -> None:
        """With a `log`, its stderr goes there and not to `wait`. In its own session, no signal to ours reaches it."""
        import tempfile

        with ExitStack() as opened:
            self._errors = None if log else opened.enter_context(tempfile.TemporaryFile())
            self.process = _start(
                module,
                stdout=subprocess.PIPE,
                stderr=log or self._errors,
                cwd=folder,
                env=environment,
                start_new_session=own_session,
            )
            opened.callback(self._end)
            _send(self.process, request)
            self._opened = opened.pop_all()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    def replies(self, kind: type[Reply]) -> Iterator[Reply]:
        """Until the worker ends, however that comes about."""
        import msgspec

        return map(msgspec.msgpack.Decoder(kind).decode, self.encoded_replies())

    def encoded_replies(self) -> Iterator[bytes]:
        assert self.process.stdout
        with self.process.stdout:
            yield from frames(self.process.stdout)

    def wait(self) -> WorkerExit:
        """Closes its stdin first, which ends a worker that serves for as long as its owner lives."""
        _close_stdin(self.process)
        status = self.process.wait()
        if self._errors is None:
            return WorkerExit(status, b"")
        self._errors.seek(0)
        return WorkerExit(status, self._errors.read())

    def _end(self) -> None:
        self.process.kill()
        _close_stdin(self.process)
        self.process.wait()


def start_detached(module: str, *request: object, log: Path | None = None) -> "subprocess.Popen[bytes]":
    """For work that may outlast a hook. It shares no pipe with the agent, which would otherwise wait for it."""
    with open(log or os.devnull, "wb") as errors:
        process = _start(module, stdout=subprocess.DEVNULL, stderr=errors, start_new_session=True)
    _send(process, request)
    _close_stdin(process)
    return process


def complaint_in(stderr: bytes) -> str:
    """The worker's own account of its failure, or else its last words."""
    _, mark, account = stderr.partition(FAILURE_MARK.encode())
    return account.decode(errors="replace").strip() if mark else last_line(stderr)


def _start(module: str, **options: Any) -> "subprocess.Popen[bytes]":
    # Without -P, Python would look for the module in the current folder first, which is an untrusted repository.
    return subprocess.Popen([sys.executable, "-P", "-m", module], stdin=subprocess.PIPE, **options)


def _send(process: "subprocess.Popen[bytes]", request: object) -> None:
    assert process.stdin
    # A worker that has died already is told by its status.
    with suppress(OSError):
        process.stdin.write(json.dumps(request, default=os.fspath).encode() + b"\n")
        process.stdin.flush()


def _close_stdin(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    with suppress(OSError):
        process.stdin.close()

"""Messages to and from a server's process. Threads do the reading and writing, so no server can hold us up."""

import json
import queue
import re
import subprocess
import tempfile
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import IO, Any

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.children import end_with_children, ended_with_us
from graphkeep.store.scratch import scratch_folder

Message = dict[str, Any]

LAST_WORDS_BYTES = 20_000
ERROR_LINE = re.compile(r"\s*\w*(?:error|panic):", re.IGNORECASE)
MAX_MESSAGE_BYTES = 200_000_000


class ServerError(GraphkeepError):
    """The message goes on from the server's name."""


class ServerEndedError(ServerError):
    pass


class Connection:
    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        self._log = log
        self._incoming: queue.Queue[Message | None] = queue.Queue()
        self._outgoing: queue.Queue[Message | None] = queue.Queue()
        threading.Thread(target=self._read, args=[process.stdout], daemon=True).start()
        threading.Thread(target=self._write, args=[process.stdin], daemon=True).start()

    def send(self, message: Message) -> None:
        self._outgoing.put({"jsonrpc": "2.0", **message})

    def receive(self, seconds: float) -> Message | None:
        try:
            message = self._incoming.get(timeout=seconds)
        except queue.Empty:
            return None
        if message is None:
            raise ServerEndedError(f"ended or broke the protocol{self._last_words()}")
        return message

    def close(self) -> None:
        self._outgoing.put(None)

    def _last_words(self) -> str:
        self._log.seek(max(self._log.seek(0, 2) - LAST_WORDS_BYTES, 0))
        lines = self._log.read().decode("utf-8", "replace").strip().splitlines()
        telling = [*filter(ERROR_LINE.match, lines)] or lines
        return f" ({telling[-1].strip()})" if telling else ""

    def _write(self, stream: IO[bytes]) -> None:
        with suppress(OSError), stream:
            while message := self._outgoing.get():
                body = json.dumps(message).encode()
                stream.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                stream.flush()

    def _read(self, stream: IO[bytes]) -> None:
        length = 0
        with suppress(OSError, ValueError, TypeError, RecursionError), stream:
            while line := stream.readline(MAX_MESSAGE_BYTES):
                name, _, value = line.partition(b":")
                if name.lower() == b"content-length":
                    length = min(int(value), MAX_MESSAGE_BYTES)
                elif length > 0 and not line.strip():
                    self._incoming.put(dict(json.loads(stream.read(length))))
                    length = 0
        self._incoming.put(None)


@contextmanager
def server_process(command: list[str], environment: Mapping[str, str]) -> Iterator[Connection]:
    """It starts in an empty folder, where a version manager finds no file of the repository to choose the program."""
    with (
        scratch_folder() as folder,
        tempfile.TemporaryFile() as log,
    ):
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                # A killed server leaves its temporary files.
                env={**environment, "TMPDIR": str(folder)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        except OSError as error:
            raise ServerError(f"could not start ({error.strerror})") from None
        connection = Connection(process, log)
        try:
            with ended_with_us(process):
                yield connection
        finally:
            end_with_children(process)
            connection.close()

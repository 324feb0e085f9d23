"""Link a large first build in several processes. A file's links do not depend on what was linked before it.

Run as a program, this is one of them: it reads a store and paths on stdin, and writes their links.
"""

import os
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path

import msgspec

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Links
from graphkeep.core.processes.attempts import Attempts, Death, cause_of_death
from graphkeep.core.processes.frames import frame, frames
from graphkeep.core.processes.programs import module_command
from graphkeep.index.pool import QUEUED_RECORDS, worker_count
from graphkeep.index.project import StoredProject, answer_rows, bulk_work
from graphkeep.link.linker import Linker
from graphkeep.store import database
from graphkeep.store.facts import FactsReader

# Each process works out the types that its files lean on, so a small share would mostly repeat the others.
FILES_PER_SHARE = 200
MAX_SHARES = 4
# Neighbours lean on the same files.
NEIGHBOURS = 32
ANSWERS_PER_BATCH = 2000

Batch = tuple[list[Links], list[tuple[str, str, bytes]]]

_decode_batch = msgspec.msgpack.Decoder(Batch).decode


def share_count(files: int) -> int:
    return min(worker_count(), MAX_SHARES, files // FILES_PER_SHARE)


def link_in_shares(store: Path, paths: list[str], count: int) -> Iterator[Batch]:
    """A share whose process dies starts again. Answers may then come twice, as they do from two shares."""
    results: queue.Queue[tuple[int, bytes | int]] = queue.Queue(QUEUED_RECORDS)
    attempts, linked = [Attempts("A linking process") for _ in range(count)], set[str]()
    with ExitStack() as running:

        def start(share: int) -> None:
            own = [path for index, path in enumerate(paths) if index // NEIGHBOURS % count == share]
            command, pipe = module_command(__name__), subprocess.PIPE
            # In a session of its own it gets no Ctrl-C, at which it would print a traceback while it starts.
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
            running.callback(process.kill)
            job = msgspec.msgpack.encode((os.fsencode(store), own))
            threading.Thread(target=_relay, args=(share, process, job, results), daemon=True).start()

        for share in range(count):
            start(share)
        unfinished = count
        while unfinished:
            share, result = results.get()
            if isinstance(result, bytes):
                links, answers = _decode_batch(result)
                yield [one for one in links if one.path not in linked], answers
                linked.update(one.path for one in links)
            elif result == 0:
                unfinished -= 1
            elif attempts[share].blame(Death.BROKEN if result == 1 else cause_of_death(result, b"")):
                raise GraphkeepError(f"A linking process ended with status {result}. Check free memory and disk space.")
            else:
                start(share)


def _relay(
    share: int, process: "subprocess.Popen[bytes]", job: bytes, results: queue.Queue[tuple[int, bytes | int]]
) -> None:
    assert process.stdin is not None and process.stdout is not None
    with suppress(BrokenPipeError), process.stdin:
        process.stdin.write(job)
    with process.stdout:
        for payload in frames(process.stdout):
            results.put((share, payload))
    results.put((share, process.wait()))


def _send(batch: Batch) -> None:
    sys.stdout.buffer.write(frame(msgspec.msgpack.encode(batch)))
    sys.stdout.buffer.flush()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The build that started this process reports its failure, unless that build is gone.
    with suppress(*database.FAILURES, msgspec.DecodeError), bulk_work():
        store, paths = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[bytes, list[str]])
        with closing(database.open_draft(Path(os.fsdecode(store)))) as connection:
            linker = Linker(StoredProject(FactsReader(connection)))
            for start in range(0, len(paths), NEIGHBOURS):
                _send(([linker.link(path) for path in paths[start : start + NEIGHBOURS]], []))
            rows = answer_rows(linker)
            while batch := list(islice(rows, ANSWERS_PER_BATCH)):
                _send(([], batch))
        # Freeing millions of objects one by one would only keep the build waiting.
        os._exit(0)
    os._exit(1)


if __name__ == "__main__":
    main()

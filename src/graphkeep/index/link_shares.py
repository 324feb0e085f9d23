"""Link a large first build in several processes. A file's links do not depend on what was linked before it.

Run as a program, this is one of them: it is given a store and its share, and replies with those files' links.
"""

import queue
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import islice
from pathlib import Path

import msgspec

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Links
from graphkeep.core.processes.attempts import Attempts
from graphkeep.core.processes.bulk import bulk_work
from graphkeep.core.processes.serving import end_at_once, serve
from graphkeep.core.processes.workers import Worker, WorkerExit
from graphkeep.index.pool import worker_count
from graphkeep.index.project import StoredProject, answer_rows
from graphkeep.link.linker import Linker
from graphkeep.store import database
from graphkeep.store.facts import FactsReader

# Each process works out the types that its files lean on, so a small share would mostly repeat the others.
FILES_PER_SHARE = 200
MAX_SHARES = 4
# Neighbours lean on the same files.
NEIGHBOURS = 32
ANSWERS_PER_BATCH = 2000
QUEUED_BATCHES = 256

Batch = tuple[list[Links], list[tuple[str, str, bytes]]]

_decode_batch = msgspec.msgpack.Decoder(Batch).decode


def share_count(files: int) -> int:
    return min(worker_count(), MAX_SHARES, files // FILES_PER_SHARE)


def link_in_shares(store: Path, count: int) -> Iterator[Batch]:
    """A share whose process dies starts again. Answers may then come twice, as they do from two shares."""
    results: queue.Queue[tuple[int, bytes | WorkerExit]] = queue.Queue(QUEUED_BATCHES)
    attempts, linked = [Attempts("A linking process") for _ in range(count)], set[str]()
    with ExitStack() as running:

        def start(share: int) -> None:
            # A list of paths could fill the pipe, and the next worker would wait until this one had started.
            worker = running.enter_context(Worker(__name__, store, share, count))
            threading.Thread(target=_relay, args=(share, worker, results), daemon=True).start()

        for share in range(count):
            start(share)
        unfinished = count
        while unfinished:
            share, result = results.get()
            if isinstance(result, bytes):
                links, answers = _decode_batch(result)
                yield [one for one in links if one.path not in linked], answers
                linked.update(one.path for one in links)
            elif result.status == 0:
                unfinished -= 1
            elif attempts[share].blame(result.death):
                cause = result.complaint or "Check free memory and disk space."
                raise GraphkeepError(f"A linking process ended with status {result.status}. {cause}")
            else:
                start(share)


def _relay(share: int, worker: Worker, results: queue.Queue[tuple[int, bytes | WorkerExit]]) -> None:
    for batch in worker.encoded_replies():
        results.put((share, batch))
    # A build that is interrupted has closed the worker's files by now.
    with suppress(ValueError):
        results.put((share, worker.wait()))


def _link(store: str, share: int, count: int) -> Iterator[Batch]:
    with bulk_work(), closing(database.open_draft(Path(store))) as connection:
        reader = FactsReader(connection)
        linker, paths = Linker(StoredProject(reader)), sorted(reader.paths_with_facts())
        for start in range(share * NEIGHBOURS, len(paths), count * NEIGHBOURS):
            yield [linker.link(path) for path in paths[start : start + NEIGHBOURS]], []
        rows = answer_rows(linker)
        while batch := list(islice(rows, ANSWERS_PER_BATCH)):
            yield [], batch
        end_at_once()


if __name__ == "__main__":
    serve(_link)

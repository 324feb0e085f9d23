"""Runs the parsing processes, and outlives them.

Invariant: a file is skipped only if two workers fail on it in the same way, and never for what ended one from outside.
"""

import os
import queue
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path

import msgspec

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.core.processes.attempts import Attempts, Death
from graphkeep.core.processes.workers import Worker
from graphkeep.store.records import MAX_PARSE_SECONDS, FileRecord
from graphkeep.worktree.sources import read_source

INDEX_WORKER = "graphkeep.index.worker"
MAX_WORKERS = 8
# Below this, starting another process costs more than it saves.
FILES_PER_WORKER = 16
# Waking the thread that stores them costs more than storing a record does.
RECORDS_PER_BATCH = 32
QUEUED_BATCHES = 8
DRAIN_SECONDS = 0.05
REASONS = {
    Death.CRASHED: "it crashed the parser",
    Death.TOO_SLOW: f"parsing took over {MAX_PARSE_SECONDS} s",
    Death.OUT_OF_MEMORY: "it needs more memory than there is",
}

Results = queue.Queue[list[bytes] | Exception]

_decode_record = msgspec.msgpack.Decoder(FileRecord).decode


def worker_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, MAX_WORKERS)


def index_files(root: Path, paths: list[str], module: str = INDEX_WORKER) -> Iterator[FileRecord]:
    """A record for each path, in no set order."""
    with parsing(root, paths, module) as records:
        yield from records


@contextmanager
def parsing(root: Path, paths: list[str], module: str = INDEX_WORKER) -> Iterator[Iterator[FileRecord]]:
    """The same, from workers that start at once."""
    count = min(worker_count(), -(-len(paths) // FILES_PER_WORKER))
    results: Results = queue.Queue(QUEUED_BATCHES)
    shares = [_Share(module, root, share, results) for share in _even_shares(root, paths, count)]

    def records() -> Iterator[FileRecord]:
        missing = len(paths)
        while missing:
            result = results.get()
            if isinstance(result, Exception):
                raise result
            missing -= len(result)
            yield from map(_decode_record, result)

    try:
        for share in shares:
            share.start()
        yield records()
    finally:
        for share in shares:
            share.stop()
        for share in shares:
            share.finish()


def _even_shares(root: Path, paths: list[str], count: int) -> list[list[str]]:
    """Files of one kind are dealt back and forth in the order of their size, so that the workers end together."""

    def suffix_and_size(path: str) -> tuple[str, int]:
        try:
            return path.rpartition(".")[2], os.lstat(f"{root}/{path}").st_size
        except OSError:
            return "", 0

    ordered, turn = sorted(paths, key=suffix_and_size), 2 * count
    return [sorted(ordered[index::turn] + ordered[turn - 1 - index :: turn]) for index in range(count)]


class _Share(threading.Thread):
    """One worker's files. If the worker dies, a new one goes on with the file that it was reading."""

    def __init__(self, module: str, root: Path, paths: list[str], results: Results) -> None:
        super().__init__(daemon=True)
        self._module, self._root, self._waiting, self._results = module, root, paths[::-1], results
        self._running: Worker | None = None
        self._is_stopping = False
        self._attempts: dict[str, Attempts] = {}

    def stop(self) -> None:
        self._is_stopping = True
        if self._running is not None:
            self._running.process.kill()

    def finish(self) -> None:
        """Wait for the thread and its worker to be gone, since this process may be a user's and live on."""
        while self.is_alive():
            # It may be waiting for room in the queue.
            with suppress(queue.Empty):
                while True:
                    self._results.get_nowait()
            self.join(DRAIN_SECONDS)

    def run(self) -> None:
        try:
            while self._waiting and not self._is_stopping:
                self._run_worker()
        except Exception as error:
            self._results.put(error)

    def _run_worker(self) -> None:
        with Worker(self._module, self._root, self._waiting[::-1]) as worker:
            self._running = worker
            if self._is_stopping:
                return
            records = worker.encoded_replies()
            while batch := list(islice(records, RECORDS_PER_BATCH)):
                del self._waiting[-len(batch) :]
                self._results.put(batch)
            ended = worker.wait()
        if self._waiting and not self._is_stopping:
            self._note_death(ended.death, ended.complaint)

    def _note_death(self, death: Death, complaint: str) -> None:
        path = self._waiting[-1]
        advice = f"Free some, or `exclude` that file in {CONFIG_NAME}."
        if not self._attempts.setdefault(path, Attempts(f"The parser of {path}", advice)).blame(death):
            return
        if death == Death.BROKEN:
            raise GraphkeepError(f"The parser cannot run ({complaint}). Install graphkeep again.")
        record = FileRecord(self._waiting.pop(), read_source(self._root, path).digest, REASONS[death])
        self._results.put([msgspec.msgpack.encode(record)])

"""The page's questions about debt. They take seconds, so each has a worker that cannot slow the other answers."""

import json
import threading
from collections.abc import Iterator
from pathlib import Path

from graphkeep.api.access import Access
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.core.processes.workers import Worker
from graphkeep.results.data import as_data, as_json

BOARD, CYPHER = "board", "cypher"
MAX_ROWS = 500


class Jobs:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._turns = {BOARD: threading.Lock(), CYPHER: threading.Lock()}
        self._running: set[Worker] = set()

    def run(self, name: str, text: str) -> object:
        with self._turns[name], Worker("graphkeep.web.jobs", name, self._root, text) as worker:
            self._running.add(worker)
            answers, ended = list(worker.replies(str)), worker.wait()
            self._running.discard(worker)
        if not answers:
            raise GraphkeepError(ended.complaint or "It was interrupted.")
        return json.loads(answers[0])

    def end(self) -> None:
        """Each clears up after itself."""
        for worker in list(self._running):
            worker.process.terminate()


def _answer(name: str, root: str, text: str) -> Iterator[str]:
    access = Access(Path(root), Path.cwd())
    if name == BOARD:
        from graphkeep.api.debt import board_result

        yield as_json(board_result(access))
    else:
        from graphkeep.api.repository import Repository
        from graphkeep.cypher.drawing import drawing
        from graphkeep.cypher.tables import Result

        found = as_data(Repository(access).cypher(text, limit=MAX_ROWS))
        yield as_json(found | as_data(drawing(Result(found["columns"], found["rows"], found["truncated"]))))


if __name__ == "__main__":
    serve_and_clean_up(_answer)

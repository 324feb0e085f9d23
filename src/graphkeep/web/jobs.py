"""The page's questions about debt. They take seconds, so each has a process that cannot slow the other answers."""

import json
import subprocess
import sys
import threading
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any

from graphkeep.agents.denied import denial
from graphkeep.agents.table import calling_agents
from graphkeep.core.errors import GraphkeepError, explained
from graphkeep.core.processes.programs import module_command
from graphkeep.core.processes.signals import unwinding
from graphkeep.core.text import last_line
from graphkeep.store.database import FAILURES
from graphkeep.workspace.workspace import open_workspace

BOARD, CYPHER = "board", "cypher"
MAX_ROWS = 500


class Jobs:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._turns = {BOARD: threading.Lock(), CYPHER: threading.Lock()}
        self._running: set[subprocess.Popen[bytes]] = set()

    def run(self, name: str, text: str) -> dict[str, Any]:
        command, pipe = module_command("graphkeep.web.jobs", name, str(self._root)), subprocess.PIPE
        with self._turns[name], subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as process:
            self._running.add(process)
            output, errors = process.communicate(text.encode())
            self._running.discard(process)
        if process.returncode:
            raise GraphkeepError(last_line(errors) or "It was interrupted.")
        answer: dict[str, Any] = json.loads(output)
        if "error" in answer:
            raise GraphkeepError(answer["error"])
        return answer

    def end(self) -> None:
        for process in list(self._running):
            process.terminate()


def _answer(name: str, root: Path, text: str) -> dict[str, Any]:
    from graphkeep.cypher.drawing import drawing
    from graphkeep.debt.board import board
    from graphkeep.debt.check import answer_query
    from graphkeep.neo4j.access import repository_on_server
    from graphkeep.neo4j.settings import wants_neo4j

    workspace, is_hidden = open_workspace(root), denial(root, Path.cwd(), calling_agents())
    withholding = partial(denial, root, Path.cwd())
    with repository_on_server(root, withholding) if wants_neo4j(None) else nullcontext() as server:
        if name == BOARD:
            return board(workspace, is_hidden, server=server)
        result = answer_query(workspace, text, MAX_ROWS, is_hidden=is_hidden, server=server)
    return {"columns": result.columns, "rows": result.rows, "truncated": result.is_cut} | drawing(result)


def main() -> None:
    try:
        answer = _answer(sys.argv[1], Path(sys.argv[2]), sys.stdin.buffer.read().decode())
    except FAILURES as error:
        answer = {"error": explained(error)}
    print(json.dumps(answer))


if __name__ == "__main__":
    with unwinding():
        main()

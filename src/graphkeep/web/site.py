"""What the server has under each name: the page's own files, and answers as JSON. No name is a path on disk."""

import json
from collections import defaultdict
from http import HTTPStatus
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from graphkeep.api.access import Access
from graphkeep.api.pulse import pulse
from graphkeep.core.errors import NotFoundError, NotReadyError, explained
from graphkeep.flow.run.chart import chart
from graphkeep.flow.run.transaction import Place
from graphkeep.results.data import as_data
from graphkeep.store import database
from graphkeep.web.answers import ANSWERS, Asked
from graphkeep.web.jobs import BOARD, CYPHER, Jobs
from graphkeep.workspace.workspace import open_workspace

BUNDLE = files("graphkeep.web") / "bundle"
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".txt": "text/plain"}
# After this long, an answer comes from the graph as it was, and names the files that are newer.
PATIENCE_SECONDS = 3.0


class Response(NamedTuple):
    status: HTTPStatus
    content_type: str
    body: bytes


class Site:
    def __init__(self, root: Path) -> None:
        self._root = root
        self._files = {file.name: file.read_bytes() for file in BUNDLE.iterdir()}
        self.jobs = Jobs(root)

    def get(self, name: str, asked: Asked) -> Response:
        name = name or "index.html"
        if name in self._files:
            return Response(HTTPStatus.OK, TYPES[Path(name).suffix], self._files[name])
        try:
            status, answer = HTTPStatus.OK, self._answer(name, defaultdict(str, asked))
        except NotReadyError as error:
            status, answer = HTTPStatus.SERVICE_UNAVAILABLE, {"error": str(error)}
        except NotFoundError as error:
            status, answer = HTTPStatus.NOT_FOUND, {"error": str(error)}
        except database.FAILURES as error:
            status, answer = HTTPStatus.UNPROCESSABLE_ENTITY, {"error": explained(error)}
        return Response(status, "application/json", json.dumps(answer).encode())

    def _answer(self, name: str, asked: Asked) -> object:
        folder, _, question = name.partition("/")
        if folder != "api" or question not in (*ANSWERS, BOARD, CYPHER, "pulse", "flow"):
            raise NotFoundError("There is no such page.")
        if question == "pulse":
            return as_data(pulse(self._root))
        access = Access(self._root, Path.cwd(), patience=(PATIENCE_SECONDS,))
        if question == "flow":
            return chart(Place(self._root))
        if question in (BOARD, CYPHER):
            return self.jobs.run(question, asked["text"])
        workspace = open_workspace(self._root)
        return access.read(
            workspace, lambda graph: as_data(ANSWERS[question](workspace, graph, asked)) | {"stale": graph.stale}
        )

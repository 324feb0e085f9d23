"""The few parts of the Language Server Protocol that it takes to ask where names are defined."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import real_path
from graphkeep.languages.server import Server
from graphkeep.lsp.connection import Connection, Message, ServerError, server_process
from graphkeep.lsp.servers import environment

TIMEOUT_VARIABLE = "GRAPHKEEP_LSP_TIMEOUT"
DEFAULT_SECONDS = 120
POLL_SECONDS = 0.1
ATTEMPTS = 3
# Cancelled, content modified, and cancelled by the server: each means "ask again".
TRANSIENT_ERRORS = (-32800, -32801, -32802)
CAPABILITIES = {
    "general": {"positionEncodings": ["utf-16"]},
    "window": {"workDoneProgress": True},
    "workspace": {"configuration": True, "workspaceFolders": True},
    # A server that can be asked for diagnostics does not work them out unasked.
    "textDocument": {"definition": {}, "diagnostic": {"dynamicRegistration": True}},
    "experimental": {"serverStatusNotification": True},
}
# Some servers end a line at these, and the graph does not.
ODD_LINE_ENDS = str.maketrans("\u2028\u2029", "  ")

Cursor = tuple[int, int]  # a line from 1, and a column in UTF-16 units


class Location(NamedTuple):
    file: Path | None  # None if it is in no file
    line: int
    column: int


class StoppedError(Exception):
    """The answers are no longer wanted."""


def patience() -> float:
    given = os.environ.get(TIMEOUT_VARIABLE, "").strip() or str(DEFAULT_SECONDS)
    if not given.isdecimal() or not int(given):
        raise GraphkeepError(f"{TIMEOUT_VARIABLE} is {given!r}. Give a whole number of seconds above 0.")
    return int(given)


class Client:
    def __init__(self, connection: Connection, server: Server, root: Path, stop: threading.Event) -> None:
        self._connection, self._server, self._root, self._stop = connection, server, root, stop
        self._options, self._seconds = server.options(root), patience()
        self._folders = [{"uri": root.as_uri(), "name": root.name}] if server.is_told_root else None
        self._ids = count()
        self._replies: dict[int, Message] = {}
        self._loading: set[str] = {"status"} if server.reports_status else set()

    def initialize(self) -> None:
        greeting = {
            "processId": os.getpid(),
            "rootUri": self._folders and self._root.as_uri(),
            "workspaceFolders": self._folders,
            "capabilities": CAPABILITIES,
            "initializationOptions": self._options,
        }
        (reply,) = self._ask("initialize", [greeting])
        if error := reply.get("error"):
            raise ServerError(f"refused to start ({_field(error, 'message')})")
        self._tell("initialized", {})

    def definitions(self, path: str, text: str, positions: list[Cursor]) -> list[list[Location]]:
        document = {"uri": (self._root / path).as_uri()}
        language = self._server.language_ids[path.rpartition(".")[2]]
        opened = document | {"languageId": language, "version": 1, "text": text.translate(ODD_LINE_ENDS)}
        self._tell("textDocument/didOpen", {"textDocument": opened})
        places = [{"textDocument": document, "position": {"line": row - 1, "character": at}} for row, at in positions]
        results = self._once_loaded("textDocument/definition", places)
        if self._server.proof:
            proofs = self._once_loaded(self._server.proof, places)
            results = [proof and result for proof, result in zip(proofs, results, strict=True)]
        self._tell("textDocument/didClose", {"textDocument": document})
        return list(map(_locations, results))

    def _once_loaded(self, method: str, questions: list[Any]) -> list[Any]:
        """What a server says while it loads the project may be empty or partial, so it is asked again afterwards."""
        for _ in range(ATTEMPTS):
            self._wait_until(lambda: not self._loading, "was still loading the project after")
            replies = self._ask(method, questions)
            is_interrupted = any(_field(reply.get("error"), "code") in TRANSIENT_ERRORS for reply in replies)
            if not self._loading and not is_interrupted:
                return [reply.get("result") for reply in replies]
        return [None] * len(questions)

    def _ask(self, method: str, questions: list[Any]) -> list[Message]:
        ids = [next(self._ids) for _ in questions]
        for number, question in zip(ids, questions, strict=True):
            self._connection.send({"id": number, "method": method, "params": question})
        return list(map(self._reply_to, ids))

    def _reply_to(self, number: int) -> Message:
        self._wait_until(lambda: number in self._replies, "gave no answer in")
        return self._replies.pop(number)

    def _tell(self, method: str, parameters: Message) -> None:
        self._connection.send({"method": method, "params": parameters})

    def _wait_until(self, condition: Callable[[], bool], failure: str) -> None:
        give_up = time.monotonic() + self._seconds
        while not condition():
            if self._stop.is_set():
                raise StoppedError
            if time.monotonic() > give_up:
                raise ServerError(f"{failure} {self._seconds} s ({TIMEOUT_VARIABLE} sets that limit)")
            if message := self._connection.receive(POLL_SECONDS):
                self._take(message)

    def _take(self, message: Message) -> None:
        method, given = message.get("method"), message.get("params")
        if method is None:
            if isinstance(message.get("id"), int):
                self._replies[message["id"]] = message
        elif "id" in message:
            self._connection.send({"id": message["id"], "result": self._result_for(method, given)})
        elif method == "experimental/serverStatus":
            (self._loading.discard if _field(given, "quiescent") else self._loading.add)("status")
        elif method == "$/progress":
            kind, token = _field(_field(given, "value"), "kind"), repr(_field(given, "token"))
            if kind in ("begin", "end"):
                (self._loading.add if kind == "begin" else self._loading.discard)(token)

    def _result_for(self, method: str, given: Any) -> Any:
        """Whatever else it asks for, such as an edit or a download, it is told nothing."""
        if method == "workspace/configuration":
            items = _field(given, "items")
            return [self._setting(str(_field(item, "section"))) for item in items] if isinstance(items, list) else []
        return self._folders if method == "workspace/workspaceFolders" else None

    def _setting(self, section: str) -> Any:
        value: Any = {self._server.name: self._options} | self._options
        for name in section.split("."):
            value = _field(value, name)
        return value


def _field(value: Any, name: str) -> Any:
    return value.get(name) if isinstance(value, dict) else None


def _locations(result: Any) -> list[Location]:
    return [_location(item) for item in (result if isinstance(result, list) else [result]) if item]


def _location(item: Any) -> Location:
    uri = _field(item, "uri") or _field(item, "targetUri")
    start = _field(_field(item, "range") or _field(item, "targetSelectionRange"), "start")
    line, column = _field(start, "line"), _field(start, "character")
    if not (isinstance(uri, str) and uri.startswith("file:") and isinstance(line, int) and isinstance(column, int)):
        return Location(None, 0, 0)
    try:
        return Location(real_path(url2pathname(urlsplit(uri).path)), line + 1, column)
    except ValueError:
        return Location(None, 0, 0)


@contextmanager
def started(server: Server, program: str, root: Path, stop: threading.Event) -> Iterator[Client]:
    with server_process([program, *server.command[1:]], environment(server, root)) as connection:
        client = Client(connection, server, root, stop)
        client.initialize()
        yield client

"""One round of questions: start each server that has sites to settle, store what it proves, and end it."""

import threading
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from posixpath import dirname
from typing import NamedTuple

from graphkeep.core.model import Progress, Settled, Unresolved, quiet
from graphkeep.languages.server import Server, server_for, servers
from graphkeep.lsp.client import Client, StoppedError, patience, started
from graphkeep.lsp.connection import ServerEndedError, ServerError
from graphkeep.lsp.servers import program_of, why_missing
from graphkeep.lsp.settling import OUTSIDE, Interpreter, cursor_at
from graphkeep.store import database
from graphkeep.store.overlay import SiteGraph, store_answers

# A server that one file kills is started again for the others, this many times in all.
STARTS = 3
STORE_EVERY_SECONDS = 5

SitesByFile = dict[str, list[Unresolved]]


class Tally(NamedTuple):
    """What came of asking one server."""

    name: str
    sites: int
    linked: int
    outside: int
    unasked: int
    seconds: float
    problem: str


class Questioner:
    """The first round asks about every site. A later one asks about what has changed or lapsed since."""

    def __init__(self, root: Path, store: Path) -> None:
        patience()
        self._root, self._store = root, store
        self.stop = threading.Event()
        self._digests: dict[str, str] = {}
        self._revision = 0
        self._fruitless: set[Unresolved] = set()

    def run(self, progress: Progress = quiet) -> list[Tally]:
        built = database.open_built(self._store)
        if built is None:
            return []
        with closing(SiteGraph(built, self._root)) as graph:
            if graph.revision == self._revision:
                return []
            digests, tallies = graph.structure.digests(), []
            due = self._due(graph, digests)
            for server, files in [(server, due[server.name]) for server in servers() if server.name in due]:
                interview = _Interview(server, graph, self._store, digests, self.stop)
                tallies.append(interview.run(files, progress))
                self._fruitless.update(site for sites in files.values() for site in sites)
                self._fruitless.difference_update(answer.site for answer in interview.answers)
            self._digests, self._revision = digests, graph.revision
        return tallies

    def _due(self, graph: SiteGraph, digests: dict[str, str]) -> dict[str, SitesByFile]:
        changed = {path for path, _ in digests.items() ^ self._digests.items()}
        # Some languages import a folder.
        touched = changed | graph.files_using(changed | set(map(dirname, changed))) if self._digests else changed
        open_sites = graph.open_sites()
        self._fruitless = {site for site in self._fruitless.intersection(open_sites) if site.path not in touched}
        sites = [site for site in open_sites if site not in self._fruitless]
        sites += [site for site in graph.settled_sites() if site.path in touched]
        due: dict[str, SitesByFile] = defaultdict(lambda: defaultdict(list))
        for site in sorted(sites, key=lambda site: (site.path, site.line, site.column)):
            if server := server_for(site.path):
                due[server.name][site.path].append(site)
        return due


class _Interview:
    def __init__(
        self, server: Server, graph: SiteGraph, store: Path, digests: dict[str, str], stop: threading.Event
    ) -> None:
        self._server, self._graph, self._store, self._digests, self._stop = server, graph, store, digests, stop
        self._interpreter = Interpreter(graph, server)
        self._asked: list[Unresolved] = []
        self.answers: list[Settled] = []
        self._stored = (0, 0)  # how many of each of those two
        self._stored_at = time.monotonic()

    def run(self, files: SitesByFile, progress: Progress) -> Tally:
        began, total = time.monotonic(), sum(map(len, files.values()))
        program = program_of(self._server, self._graph.root)
        problem = self._ask_all(program, files, progress) if program else why_missing(self._server)
        self._keep()
        outside = sum(answer.target == OUTSIDE for answer in self.answers)
        counts = (total, len(self.answers) - outside, outside, total - len(self._asked))
        return Tally(self._server.name, *counts, round(time.monotonic() - began, 1), problem)

    def _ask_all(self, program: str, files: SitesByFile, progress: Progress) -> str:
        """Returns what went wrong."""
        name, waiting, problem = self._server.name, list(reversed(files)), ""
        for _ in range(STARTS):
            path = ""
            try:
                progress(f"Starting {name}", 0, 0)
                with started(self._server, program, self._graph.root, self._stop) as client:
                    while waiting:
                        path = waiting.pop()
                        self._ask(client, path, files[path])
                        progress(f"Asking {name}", len(files) - len(waiting), len(files))
            except ServerError as error:
                problem = f"{name} {error}{path and f', at {path}'}."
                if path and waiting and isinstance(error, ServerEndedError):
                    continue
            break
        return problem

    def _ask(self, client: Client, path: str, sites: list[Unresolved]) -> None:
        lines = self._graph.read_true_lines(path)
        if lines is None:
            return
        found = client.definitions(path, "\n".join(lines), [cursor_at(site, lines) for site in sites])
        self._asked += sites
        for site, locations in zip(sites, found, strict=True):
            if (target := self._interpreter.target(site, lines, locations)) is not None:
                self.answers.append(Settled(site, target))
        if time.monotonic() - self._stored_at > STORE_EVERY_SECONDS:
            self._keep()

    def _keep(self) -> None:
        asked, answers = self._asked[self._stored[0] :], self.answers[self._stored[1] :]
        while asked and not store_answers(self._store, asked, answers, self._digests):
            if self._stop.is_set():
                raise StoppedError
        self._stored, self._stored_at = (len(self._asked), len(self.answers)), time.monotonic()

"""The owner's side of a started server: choosing a provider, clearing orphans, and waiting until it answers."""

import json
import re
import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from graphkeep.core.config import user_folders
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import Progress
from graphkeep.core.processes.frames import FAILURE_MARK
from graphkeep.core.processes.workers import Worker
from graphkeep.neo4j.connection import UnreachableError, session_on
from graphkeep.neo4j.providers import container, kept, local, watchdog
from graphkeep.neo4j.providers.launch import LOG_NAME, Launch
from graphkeep.neo4j.settings import DEFAULT_USER, Endpoint, variable
from graphkeep.store.database import StoreError, writer_lock

PROVIDER_VARIABLE, HEAP_VARIABLE = "GRAPHKEEP_NEO4J_PROVIDER", "GRAPHKEEP_NEO4J_HEAP"
PROVIDERS = {"container": container.find_runtime, local.NAME: local.find_installation}
DEFAULT_HEAP = "2g"
PASSWORD_BYTES = 24
# A first start also pulls the image.
START_SECONDS = 600
POLL_SECONDS = 0.2


@contextmanager
def started_server(kept_name: str, progress: Progress) -> Iterator[Endpoint]:
    """With a repository's name, its data is kept for the next start."""
    heap, (provider, program) = _heap(), _provider()
    with ExitStack() as stack:
        data = stack.enter_context(kept.claimed(kept_name, provider, program)) if kept_name else ""
        launch = Launch(provider, program, str(stack.enter_context(_run_folder())), _free_port(), heap, data)
        (launch.place / watchdog.RECORD_NAME).write_text(json.dumps(launch))
        endpoint = Endpoint(f"bolt://127.0.0.1:{launch.port}", DEFAULT_USER, secrets.token_hex(PASSWORD_BYTES))
        has_ended = stack.enter_context(_watched(launch, endpoint.password))
        _await_answer(launch, endpoint, has_ended, progress)
        yield endpoint


def clear_orphans() -> None:
    with _runs():
        pass


def _heap() -> str:
    heap = variable(HEAP_VARIABLE).lower() or DEFAULT_HEAP
    if not re.fullmatch(r"[1-9][0-9]*[mg]", heap):
        raise GraphkeepError(f"{HEAP_VARIABLE} is {heap!r}. Give a size such as 512m or 4g.")
    return heap


def _provider() -> tuple[str, str]:
    asked = variable(PROVIDER_VARIABLE).lower() or (local.NAME if variable("NEO4J_HOME") else "")
    if asked and asked not in PROVIDERS:
        raise GraphkeepError(f"{PROVIDER_VARIABLE} is {asked!r}. Give {' or '.join(PROVIDERS)}.")
    for name in [asked] if asked else PROVIDERS:
        if found := PROVIDERS[name]():
            return found
    how = f" with the {asked} provider" if asked else ""
    raise GraphkeepError(
        f"Cannot start Neo4j{how}. Set NEO4J_URI to a running server, "
        "start Docker, Podman or nerdctl, or install Neo4j on PATH or in NEO4J_HOME."
    )


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def _runs() -> Iterator[Path]:
    """The folder of all runs, locked, and without those whose owner is gone. An owner holds its run's lock."""
    runs = user_folders.cache_folder() / "servers"
    runs.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writer_lock(runs, START_SECONDS):
        for folder in runs.glob("graphkeep-*"):
            # Its watchdog may be deleting it in this moment.
            with suppress(StoreError):
                with writer_lock(folder, 0) as is_orphan:
                    pass
                if is_orphan:
                    watchdog.clear(folder)
        yield runs


@contextmanager
def _run_folder() -> Iterator[Path]:
    with ExitStack() as stack:
        with _runs() as runs:
            folder = runs / f"graphkeep-{secrets.token_hex(8)}"
            folder.mkdir(mode=0o700)
            # In case the watchdog was killed.
            stack.callback(watchdog.clear, folder)
            stack.enter_context(writer_lock(folder, 0))
        yield folder


@contextmanager
def _watched(launch: Launch, password: str) -> Iterator[threading.Event]:
    """The watchdog has a session of its own, so that a signal to the owner's group leaves it to do its work."""
    with (launch.place / LOG_NAME).open("ab") as log:
        worker = Worker(watchdog.__name__, launch.folder, password, log=log, own_session=True)
    has_ended = threading.Event()

    def listen() -> None:
        for _ in worker.encoded_replies():
            pass
        has_ended.set()

    with worker:
        threading.Thread(target=listen, daemon=True).start()
        try:
            yield has_ended
        finally:
            worker.wait()


def _await_answer(launch: Launch, endpoint: Endpoint, has_ended: threading.Event, progress: Progress) -> None:
    give_up = time.monotonic() + START_SECONDS
    while not has_ended.wait(POLL_SECONDS):
        progress("Starting Neo4j", 0, 0)
        with suppress(UnreachableError), session_on(endpoint):
            return
        if time.monotonic() > give_up:
            raise GraphkeepError(f"Neo4j ({launch.provider}) did not answer within {START_SECONDS} s.")
    log = (launch.place / LOG_NAME).read_text(errors="replace")
    lines = log.replace(endpoint.password, "…").replace(FAILURE_MARK, "").splitlines()
    said = [line.strip() for line in lines if line.strip() and not line.startswith("\t")]
    causes = [line for line in said if re.search(r"(?i)error|exception|fata", line)] or said or ["it gave no reason"]
    raise GraphkeepError(f"Neo4j ({launch.provider}) did not start: {causes[-1]}{container.advice(causes[-1])}")

"""The parent of a started server. It removes the server when its stdin ends, which it does however the owner ends.

Its stdout ends when the server does.
"""

import json
import os
import shutil
import sys
import threading
from contextlib import suppress
from pathlib import Path

import psutil

from graphkeep.core.processes.serving import await_owner, serve_and_clean_up
from graphkeep.neo4j.providers import container, local
from graphkeep.neo4j.providers.launch import LOG_NAME, STOP_SECONDS, Launch

RECORD_NAME, CHILD_NAME = "launch.json", "child.pid"


def clear(folder: Path) -> None:
    """Ends the server of a run and deletes its folder. If its runtime does not answer, that is left for later."""
    try:
        launch = Launch(*json.loads((folder / RECORD_NAME).read_bytes()))
    except (FileNotFoundError, ValueError):
        shutil.rmtree(folder, ignore_errors=True)
        return
    _end_child(launch)
    if launch.provider == local.NAME or container.stop(launch):
        shutil.rmtree(folder, ignore_errors=True)


def _end_child(launch: Launch) -> None:
    with suppress(FileNotFoundError, ValueError, psutil.Error):
        child = psutil.Process(int((launch.place / CHILD_NAME).read_text()))
        # The number may be another process's by now.
        if any(launch.place.name in argument for argument in child.cmdline()):
            if launch.kept and launch.provider == local.NAME:
                child.terminate()
                _await_end(child)
            child.kill()
            _await_end(child)


def _await_end(child: psutil.Process) -> None:
    """An orphan stays a zombie where the first process collects none, as in many containers."""
    for _ in range(10 * STOP_SECONDS):
        with suppress(psutil.TimeoutExpired):
            child.wait(0.1)
        if child.status() == psutil.STATUS_ZOMBIE:
            return


def watch(folder: str, password: str) -> None:
    place = Path(folder)
    launch = Launch(*json.loads((place / RECORD_NAME).read_bytes()))
    provider = local if launch.provider == local.NAME else container
    with (place / LOG_NAME).open("ab") as log:
        child = provider.start(launch, password, log.fileno())
    (place / CHILD_NAME).write_text(str(child.pid))

    def tell_of_end() -> None:
        child.wait()
        os.close(sys.stdout.fileno())

    threading.Thread(target=tell_of_end, daemon=True).start()
    try:
        await_owner()
    finally:
        clear(place)


if __name__ == "__main__":
    serve_and_clean_up(watch)

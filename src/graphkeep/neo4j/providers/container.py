"""Neo4j in a container. Docker, Podman and nerdctl take the same arguments."""

import os
import subprocess
from pathlib import Path

from graphkeep.core.processes.programs import find_program
from graphkeep.neo4j.providers.launch import STOP_SECONDS, Launch
from graphkeep.neo4j.settings import DEFAULT_USER, variable

RUNTIMES = ("docker", "podman", "nerdctl")
IMAGE = "neo4j:5.26.30"
IMAGE_VARIABLE = "GRAPHKEEP_NEO4J_IMAGE"
PASSWORD_VARIABLE = "NEO4J_AUTH"
ANSWER_SECONDS = 10
# The database of users is not kept, so each start has a password of its own.
KEPT_FOLDERS = ("databases", "transactions")


def find_runtime() -> tuple[str, str] | None:
    """The name and program of the first runtime that answers."""
    installed = ((name, program) for name in RUNTIMES if (program := find_program(name)))
    return next(((name, program) for name, program in installed if _succeeds(program, "info")), None)


def start(launch: Launch, password: str, log: int) -> subprocess.Popen[bytes]:
    """The client stays attached, so its end tells of the server's."""
    settings = launch.settings() | {"server.memory.heap.max_size": launch.heap}
    options = [
        ("--name", launch.place.name),
        ("--label", "graphkeep=neo4j"),
        # The port is chosen beforehand, since nerdctl without root cannot choose one.
        ("--publish", f"127.0.0.1:{launch.port}:7687"),
        ("--tmpfs", "/data"),
        ("--tmpfs", "/logs"),
        *(("--volume", f"{volume}:/data/{part}/neo4j") for part, volume in _volumes(launch.kept).items()),
        ("--env", PASSWORD_VARIABLE),
        *(("--env", f"NEO4J_{key.replace('_', '__').replace('.', '_')}={value}") for key, value in settings.items()),
    ]
    image = variable(IMAGE_VARIABLE) or IMAGE
    command = [launch.program, "run", "--rm", *(word for option in options for word in option), image]
    environment = os.environ | {PASSWORD_VARIABLE: f"{DEFAULT_USER}/{password}"}
    return subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log)


def advice(cause: str) -> str:
    """Podman has no alias for the image's short name, and asks which registry is meant only on a terminal."""
    return f". Set {IMAGE_VARIABLE} to HOST/library/{IMAGE}, with Docker Hub's host." if "short-name" in cause else ""


def stop(launch: Launch) -> bool:
    """Returns whether it is surely gone. A runtime that answers may also fail to remove it because it is gone."""
    if launch.kept:
        _succeeds(launch.program, "stop", launch.place.name, seconds=STOP_SECONDS)
    removal = ("rm", "--force", "--volumes", launch.place.name)
    return _succeeds(launch.program, *removal, seconds=STOP_SECONDS) or (
        _succeeds(launch.program, "info") and not _succeeds(launch.program, "container", "inspect", launch.place.name)
    )


def remove_volumes(program: str, kept: str) -> bool:
    """Returns whether they are surely gone."""
    there = [volume for volume in _volumes(kept).values() if _succeeds(program, "volume", "inspect", volume)]
    return _succeeds(program, *(("volume", "rm", *there) if there else ("info",)), seconds=STOP_SECONDS)


def _volumes(kept: str) -> dict[str, str]:
    return {part: f"{Path(kept).name}_{part}" for part in KEPT_FOLDERS if kept}


def _succeeds(*command: str, seconds: float = ANSWER_SECONDS) -> bool:
    nothing = subprocess.DEVNULL
    try:
        return subprocess.call(command, stdin=nothing, stdout=nothing, stderr=nothing, timeout=seconds) == 0
    except (OSError, subprocess.TimeoutExpired):
        return False

"""Find a language server's program and its environment, so that nothing of the repository is run."""

import os
from pathlib import Path

from graphkeep.core.processes.programs import find_program
from graphkeep.languages.server import Server
from graphkeep.worktree.git import environment_without_repository


def _is_foreign(place: str, root: Path) -> bool:
    return os.path.isabs(place) and not any(Path(p).is_relative_to(root) for p in (place, os.path.realpath(place)))


def _folders(root: Path) -> list[str]:
    return [folder for folder in os.get_exec_path() if _is_foreign(folder, root)]


def program_of(server: Server, root: Path) -> str | None:
    found = (find_program(server.command[0], folder) for folder in _folders(root))
    return next((program for program in found if program and _is_foreign(program, root)), None)


def why_missing(server: Server) -> str:
    name = server.command[0]
    where = "is only in the repository, from which nothing is run" if find_program(name) else "is not on the PATH"
    return f"`{name}` {where}. Get it with: {server.install}"


def environment(server: Server, root: Path) -> dict[str, str]:
    """A server starts `python`, `node` or `go` in turn, and must not find the repository's."""
    return environment_without_repository() | dict(server.variables) | {"PATH": os.pathsep.join(_folders(root))}

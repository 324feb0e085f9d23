"""The variables of a run: the user's own, so that their login works, less all that leads to graphkeep or their tree."""

import os
import shlex
from collections.abc import Iterable
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.table import SHELL_MARKS
from graphkeep.core.config.model import NO_FLOW_VARIABLE
from graphkeep.core.processes.programs import find_program
from graphkeep.worktree.git import REPOSITORY_VARIABLES

DROPPED = (
    *("PWD", "OLDPWD", "_", "INIT_CWD", "BASH_ENV", "CLAUDE_PROJECT_DIR", "CLAUDE_CODE_SESSION_ID"),
    *REPOSITORY_VARIABLES,
    *(mark.partition("=")[0] for mark in SHELL_MARKS),
)
# What is installed in the user's tree runs the code there, not the copy's, and a build would write there.
PATH_VARIABLES = (
    *("PATH", "PYTHONPATH", "NODE_PATH", "CLASSPATH", "RUBYLIB", "GOPATH", "GOBIN", "GOWORK", "GEM_HOME"),
    *("VIRTUAL_ENV", "CONDA_PREFIX", "UV_PROJECT_ENVIRONMENT", "CARGO_TARGET_DIR", "BUNDLE_GEMFILE"),
)


def cold_environment(root: Path, launchers: Path) -> dict[str, str]:
    found = {
        name: value for name, value in os.environ.items() if name not in DROPPED and not name.startswith("GRAPHKEEP_")
    }
    for name in PATH_VARIABLES:
        entries = found.pop(name, os.defpath if name == "PATH" else "").split(os.pathsep)
        kept = [entry for entry in entries if not (os.path.isabs(entry) and Path(entry).resolve().is_relative_to(root))]
        if name == "PATH":
            kept = [_without_graphkeep(entry, launchers / str(index)) for index, entry in enumerate(kept)]
        if any(kept):
            found[name] = os.pathsep.join(kept)
    return found | {"GRAPHKEEP_OFF": "1"}


def with_graphkeep(cold: dict[str, str], folder: Path) -> dict[str, str]:
    """Nobody is there to open the gates of the user's flow."""
    _write_launchers(folder, [Path(program.full_path())])
    search_path = os.pathsep.join([str(folder), cold.get("PATH", os.defpath)])
    return cold | {"PATH": search_path, "GRAPHKEEP_OFF": "", NO_FLOW_VARIABLE: "1"}


def for_agent(environment: dict[str, str], temporary: Path) -> dict[str, str]:
    return environment | {
        # No transport has this name, so git reaches no other repository, whatever address it is given.
        "GIT_ALLOW_PROTOCOL": "none",
        "TMPDIR": str(temporary),
        # Zsh reads a profile for every command, and so does an outermost bash whose input is a socket.
        "ZDOTDIR": str(temporary),
        "SHLVL": "2",
    }


def _without_graphkeep(entry: str, stand_in: Path) -> str:
    """The folder's other programs stay within reach: the agent itself may be one of them."""
    if not find_program(program.NAME, entry):
        return entry
    others = [file for file in Path(entry).iterdir() if file.stem != program.NAME and os.access(file, os.X_OK)]
    _write_launchers(stand_in, filter(Path.is_file, others))
    return str(stand_in)


def _write_launchers(folder: Path, programs: Iterable[Path]) -> None:
    """Behind a link, a virtual environment's Python would not find its packages."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in programs:
        launcher = folder / (file.stem if os.name == "nt" else file.name)
        launcher.write_bytes(os.fsencode(f'#!/bin/sh\nexec {shlex.quote(file.as_posix())} "$@"\n'))
        launcher.chmod(0o700)

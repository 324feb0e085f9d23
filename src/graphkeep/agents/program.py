"""How an agent or a shell can start this installation of graphkeep."""

import os
import shlex
import sys
from pathlib import Path

from graphkeep.core.processes.programs import find_program

NAME = "graphkeep"


def is_on_path() -> bool:
    return find_program(NAME) is not None


def full_path() -> str:
    """Works whatever the PATH is, as when an editor starts the agent or a virtual environment is not active."""
    script = Path(sys.argv[0]).absolute()
    if script.stem == NAME:
        # Windows' launchers leave their own `.exe` out.
        return Path(find_program(str(script)) or script).as_posix()
    return Path(find_program(NAME, os.path.dirname(sys.executable)) or find_program(NAME) or NAME).as_posix()


def shortest_command() -> str:
    return NAME if is_on_path() else shlex.quote(full_path())


def path_advice() -> str:
    folder = Path(sys.argv[0] if Path(sys.argv[0]).stem == NAME else sys.executable).absolute().parent
    return f"Add {folder} to PATH, or install with `pipx install .` in graphkeep's checkout."

"""How an agent or a shell can start this installation of graphkeep."""

import shlex
import shutil
import sys
from pathlib import Path

NAME = "graphkeep"


def is_on_path() -> bool:
    return shutil.which(NAME) is not None


def full_path() -> str:
    """Works whatever the PATH is, as when an editor starts the agent or a virtual environment is not active."""
    script = Path(sys.argv[0]).absolute()
    beside_python = shutil.which(NAME, path=Path(sys.executable).parent)
    return script.as_posix() if script.stem == NAME else Path(beside_python or shutil.which(NAME) or NAME).as_posix()


def shortest_command() -> str:
    return NAME if is_on_path() else shlex.quote(full_path())


def path_advice() -> str:
    folder = Path(sys.argv[0] if Path(sys.argv[0]).stem == NAME else sys.executable).absolute().parent
    return f"Add {folder} to PATH, or install with `pipx install .` in graphkeep's checkout."

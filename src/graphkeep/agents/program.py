"""How a shell can start this installation of graphkeep."""

import shlex
import shutil
import sys
from pathlib import Path

NAME = "graphkeep"


def is_on_path() -> bool:
    return shutil.which(NAME) is not None


def absolute_command() -> str:
    """Works whatever the PATH is, as when an editor starts the agent or a virtual environment is not active."""
    script = Path(sys.argv[0]).absolute()
    words = [script.as_posix()] if script.stem == NAME else [Path(sys.executable).as_posix(), "-P", "-m", NAME]
    return shlex.join(words)


def shortest_command() -> str:
    return NAME if is_on_path() else absolute_command()


def path_advice() -> str:
    folder = Path(sys.argv[0] if Path(sys.argv[0]).stem == NAME else sys.executable).absolute().parent
    return f"Add {folder} to PATH, or install with `pipx install .` in graphkeep's checkout."

"""What a shell command would search, write, commit or push. It is read as written, so this is no sandbox."""

from pathlib import Path

from graphkeep.shell.model import Effects
from graphkeep.shell.posix import is_valid_posix
from graphkeep.shell.reader import Reader
from graphkeep.shell.windows import is_powershell

# More than a model writes in one call. Reading takes time that grows with its square.
MAX_COMMAND_CHARS = 250_000


def effects_of(command: str, folder: Path) -> Effects:
    if len(command) > MAX_COMMAND_CHARS:
        return Effects(is_unread=True)
    # A shell drops each NUL, and no program can be given one.
    text = command.replace("\0", "")
    reader = Reader(folder)
    for shell in _shells_of(text):
        reader.script(text, shell, 0)
    return reader.found


def _shells_of(text: str) -> list[str]:
    """Most agents give their shell tool one name on every system, so only the text shows the language."""
    if is_powershell(text):
        return ["pwsh"]
    return ["sh"] if "<<" in text or is_valid_posix(text) else ["sh", "pwsh"]

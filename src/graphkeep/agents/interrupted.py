"""What a command, a tool call or a hook does first: clear up after an edit that was killed while it wrote."""

from collections.abc import Iterable
from pathlib import Path

from graphkeep.edit.journal_homes import is_safe_home, journal_homes

UNTOLD = "interrupted edits"


def recovery_note(root: Path, agents: Iterable[str], folder: Path | None = None) -> str:
    """Empty if there was none. It names no file that one of `agents`, standing in `folder`, may not read."""
    homes = [home for home in journal_homes() if is_safe_home(home, root)]
    if not homes:
        return ""
    from graphkeep.agents.denied import lazy_denial
    from graphkeep.core.files import path_from
    from graphkeep.edit.recovery import recover

    is_denied = lazy_denial(root, folder or Path.cwd(), agents)

    def is_hidden(file: Path) -> bool:
        return is_denied(Path(path_from(root, file)).as_posix())

    return "\n".join(note for home in homes for note in recover(home, root, is_hidden))


def keep_for_status(store: Path, note: str) -> None:
    """Not every agent shows the notice of every hook."""
    from graphkeep.store.sessions import remembered
    from graphkeep.workspace.workspace import create_store

    create_store(store)
    with remembered(store, UNTOLD) as kept:
        kept["note"] = note


def kept_note(store: Path) -> str:
    """Only once."""
    from graphkeep.store.sessions import NAME, remembered

    if not (store / NAME).is_file():
        return ""
    with remembered(store, UNTOLD) as kept:
        return str(kept.pop("note", ""))

"""The run's step in a word, for a status bar. It only reads, and waits for no writer."""

from pathlib import Path
from typing import Any

from graphkeep.flow.run.records import OPEN
from graphkeep.store.flows import last_run_in
from graphkeep.store.state import open_state
from graphkeep.store.state_location import state_path


def last_run(root: Path) -> dict[str, Any]:
    if not state_path(root).exists():
        return {}
    with open_state(root) as db:
        return last_run_in(db, root)


def step_name(root: Path) -> str:
    run = last_run(root)
    return str(run["node"]) if run.get("status") == OPEN else ""

"""The run's step in a word, for a status bar. It only reads, and waits for no writer."""

from pathlib import Path

from graphkeep.core.structs import from_json
from graphkeep.flow.run.records import OPEN, Run
from graphkeep.store.flows import last_run_in
from graphkeep.store.state import open_state
from graphkeep.store.state_location import state_path


def stored_run(root: Path) -> str:
    """The last one's JSON, if there is any."""
    if not state_path(root).exists():
        return ""
    with open_state(root) as db:
        return last_run_in(db, root)


def step_name(root: Path) -> str:
    """Empty if no run is open."""
    run = from_json(Run, stored) if (stored := stored_run(root)) else None
    return run.node if run and run.status == OPEN else ""

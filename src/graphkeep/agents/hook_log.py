"""How each agent's hooks last fared, and what they last sent. `status` shows both."""

import os
import time
from pathlib import Path
from typing import Any

from graphkeep.agents.events import Reply
from graphkeep.store.sessions import remembered


def record(store: Path, agent: str, event: str, seconds: float, error: str, sent: Reply) -> None:
    # An agent that an editor started may have another PATH than the shell in which `status` runs.
    now, search_path = time.time(), os.environ.get("PATH")
    with remembered(store, f"hooks of {agent}") as log:
        last_sent = {"time": now, **sent._asdict()} if any(sent) else log.get(event, {}).get("sent")
        log[event] = {"time": now, "seconds": seconds, "error": error, "sent": last_sent, "path": search_path}


def last_runs(store: Path, agent: str) -> dict[str, Any]:
    if not store.is_dir():
        return {}
    with remembered(store, f"hooks of {agent}") as log:
        return log

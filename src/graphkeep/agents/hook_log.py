"""How each agent's hooks last fared, and what they last sent. `status` shows both."""

import os
import time
from pathlib import Path
from typing import TypedDict

from graphkeep.agents.events import Reply
from graphkeep.store.sessions import remembered


class LoggedReply(TypedDict):
    time: float
    context: str
    block: str
    notice: str
    deny: str
    ask: str


class LoggedRun(TypedDict):
    time: float
    seconds: float
    error: str
    sent: LoggedReply | None  # by this run or an earlier one
    path: str | None  # the PATH that it saw


def _logged(sent: Reply, now: float) -> LoggedReply:
    return LoggedReply(
        time=now, context=sent.context, block=sent.block, notice=sent.notice, deny=sent.deny, ask=sent.ask
    )


def record(store: Path, agent: str, event: str, seconds: float, error: str, sent: Reply) -> None:
    # An agent that an editor started may have another PATH than the shell in which `status` runs.
    now, search_path = time.time(), os.environ.get("PATH")
    with remembered(store, f"hooks of {agent}") as log:
        last_sent = _logged(sent, now) if any(sent) else log.get(event, {}).get("sent")
        log[event] = LoggedRun(time=now, seconds=seconds, error=error, sent=last_sent, path=search_path)


def last_runs(store: Path, agent: str) -> dict[str, LoggedRun]:
    """By event."""
    if not store.is_dir():
        return {}
    with remembered(store, f"hooks of {agent}") as log:
        return log

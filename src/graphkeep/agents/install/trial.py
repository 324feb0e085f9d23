"""What the user should know, or do, once `init` has written the wiring."""

import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents import program
from graphkeep.agents.events import SESSION_START
from graphkeep.agents.install.adding import Wired
from graphkeep.agents.install.pieces import HOOKS
from graphkeep.agents.install.wiring import TIMEOUT_SECONDS, wiring_of
from graphkeep.agents.table import AGENTS
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.programs import find_program


def steps_left(root: Path, agent: str, wired: Wired) -> list[str]:
    wiring = wiring_of(agent)
    steps = [step for feature, step in wiring.steps.items() if feature in wired.features]
    return [f"{AGENTS[agent].title}: {line}" for line in dict.fromkeys([*wired.notes, *wiring.obstacles(root), *steps])]


def check_program(root: Path | None, results: dict[str, Wired]) -> Iterator[str]:
    """Only this installation is started: any other command may have come with the repository."""
    programs = {started for wired in results.values() for started in wired.programs}
    if not program.is_on_path():
        yield f"`graphkeep` is not found on your PATH: {_effect_of_missing_path(results)}. {program.path_advice()}"
    runnable = [
        started for started in (program.NAME, program.full_path()) if started in programs and find_program(started)
    ]
    hooked = [agent for agent, wired in results.items() if HOOKS in wired.features]
    if root and runnable and not all(any(wiring_of(agent).obstacles(root)) for agent in hooked):
        if not _answers(root, runnable[0]):
            raise GraphkeepError(
                f"`{runnable[0]} hook {SESSION_START}` gave no answer. Run `graphkeep status` to see why."
            )
        yield "The hook ran and answered."


def _effect_of_missing_path(results: dict[str, Wired]) -> str:
    if silent := [AGENTS[agent].title for agent, wired in results.items() if program.NAME in wired.programs]:
        return f"the wiring of {', '.join(silent)} stays silent"
    return "the wiring uses its full path, but an agent's own commands need it"


def _answers(root: Path, started: str) -> bool:
    try:
        done = subprocess.run(
            [started, "hook", SESSION_START],
            cwd=root,
            env=os.environ | {"CLAUDE_PROJECT_DIR": str(root), "GRAPHKEEP_OFF": ""},
            input=json.dumps({"cwd": str(root), "source": "startup"}).encode(),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return b"additionalContext" in done.stdout

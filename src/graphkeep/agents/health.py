"""Whether the agent is wired, and how its hooks last fared."""

import shlex
import shutil
from typing import Any, NamedTuple

from graphkeep.agents import program
from graphkeep.agents.claude import wiring
from graphkeep.agents.events import EVENTS
from graphkeep.agents.hook_log import last_runs
from graphkeep.errors import ConfigError
from graphkeep.workspace.workspace import Workspace


class Health(NamedTuple):
    wired_in: list[str]
    last_runs: dict[str, Any]
    problems: list[str]


def health(workspace: Workspace) -> Health:
    wired: dict[str, dict[str, str]] = {}
    problems = [*filter(None, [wiring.switched_off(workspace.root)])]
    for name in (wiring.LOCAL_SETTINGS, wiring.SHARED_SETTINGS):
        try:
            wired[name] = wiring.wired_commands(workspace.root, name)
        except ConfigError as error:
            problems.append(str(error))
    missing = [event for event in EVENTS if not any(event in commands for commands in wired.values())]
    if missing:
        what = "is not wired" if len(missing) == len(EVENTS) else f"has no {', '.join(missing)} hook"
        problems.append(f"Claude Code {what}. Run `graphkeep init`.")
    ours = [
        command
        for commands in wired.values()
        for command in commands.values()
        if wiring.AS_WE_WRITE_IT.fullmatch(command)
    ]
    for start in sorted({shlex.split(command)[0] for command in ours}):
        if shutil.which(start) is None:
            advice = program.path_advice() if start == program.NAME else "Run `graphkeep init`."
            problems.append(f"The hooks run `{start}`, which is not found. {advice}")
    return Health(
        [name for name, commands in wired.items() if commands], last_runs(workspace.store, "claude"), problems
    )

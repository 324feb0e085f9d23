"""An agent may change through graphkeep only what it could change with its own tools."""

from collections.abc import Sequence
from pathlib import Path

from graphkeep.agents.denied import denial, lazy_denial
from graphkeep.agents.program import shortest_command
from graphkeep.agents.table import calling_agents, is_switched_off
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import GraphkeepError
from graphkeep.edit.texts import FileEdit
from graphkeep.flow.hooks.guard import before_edits
from graphkeep.flow.run.transaction import Place


def require_permission(root: Path, folder: Path, edits: Sequence[FileEdit], *, will_write: bool) -> None:
    agents, paths = calling_agents(), [path for edit in edits for path in (edit.path, edit.new_path)]
    if (is_unreadable := denial(root, folder, agents)) and any(map(is_unreadable, paths)):
        raise GraphkeepError("The edit reaches files that the agent's settings deny. Ask the user to run it.")
    if not will_write or not agents:
        return
    if is_locked := denial(root, folder, agents, writing=True):
        for path in filter(is_locked, paths):
            raise GraphkeepError(f"The agent's settings do not let it edit {path} freely. Ask the user to run this.")
    if flow_file(root) and not is_switched_off():
        contents = {edit.path: (edit.before, edit.after) for edit in edits}
        contents |= {edit.new_path: (b"", b"") for edit in edits if edit.new_path != edit.path}
        if refusal := before_edits(Place(root, shortest_command(), is_denied=lazy_denial(root, folder)), contents):
            raise GraphkeepError(refusal)

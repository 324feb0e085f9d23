"""`statusline`. An agent runs it after every message, so it only looks, and never builds."""

from contextlib import closing
from pathlib import Path

from graphkeep.core.config.loading import flow_file
from graphkeep.debt.gate.verdicts import added_in_session
from graphkeep.index.survey import survey
from graphkeep.results.statusline import StatusLine
from graphkeep.store.database import open_built
from graphkeep.workspace.workspace import Workspace, open_workspace


def status_line(root: Path, session: str) -> StatusLine:
    behind = _files_behind(open_workspace(root))
    return StatusLine(behind=behind, findings=len(added_in_session(root, session)), step=_step(root))


def _files_behind(workspace: Workspace) -> int | None:
    built = open_built(workspace.store)
    if built is None:
        return None
    with closing(built):
        return len(survey(workspace, built).stale)


def _step(root: Path) -> str:
    if flow_file(root) is None:
        return ""
    from graphkeep.flow.run.glance import step_name

    return step_name(root)

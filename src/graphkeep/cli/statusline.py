"""`statusline`. An agent runs it after every message, so it only looks: it never builds, and never fails."""

import json
import sys
from argparse import Namespace
from contextlib import closing, suppress
from pathlib import Path

from graphkeep.agents.payloads import text
from graphkeep.agents.table import is_switched_off
from graphkeep.cli.console import print_text
from graphkeep.core.config.loading import flow_file
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.core.text import count
from graphkeep.debt.gate.verdicts import added_in_session
from graphkeep.index.survey import survey
from graphkeep.store.database import FAILURES, open_built
from graphkeep.workspace.root import find_root, named_root
from graphkeep.workspace.workspace import Workspace, open_workspace


def statusline(options: Namespace) -> None:
    session = None
    with suppress(GraphkeepError, ValueError, RecursionError):
        session = None if sys.stdin.isatty() else json.loads(read_stdin())
    folder = text(session, "workspace", "current_dir") or text(session, "cwd")
    try:
        root = find_root(Path(folder)) if options.root is None else named_root(options.root)
        parts = (
            ["off"] if is_switched_off() else [_freshness(open_workspace(root)), *_debt(root, session), *_step(root)]
        )
    except (*FAILURES, ValueError):
        parts = ["see `graphkeep status`"]
    print_text(f"graphkeep: {' · '.join(parts)}")


def _freshness(workspace: Workspace) -> str:
    built = open_built(workspace.store)
    if built is None:
        return "no graph yet"
    with closing(built):
        stale = survey(workspace, built).stale
    return f"{count(len(stale), 'file')} behind" if stale else "fresh"


def _step(root: Path) -> list[str]:
    if flow_file(root) is None:
        return []
    from graphkeep.flow.run.glance import step_name

    return [f"flow: {name}"] if (name := step_name(root)) else []


def _debt(root: Path, session: object) -> list[str]:
    added = len(added_in_session(root, text(session, "session_id")))
    return [f"+{added:,} debt"] if added else []

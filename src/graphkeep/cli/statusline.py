"""`statusline`. An agent runs it after every message, so it never fails."""

import json
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from graphkeep.agents.payloads import text
from graphkeep.agents.table import is_switched_off
from graphkeep.api.statusline import status_line
from graphkeep.cli.console import print_text
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.render.statusline import status_line_text
from graphkeep.store.database import FAILURES
from graphkeep.worktree.root import find_root, named_root


def statusline(options: Namespace) -> None:
    session = None
    with suppress(GraphkeepError, ValueError, RecursionError):
        session = None if sys.stdin.isatty() else json.loads(read_stdin())
    folder = text(session, "workspace", "current_dir") or text(session, "cwd")
    try:
        root = find_root(Path(folder)) if options.root is None else named_root(options.root)
        said = "off" if is_switched_off() else status_line_text(status_line(root, text(session, "session_id")))
    except (*FAILURES, ValueError):
        said = "see `graphkeep status`"
    print_text(f"graphkeep: {said}")

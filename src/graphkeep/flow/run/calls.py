"""An agent's tool call, as a flow sees it."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.files import paths_inside
from graphkeep.flow.definition.model import PLAN_FILE
from graphkeep.history.activity import ToolCall


class Call(NamedTuple):
    tool: ToolCall
    texts: tuple[str | None, str] = ("", "")  # what an edit replaces, None for the whole file, and with what
    is_planning: bool = False  # the client is in a mode in which it writes only its own plan
    dialog: str = ""  # the call's id, where the client is sure to ask a person about it if told to


def guarded_paths(root: Path, files: Iterable[Path]) -> list[str]:
    return [path for path in paths_inside(root, files) if path != PLAN_FILE]

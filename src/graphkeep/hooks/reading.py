"""How a hook gets a fresh graph within its deadline, without the files that its agent may not read."""

import time
from collections.abc import Callable
from typing import TypeVar

from graphkeep.api.access import Access
from graphkeep.hooks.hook import Hook
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import Workspace

T = TypeVar("T")

# The rest of the deadline is for answering.
REFRESH_SHARE = 0.8


def read_graph(workspace: Workspace, hook: Hook, started: float, answer: Callable[[Graph], T]) -> T:
    """`started` is a time of `time.monotonic()`."""
    patience = (started + workspace.config.hooks.deadline * REFRESH_SHARE - time.monotonic(),)
    access = Access(
        workspace.root,
        hook.event.folder,
        [hook.agent],
        launch=hook.event.launch_folder,
        patience=patience,
        rule=lambda: hook.denial,
    )
    return access.read(workspace, answer)

"""What the page asks every second. It asks for the rest when this differs."""

import zlib
from contextlib import closing
from pathlib import Path

from graphkeep.api.page import project_of
from graphkeep.core.errors import NotReadyError
from graphkeep.debt.board import sessions_mark
from graphkeep.flow.run.chart import chart_mark
from graphkeep.results.page import Pulse
from graphkeep.store.database import open_built
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def pulse(root: Path) -> Pulse:
    workspace = open_workspace(root)
    built = open_built(workspace.store)
    if built is None:
        raise NotReadyError("The first build is still running.")
    with closing(Graph(built, root)) as graph:
        annotations = graph.annotations.edition() if graph.annotations else ""
        edition = f"{graph.revision} {zlib.crc32(repr((workspace.config, annotations)).encode())}"
    return Pulse(
        **vars(project_of(workspace, has_annotations=bool(annotations))),
        edition=edition,
        sessions=sessions_mark(root),
        flow=chart_mark(root),
        root=root.as_posix(),
    )

"""Another state of the tree, without touching the real one: a copy of the graph, with some files indexed into it."""

from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from graphkeep.core.model import Progress
from graphkeep.index.survey import Survey
from graphkeep.store import database
from graphkeep.store.scratch import scratch_folder
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.stamps import UNSETTLED


@contextmanager
def written(contents: Mapping[str, bytes]) -> Iterator[Path]:
    """A root that holds these files. The folder above it is the caller's too."""
    with scratch_folder() as scratch:
        folder = scratch / "tree"
        for path, content in contents.items():
            # A commit can hold any path.
            if (file := (folder / path).resolve()).is_relative_to(folder):
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(content)
        yield folder


@contextmanager
def altered(
    workspace: Workspace, graph: WholeGraph, contents: Mapping[str, bytes], removed: list[str], progress: Progress
) -> Iterator[WholeGraph]:
    if not contents and not removed:
        yield graph
        return
    # The linker is slow to load, and the present state needs none.
    from graphkeep.index.update import update

    with written(contents) as root:
        graph.copy_to(root.parent)
        found = Survey(dict.fromkeys(contents, UNSETTLED), removed)
        update(workspace._replace(root=root, store=root.parent), found, from_nothing=False, progress=progress)
        with closing(WholeGraph(database.connect(root.parent), root)) as other:
            yield other

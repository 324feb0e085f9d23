"""Running the server beside `watch`. In a process of its own it answers during a build."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.workers import Worker


@contextmanager
def serving(root: Path, port: int, engine: dict[str, str]) -> Iterator[str]:
    """Yields the page's address. The server ends with this process, however that ends.

    `engine` is the part of the environment that says where its Cypher runs.
    """
    log = cast(IO[bytes] | None, sys.__stderr__)
    # In a session of its own it gets no Ctrl-C, at which it would print a traceback while it starts.
    with Worker(
        "graphkeep.web.server", root, port, environment=os.environ | engine, log=log, own_session=True
    ) as server:
        try:
            address, error = next(server.replies(tuple[str, str]), ("", "The page's server did not start."))
            if error:
                raise GraphkeepError(f"{error} Give another --port, or --no-ui.")
            yield address
        finally:
            # Killed at once, it could not end its own workers.
            server.wait()

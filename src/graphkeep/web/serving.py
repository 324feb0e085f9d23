"""Running the server beside `watch`. In a process of its own it answers during a build, and no build forks it."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.programs import module_command


@contextmanager
def serving(root: Path, port: int, engine: dict[str, str]) -> Iterator[str]:
    """Yields the page's address. The server ends with this process, however that ends.

    `engine` is the part of the environment that says where its Cypher runs.
    """
    command = module_command("graphkeep.web.server", str(root), str(port))
    pipe, environment = subprocess.PIPE, os.environ | engine
    # In a session of its own it gets no Ctrl-C, at which it would print a traceback while it starts.
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment, start_new_session=True) as server:
        assert server.stdout
        said = json.loads(server.stdout.readline() or '{"error": "The page\'s server did not start."}')
        if "error" in said:
            raise GraphkeepError(f"{said['error']} Give another --port, or --no-ui.")
        yield said["url"]

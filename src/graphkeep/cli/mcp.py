"""`mcp`."""

import os
import sys
from argparse import Namespace

from graphkeep.mcp.server import serve


def mcp(options: Namespace) -> None:
    # A client that starts servers elsewhere names the project here. One that does not fill it in names no folder.
    if os.path.isdir(folder := os.environ.get("GRAPHKEEP_FOLDER", "")):
        os.chdir(folder)
    serve(options.root, sys.stdin.buffer, sys.stdout.buffer)

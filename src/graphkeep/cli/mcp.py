"""`mcp`."""

import sys
from argparse import Namespace

from graphkeep.agents.mcp.server import serve


def mcp(options: Namespace) -> None:
    serve(options.root, sys.stdin.buffer, sys.stdout.buffer)

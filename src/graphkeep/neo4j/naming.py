"""The name under which a repository's data is kept."""

import os
import re
import socket
from hashlib import blake2b
from pathlib import Path

from graphkeep.neo4j.settings import variable
from graphkeep.worktree.git import git

NAME_VARIABLE = "GRAPHKEEP_REPOSITORY"
# A URL, or git's `user@host:path`. What stands before the host may be a token.
REMOTE = re.compile(r"(?:\w[\w+]*://(?:.*@)?([^/:]+)(?::\d*)?/|(?:.*@)?([\w.-]{2,}):(?!//))/*([^?#]+?)(?:\.git)?/*")


def repository_name(root: Path) -> str:
    """All clones of a repository have one name, so that a team's server holds it once."""
    if given := variable(NAME_VARIABLE):
        return os.fsencode(given).decode(errors="replace")
    origin = (git(root, "config", "--get", "remote.origin.url") or b"").decode(errors="replace").strip()
    if remote := REMOTE.fullmatch(origin):
        folder = (git(root, "rev-parse", "--show-prefix") or b"").decode(errors="replace").strip()
        return f"{(remote[1] or remote[2]).lower()}/{remote[3]}/{folder}".rstrip("/")
    place = blake2b(os.fsencode(f"{socket.gethostname()} {root}"), digest_size=4).hexdigest()
    return f"{os.fsencode(root.name).decode(errors='replace')}-{place}"


def key_of(name: str) -> str:
    """A word for the name that can be a label, an index, a folder and a volume."""
    return "graphkeep_" + blake2b(name.encode(), digest_size=8).hexdigest()

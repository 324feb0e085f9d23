"""Which commands the user has seen and allowed. The record is in their config folder, where no repository reaches."""

import json
import os
import shlex
from collections.abc import Collection
from hashlib import sha256
from pathlib import Path

from graphkeep.core.config.loading import user_folder
from graphkeep.core.files import write_atomically
from graphkeep.flow.definition.model import Flow, Node
from graphkeep.worktree.git import common_folder

AFFECTED = "# or the test runners that the manifests name, as `graphkeep impact --format tests` prints them"


def commands_of(flow: Flow) -> dict[str, str]:
    return {node.name: _as_trusted(node) for node in flow.nodes.values() if node.command}


def _as_trusted(node: Node) -> str:
    """In another folder the same words run other code, so the folder is part of what is trusted."""
    command = f"{node.command}\n{AFFECTED}" if node.affected else node.command
    return f"cd {shlex.quote(node.folder)}\n{command}" if node.folder else command


def _record(owner: Path, commands: Collection[str]) -> Path:
    """A file for each trusted set, so that changing branches back and forth asks only once."""
    named = json.dumps([os.fsdecode(owner), sorted(set(commands))])
    return user_folder() / "trusted" / sha256(named.encode()).hexdigest()


def _owner(root: Path) -> Path:
    """All worktrees of a repository share their trust."""
    return common_folder(root) or root


def are_trusted(root: Path, commands: Collection[str]) -> bool:
    return not commands or _record(_owner(root), commands).is_file()


def is_trusted(root: Path, flow: Flow) -> bool:
    return are_trusted(root, commands_of(flow).values())


def record_trust(root: Path, commands: Collection[str]) -> None:
    file = _record(_owner(root), commands)
    file.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(file, os.fsencode(root) + b"\n")

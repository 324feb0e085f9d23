"""Noticing that an agent has written a mask into a file, where a secret's true value belongs."""

from collections.abc import Iterator
from pathlib import Path

from graphkeep.agents.events import Event
from graphkeep.core.files import paths_inside
from graphkeep.masking import MASK
from graphkeep.worktree.contents import read_content


def written_masks(root: Path, event: Event) -> Iterator[str]:
    """A line for each file that the tool names, and in which the mark now stands more often."""
    for path in paths_inside(root, event.edited):
        content = read_content(root, path) or b""
        if content.count(MASK.encode()) > (event.original or "").count(MASK):
            yield f"{path} now holds {MASK}. If it took the place of a true value, put that back or tell the user."

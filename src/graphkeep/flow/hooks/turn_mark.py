"""The mark by which a flow holds to the end of a turn in which its file goes, as by a change of branch."""

from contextlib import suppress
from pathlib import Path

from graphkeep.worktree.root import FLOW_TURN_MARK


def set_turn_mark(root: Path) -> None:
    mark = root / FLOW_TURN_MARK
    if not mark.parent.is_symlink():
        with suppress(OSError):
            mark.touch(exist_ok=False)


def clear_turn_mark(root: Path) -> None:
    mark = root / FLOW_TURN_MARK
    if not mark.parent.is_symlink():
        with suppress(OSError):
            mark.unlink()

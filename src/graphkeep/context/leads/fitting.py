"""Fit an answer that is made of lists into a budget."""

from bisect import bisect_left

from graphkeep.core.text import clipped
from graphkeep.render.by_file import Sized, is_cut

LIST_LENGTHS = (30, 15, 8, 4, 2, 1, 0)
# So many rows of the other lists say more than the text of the last direct uses, though not more than their places.
KEPT_ROWS = 8
ROOM_STEPS, SHARE_STEPS = 32, 6


def fitted(text: Sized, budget: int, longest: int = LIST_LENGTHS[0]) -> str:
    """The other lists get what the direct uses leave."""
    kept = min(longest, KEPT_ROWS)
    room = room_for(text, budget, kept)
    if kept and (is_cut(text(room, kept)) or len(text(room, kept)) > budget):
        room = room_for(text, budget)
    texts = (text(room, limit) for limit in LIST_LENGTHS if limit <= longest)
    return next((whole for whole in texts if len(whole) <= budget), None) or _whole_lines(text(0, 0), budget)


def fitted_to_share(text: Sized, share: int, budget: int, longest: int) -> str:
    """It takes more than its share only to name each direct use."""
    sizes = range(share, budget, max(budget // SHARE_STEPS, 1))
    texts = (fitted(text, size, longest) for size in sizes if not is_cut(text(size, 0)))
    return next((whole for whole in texts if not is_cut(whole)), None) or fitted(text, budget, longest)


def room_for(text: Sized, budget: int, limit: int = 0) -> int:
    """The most that each list of direct uses may take."""
    if len(text(budget, limit)) <= budget:
        return budget
    rooms = [budget * step // ROOM_STEPS for step in range(ROOM_STEPS)]
    return rooms[bisect_left(rooms[1:], True, key=lambda room: len(text(room, limit)) > budget)]


def _whole_lines(text: str, budget: int) -> str:
    """A count that is cut in two would be a false one."""
    return text[: budget + 1].rpartition("\n")[0] or clipped(text, budget)

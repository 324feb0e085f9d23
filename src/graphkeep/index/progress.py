"""How long work reports on itself."""

from collections.abc import Callable

# The step's name, how many files it has done, and of how many.
Progress = Callable[[str, int, int], None]


def quiet(step: str, done: int, total: int) -> None:
    pass

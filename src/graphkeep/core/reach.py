"""Reachability in any graph."""

from collections.abc import Callable, Iterable
from typing import TypeVar

Node = TypeVar("Node")


def reached_from(starts: Iterable[Node], onward: Callable[[Node], Iterable[Node]]) -> set[Node]:
    reached = set(starts)
    waiting = list(reached)
    while waiting:
        for following in onward(waiting.pop()):
            if following not in reached:
                reached.add(following)
                waiting.append(following)
    return reached

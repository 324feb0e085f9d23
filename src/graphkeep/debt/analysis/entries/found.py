"""The kinds of entry point."""

from collections.abc import Sequence
from typing import NamedTuple


class Entries(NamedTuple):
    run: Sequence[str] = ()  # are executed, which uses none of their exports
    loaded: Sequence[str] = ()  # a framework finds them by their place, and reads what it likes from them
    public: Sequence[str] = ()  # other projects import them
    tools: Sequence[str] = ()  # loaded by development tools, so they do not tell where the product starts


def inside(home: str, path: str) -> str:
    return path[len(home) :].lstrip("/")

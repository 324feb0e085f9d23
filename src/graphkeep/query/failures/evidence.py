"""Choosing between namesakes. Where the paste does not tell them apart, none is chosen."""

from collections.abc import Iterable
from typing import TypeVar

from graphkeep.query.search.traces import NAME

T = TypeVar("T")
Evidence = tuple[int, ...]


def only_best(candidates: Iterable[tuple[Evidence, T]]) -> T | None:
    found = list(candidates)
    most = max((evidence for evidence, _ in found), default=None)
    best = {candidate for evidence, candidate in found if evidence == most}
    return best.pop() if len(best) == 1 else None


def folders_among(path: str, words: set[str]) -> int:
    """Tools that print only a file's name print its package or project nearby."""
    return len(words.intersection(NAME.findall(path.rpartition("/")[0])))

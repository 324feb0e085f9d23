"""How an answer says what it lacks."""

from collections.abc import Sequence

from graphkeep.core.text import count, some_of

NAMED_STALE_FILES = 10


def hidden_note(uses: int) -> str:
    return f"Not shown: {count(uses, 'use')} in files that the agent's settings deny."


def stale_note(stale: Sequence[str]) -> str:
    return f"The graph is still catching up with: {some_of(stale, NAMED_STALE_FILES)}."


def broken_manifests_note(places: Sequence[str]) -> str:
    first, *others = places
    more = f" So do {len(others):,} more: see `graphkeep status`." if others else ""
    return f"{first} fails to parse, so imports that rest on it may be missing.{more}"


def at_most(rows: Sequence[str], limit: int, rest: str = "… and {} more") -> list[str]:
    """`rest` ends a list that is cut, with the number of rows that are left out."""
    return [*rows[:limit], rest.format(len(rows) - limit)] if len(rows) > limit else list(rows)

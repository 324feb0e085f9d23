"""Checks of what a program passes, which for a command the parser has made."""

import os
from collections.abc import Collection, Iterable

from graphkeep.core.errors import GraphkeepError

StrPath = str | os.PathLike[str]


def exact_text(value: StrPath) -> str:
    text = os.fspath(value) if isinstance(value, os.PathLike) else value
    if not isinstance(text, str):
        raise GraphkeepError(f"Expected text or a path, not {value!r:.80}.")
    return text


def given_text(value: StrPath) -> str:
    """Without what no file's text or name holds, and neither the store nor the system takes."""
    return exact_text(value).encode(errors="replace").decode().replace("\0", "")


def given_texts(values: StrPath | Iterable[StrPath]) -> list[str]:
    """One text stands for a list of it, and not of its characters."""
    if isinstance(values, Iterable) and not isinstance(values, str | bytes):
        return list(map(given_text, values))
    return [given_text(values)]


def optional_text(value: StrPath | None) -> str | None:
    return None if value is None else given_text(value)


def require_at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and (not isinstance(number, int) or number < least):
            raise GraphkeepError(f"`{name}` takes a whole number from {least} up, not {number!r}.")


def require_one_of(choices: Collection[str], **values: str | None) -> None:
    for name, value in values.items():
        if value is not None and value not in choices:
            raise GraphkeepError(f"`{name}` takes one of {', '.join(choices)}, not {value!r}.")

"""What a label or a type of relationship is made of. Each topic's `tables.py` describes its own with these."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

SYMBOL = "Symbol"

Getter = Callable[[Any], Any]
Columns = dict[str, tuple[type, Getter]]


class Kind(NamedTuple):
    """Its items are nodes, or relationships as the label and id of each end and then the item that the columns read."""

    items: Callable[[], Iterable[Any]]
    columns: Columns
    ends: tuple[tuple[str, str], ...] = ()


def field(name: str, kind: type) -> tuple[type, Getter]:
    return kind, lambda item: getattr(item, name)


def plain(source: str, target: str, pairs: Callable[[], Iterable[tuple[str, str]]]) -> Kind:
    """A relationship without properties."""
    return Kind(lambda: ((source, a, target, b, None) for a, b in pairs()), {}, ((source, target),))

"""A graph in the form that an engine loads, and a query in the form that it runs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

Row = Sequence[str | int | float | bool]


class GraphTable(NamedTuple):
    """The nodes of one label, or the relationships of one type between two labels. An empty string loads as null."""

    name: str
    columns: Mapping[str, type]  # a node's start with `id`
    rows: Sequence[Row]  # a relationship's start with the ids of its two ends
    ends: tuple[str, str] | None = None


class Query(NamedTuple):
    origin: str  # what an error calls it
    text: str
    parameters: Mapping[str, Any]
    max_rows: int


class Result(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    is_cut: bool  # there were more rows than asked for

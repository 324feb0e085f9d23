"""A graph in the form that an engine loads, and a query in the form that it runs."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from graphkeep.core.errors import GraphkeepError

Row = Sequence[str | int | float | bool]


class GraphTable(NamedTuple):
    """The nodes of one label, or the relationships of one type between two labels. An empty string loads as null."""

    name: str
    columns: Mapping[str, type]  # a node's start with `id`
    rows: Sequence[Row]  # a relationship's start with the ids of its two ends
    ends: tuple[str, str] | None = None


def connected(tables: list[GraphTable]) -> list[GraphTable]:
    """Without the relationships that lack a node at one end, which cannot be loaded."""
    ids = {table.name: {row[0] for row in table.rows} for table in tables if table.ends is None}

    def kept(table: GraphTable, source: str, target: str) -> GraphTable:
        return table._replace(rows=[row for row in table.rows if row[0] in ids[source] and row[1] in ids[target]])

    return [kept(table, *table.ends) if table.ends else table for table in tables]


class Query(NamedTuple):
    origin: str  # what an error calls it
    text: str
    parameters: Mapping[str, Any]
    max_rows: int
    is_rule: bool = False  # it is stored with a project, so a condition that never holds does not stop it


NARROWING = "Narrow its MATCH, or give each `*` an upper bound."


def too_slow(query: Query, seconds: float) -> GraphkeepError:
    return GraphkeepError(f"{query.origin} ran longer than {seconds:g} s. {NARROWING}")


class Request(NamedTuple):
    """A query as the embedded engine's worker gets it."""

    text: str
    parameters: Mapping[str, Any]
    max_rows: int
    names_range: bool  # it has a variable for the relationships of a `*`


class Result(NamedTuple):
    columns: list[str]
    rows: list[list[Any]]
    is_cut: bool  # there were more rows than asked for

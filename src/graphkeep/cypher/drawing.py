"""A query's result as nodes and arrows."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from graphkeep.cypher.tables import Result


class Drawing(NamedTuple):
    nodes: list[tuple[str, str]]  # each with its label, if that is known
    arrows: list[tuple[str, str]]
    from_columns: bool


def drawing(result: Result) -> Drawing:
    """Of the nodes and relationships that it returns. With none, each row leads from its first text to its second."""
    items = list(_items(result.rows))
    nodes = {item["id"]: item["label"] for item in items if "id" in item}
    arrows = {(item["source"], item["target"]) for item in items if "source" in item and "target" in item}
    is_from_columns = not nodes
    if is_from_columns:
        arrows = {(row[0], row[1]) for row in result.rows if [type(value) for value in row[:2]] == [str, str]}
        nodes = {end: "" for arrow in sorted(arrows) for end in arrow}
    return Drawing(list(nodes.items()), sorted(arrows), is_from_columns)


def _items(value: Any) -> Iterator[dict[str, Any]]:
    """A query can also return maps of its own, with anything under these keys."""
    keys = ("label", "id", "source", "target")
    if isinstance(value, dict) and "label" in value and all(isinstance(value.get(key, ""), str) for key in keys):
        yield value
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _items(inner)

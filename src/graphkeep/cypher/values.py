"""KGLite's values as plain data."""

from collections.abc import Iterator
from typing import Any

NODE, RELATIONSHIP = {"id", "labels", "properties"}, {"id", "start", "end", "type", "properties"}
PATH = {"nodes", "relationships"}
# The engine gives these to every node.
OWN_PROPERTIES = ("title", "type")


def plain_rows(rows: list[list[Any]]) -> list[list[Any]]:
    """A relationship names those of its ends that are among the rows."""
    ids = dict(_node_ids(rows))
    return [_plain(row, ids) for row in rows]


def _node_ids(value: Any) -> Iterator[tuple[int, str]]:
    if isinstance(value, dict) and value.keys() == NODE:
        yield value["id"], value["properties"]["id"]
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _node_ids(item)


def _plain(value: Any, ids: dict[int, str]) -> Any:
    if isinstance(value, list):
        return [_plain(item, ids) for item in value]
    if not isinstance(value, dict):
        return value
    if value.keys() == NODE:
        stored = {key: item for key, item in value["properties"].items() if key not in OWN_PROPERTIES}
        return {"label": value["labels"][0], **_plain(dict(sorted(stored.items())), ids)}
    if value.keys() == RELATIONSHIP:
        ends = {name: ids[value[end]] for name, end in (("source", "start"), ("target", "end")) if value[end] in ids}
        return {"label": value["type"], **value["properties"], **ends}
    if value.keys() == PATH:
        value = {"nodes": value["nodes"], "rels": value["relationships"]}
    return {key: _plain(item, ids) for key, item in value.items() if item is not None}

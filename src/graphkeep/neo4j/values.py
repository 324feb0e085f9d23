"""A query's values as plain data, in the form that the embedded engine gives."""

from typing import Any

from neo4j.graph import Node, Path, Relationship

from graphkeep.neo4j.confining import SHARED_LABEL


def plain_rows(rows: list[list[Any]], *, names_repositories: bool) -> list[list[Any]]:
    left_out = ("digests",) if names_repositories else ("digests", "repository")

    def plain(value: Any) -> Any:
        if isinstance(value, Node):
            label = min((name for name in value.labels if name != SHARED_LABEL), default="")
            return {"label": label} | {key: plain(item) for key, item in sorted(value.items()) if key not in left_out}
        if isinstance(value, Relationship):
            ends = zip(("source", "target"), value.nodes, strict=True)
            # The driver knows the properties of just those ends that are in the result too.
            named = {end: node["id"] for end, node in ends if node is not None and "id" in node}
            return {"label": value.type, **dict(sorted(value.items())), **named}
        if isinstance(value, Path):
            return {"nodes": plain(list(value.nodes)), "rels": plain(list(value.relationships))}
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items() if item is not None}
        if isinstance(value, list):
            return [plain(item) for item in value]
        return value if value is None or isinstance(value, str | int | float) else str(value)

    return [plain(row) for row in rows]

"""Loading tables into KGLite, the engine of systems that Ladybug has no build for, and its answers in the same form."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import kglite

from graphkeep.cypher.tables import GraphTable, Result, Run
from graphkeep.neo4j.confining import check_names
from graphkeep.neo4j.spelling import Schema

NODE, RELATIONSHIP = {"id", "labels", "properties"}, {"id", "start", "end", "type", "properties"}
PATH = {"nodes", "relationships"}
# The engine gives these to every node.
OWN_PROPERTIES = ("title", "type")
# This shortcut of its planner counts nothing where a step has no direction.
WRONG_PASSES = ["fuse_match_return_aggregate"]


def load(tables: list[GraphTable]) -> Run:
    kglite.set_query_warning_policy("silent")
    graph = kglite.KnowledgeGraph()
    for table in sorted(tables, key=lambda table: table.ends is not None):
        rows = [[None if value == "" else _valid(value) for value in row] for row in table.rows]
        graph.cypher(f"UNWIND $rows AS row {_creation(table)}", params={"rows": rows})
    graph.read_only(True)
    nodes = {table.name: table.columns for table in tables if not table.ends}
    return partial(_run, graph, Schema(nodes, {table.name: table.columns for table in tables if table.ends}))


def _valid(value: object) -> object:
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _creation(table: GraphTable) -> str:
    fields = ", ".join(f"`{name}`: row[{at}]" for at, name in enumerate(table.columns, 2 if table.ends else 0))
    if table.ends is None:
        return f"CREATE (:{table.name} {{{fields}}})"
    source, target = table.ends
    return (
        f"MATCH (a:{source} {{id: row[0]}}), (b:{target} {{id: row[1]}}) CREATE (a)-[:{table.name} {{{fields}}}]->(b)"
    )


def _run(graph: kglite.KnowledgeGraph, schema: Schema, text: str, parameters: dict[str, Any], max_rows: int) -> Result:
    # To the engine, a misspelt name is one that happens to match nothing.
    check_names(text, "", schema)
    found = graph.cypher(text, params=parameters, row_limit=max_rows + 1, disabled_passes=WRONG_PASSES)
    if not isinstance(found, kglite.ResultView):
        raise ValueError("leave out FORMAT.")
    rows = [[row[column] for column in found.columns] for row in found.to_list()]
    return Result(found.columns, _plain(rows[:max_rows], dict(_node_ids(rows[:max_rows]))), len(rows) > max_rows)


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
        return {"label": value["labels"][0], **stored}
    if value.keys() == RELATIONSHIP:
        ends = {name: ids[value[end]] for name, end in (("source", "start"), ("target", "end")) if value[end] in ids}
        return {"label": value["type"], **value["properties"], **ends}
    if value.keys() == PATH:
        value = {"nodes": value["nodes"], "rels": value["relationships"]}
    return {key: _plain(item, ids) for key, item in value.items() if item is not None}

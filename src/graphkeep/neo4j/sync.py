"""Makes a repository's nodes on the server those of a snapshot, within the transaction that it is given.

The digests lie on the server and change in the same transaction, so any clone can go on where another left off.
What the user has attached to a node stays as long as the node does.
"""

import json
from collections.abc import Sequence
from typing import Any

from neo4j import ManagedTransaction, Transaction

from graphkeep.core.ids import SEPARATOR
from graphkeep.cypher.tables import GraphTable
from graphkeep.neo4j import packages
from graphkeep.neo4j.confining import SHARED_LABEL
from graphkeep.neo4j.naming import key_of
from graphkeep.neo4j.packages import OWN, REPOSITORY
from graphkeep.neo4j.snapshot import Snapshot, part_of

BATCH_ROWS = 10_000
BY_ELEMENT = "MATCH (n) WHERE elementId(n) = row"
BY_ENDS = "MATCH (a) WHERE elementId(a) = row[0] MATCH (b) WHERE elementId(b) = row[1]"

# The server's own id of each node, by its label and id. It finds a node quicker than the index does.
Elements = dict[tuple[str, str], str]


class Sync:
    def __init__(self, transaction: Transaction | ManagedTransaction, name: str) -> None:
        """Waits until no other transaction holds the repository."""
        self._transaction, self._name, self._label = transaction, name, key_of(name)
        self._run(f"MERGE (r:{REPOSITORY} {{id: $name}}) SET r:{SHARED_LABEL}, r.held = true REMOVE r.held")

    def all_to(self, snapshot: Snapshot) -> int:
        """The code, its links to packages, and the digests. Returns how many parts differed."""
        stale, fresh = self.code_to(snapshot)
        uses = [use for use in snapshot.uses if part_of(use.path) in fresh]
        packages.replace_links(self._transaction, self._name, snapshot.published, stale | fresh, uses)
        self._run(f"MATCH {OWN} SET r.synced = datetime()")
        if stale or fresh:
            nodes, relationships = self._counts()
            record = {"digests": json.dumps(snapshot.digests), "nodes": nodes, "relationships": relationships}
            self._run(f"MATCH {OWN} SET r += $record", record=record)
        return len(stale | fresh)

    def code_to(self, snapshot: Snapshot) -> tuple[set[str], set[str]]:
        """Returns the parts that were taken out, and those that were put in."""
        old, new = self._digests(), snapshot.digests
        stale = {part for part, digest in old.items() if new.get(part) != digest}
        fresh = {part for part, digest in new.items() if old.get(part) != digest}
        present = self._nodes("= row", stale) | self._nodes(f"STARTS WITH row + '{SEPARATOR}'", stale)
        present = {node: element for node, element in present.items() if part_of(node[1]) in stale}
        types = "|".join(sorted({table.name for table in snapshot.tables if table.ends}))
        self._each(list(present.values()), f"{BY_ELEMENT} MATCH (n)-[old:{types}]->(:{self._label}) DELETE old")
        tables = list(snapshot.rows(sorted(fresh)))
        # A node that stays keeps the relationships that lead to it from other parts.
        placed: Elements = {}
        for table, rows in tables:
            placed |= {} if table.ends else self._put_nodes(table, rows, present)
        self._each(sorted({*present.values()} - {*placed.values()}), f"{BY_ELEMENT} DETACH DELETE n")
        self._put_relationships(tables, placed)
        return stale, fresh

    def _put_relationships(self, tables: list[tuple[GraphTable, list[list[Any]]]], placed: Elements) -> None:
        targets = {(table.ends[1], row[1]) for table, rows in tables if table.ends for row in rows}
        placed |= self._nodes("= row", {name for _, name in targets - placed.keys()})
        for table, rows in tables:
            if ends := table.ends:
                linked = [[placed[ends[0], row[0]], placed[ends[1], row[1]], *row[2:]] for row in rows]
                self._each(linked, f"{BY_ENDS} CREATE (a)-[:{table.name} {{{_properties(table, 2)}}}]->(b)")

    def remove(self) -> None:
        self._run(f"MATCH (n:{self._label}) DETACH DELETE n")
        packages.unlink(self._transaction, self._name)
        self._run(f"MATCH {OWN} DETACH DELETE r")

    def _digests(self) -> dict[str, str]:
        """What someone has deleted or added by hand shows in the counts, and then all is sent again."""
        [(stored, *counts)] = self._run(f"MATCH {OWN} RETURN r.digests, r.nodes, r.relationships")
        digests: dict[str, str] = json.loads(stored or "{}")
        if counts == self._counts():
            return digests
        there = [part_of(name) for [name] in self._run(f"MATCH (n:{self._label}) RETURN n.id")]
        return dict.fromkeys([*digests, *there], "")

    def _counts(self) -> list[int]:
        patterns = (f"(counted:{self._label})", f"(:{self._label})-[counted]->()")
        return [self._run(f"MATCH {pattern} RETURN count(counted)")[0][0] for pattern in patterns]

    def _nodes(self, test: str, ids: set[str]) -> Elements:
        """Without the hint, a plan made while the repository was empty would scan it for each row."""
        own = f"n:{self._label}"
        statement = f"MATCH ({own}) USING INDEX SEEK {own}(id) WHERE n.id {test} RETURN labels(n), n.id, elementId(n)"
        return {
            (label, name): element
            for labels, name, element in self._each(sorted(ids), statement)
            for label in labels
            if label not in (SHARED_LABEL, self._label)
        }

    def _put_nodes(self, table: GraphTable, rows: list[list[Any]], present: Elements) -> Elements:
        properties = f"{{repository: $name, {_properties(table, 0)}}}"
        kept = [[*row, element] for row in rows if (element := present.get((table.name, row[0])))]
        self._each(kept, f"{BY_ELEMENT}[-1] SET n += {properties}")
        added = [row for row in rows if (table.name, row[0]) not in present]
        # One list a batch is much quicker to read than a row for each node.
        creation = f"CREATE (n:{table.name}:{SHARED_LABEL}:{self._label} {properties})"
        made = [
            pair for [pairs] in self._each(added, f"{creation} RETURN collect([n.id, elementId(n)])") for pair in pairs
        ]
        return {(table.name, row[0]): row[-1] for row in (*kept, *made)}

    def _each(self, rows: Sequence[object], statement: str) -> list[list[Any]]:
        batches = (rows[start : start + BATCH_ROWS] for start in range(0, len(rows), BATCH_ROWS))
        return [row for batch in batches for row in self._run(f"UNWIND $rows AS row {statement}", rows=batch)]

    def _run(self, statement: str, **parameters: Any) -> list[list[Any]]:
        return self._transaction.run(statement, name=self._name, **parameters).values()


def _properties(table: GraphTable, first_cell: int) -> str:
    return ", ".join(f"`{column}`: row[{cell}]" for cell, column in enumerate(table.columns, first_cell))

"""What joins the repositories of a server: the packages that one publishes and others use.

(:GraphkeepRepository)-[:PUBLISHES]->(:GraphkeepPackage)<-[:USES]-(:GraphkeepRepository)
"""

from collections.abc import Sequence

from neo4j import ManagedTransaction, Session, Transaction

from graphkeep.cypher.spelling import Schema
from graphkeep.neo4j.confining import SHARED_LABEL
from graphkeep.neo4j.snapshot import OutsideUse

REPOSITORY, PACKAGE = "GraphkeepRepository", "GraphkeepPackage"
OWN = f"(r:{REPOSITORY} {{id: $name}})"
USE_FIELDS = [field for field in OutsideUse._fields if field != "package"]
BATCH_USES = 10_000
SCHEMA = Schema(
    {REPOSITORY: ("id", "synced", "nodes", "relationships"), PACKAGE: ("id",)}, {"PUBLISHES": (), "USES": USE_FIELDS}
)


def replace_links(
    transaction: Transaction | ManagedTransaction,
    name: str,
    published: Sequence[str],
    paths: set[str],
    uses: list[OutsideUse],
) -> None:
    """Replaces what a repository publishes, and the uses in these files."""

    def ids(statement: str, **parameters: object) -> set[str]:
        return set(transaction.run(statement, {"name": name, **parameters}).value())

    before = ids(f"MATCH {OWN}-[:PUBLISHES]->(p) RETURN p.id")
    added, withdrawn = sorted(set(published) - before), sorted(before.difference(published))
    left = set(withdrawn)
    if withdrawn:
        ids(f"MATCH {OWN}-[old:PUBLISHES]->(p) WHERE p.id IN $ids DELETE old", ids=withdrawn)
    if paths:
        statement = f"MATCH {OWN}-[old:USES]->(p) WHERE old.path IN $paths DELETE old RETURN DISTINCT p.id"
        left |= ids(statement, paths=sorted(paths))
    if needed := sorted({*added, *(use.package for use in uses)}):
        ids(f"UNWIND $ids AS id MERGE (p:{PACKAGE} {{id: id}}) ON CREATE SET p:{SHARED_LABEL}", ids=needed)
    ends = f"MATCH {OWN} UNWIND $rows AS row MATCH (p:{PACKAGE} {{id: row[0]}})"
    if added:
        ids(f"{ends} CREATE (r)-[:PUBLISHES]->(p)", rows=[[package] for package in added])
    properties = ", ".join(f"{field}: row[{cell}]" for cell, field in enumerate(USE_FIELDS, 1))
    rows = [[use.package, *(getattr(use, field) for field in USE_FIELDS)] for use in uses]
    for start in range(0, len(rows), BATCH_USES):
        ids(f"{ends} CREATE (r)-[:USES {{{properties}}}]->(p)", rows=rows[start : start + BATCH_USES])
    _drop_unused(transaction, sorted(left.difference(needed)))


def unlink(transaction: Transaction | ManagedTransaction, name: str) -> None:
    left = transaction.run(
        f"MATCH {OWN}-[old:PUBLISHES|USES]->(p:{PACKAGE}) DELETE old RETURN DISTINCT p.id", name=name
    ).value()
    _drop_unused(transaction, sorted(left))


def _drop_unused(transaction: Transaction | ManagedTransaction, ids: list[str]) -> None:
    if ids:
        found = f"UNWIND $ids AS id MATCH (p:{PACKAGE} {{id: id}})"
        # Writing locks the node, so that no other repository links to it between the look and the deletion.
        transaction.run(f"{found} SET p.held = true REMOVE p.held", ids=ids).consume()
        transaction.run(f"{found} WHERE NOT (p)--() DELETE p", ids=ids).consume()


def uses_elsewhere(session: Session, ids: Sequence[str], name: str) -> list[tuple[str, OutsideUse]]:
    """Those in any repository but the named one, each with the name of its own."""
    cells = ", ".join("p.id" if field == "package" else f"u.{field}" for field in OutsideUse._fields)
    found = f"MATCH (p:{PACKAGE})<-[u:USES]-(other:{REPOSITORY}) WHERE p.id IN $ids AND other.id <> $name"
    rows = session.run(f"{found} RETURN other.id, {cells}", ids=ids, name=name).values()
    return sorted((other, OutsideUse(*use)) for other, *use in rows)


def unpublished(session: Session) -> list[str]:
    return session.run(f"MATCH (p:{PACKAGE}) WHERE NOT (p)<-[:PUBLISHES]-() RETURN p.id").value()

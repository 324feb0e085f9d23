"""One repository's place on a server."""

import re
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any, NamedTuple

from neo4j import Session, Transaction
from neo4j.exceptions import ClientError, Neo4jError

from graphkeep.core.errors import GraphkeepError
from graphkeep.cypher.pitfalls import require_sound
from graphkeep.cypher.spelling import Schema
from graphkeep.cypher.tables import Query, Result, too_slow
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.hidden import without
from graphkeep.neo4j import packages
from graphkeep.neo4j.confining import SHARED_LABEL, as_written, confined
from graphkeep.neo4j.connection import first_line, session_on
from graphkeep.neo4j.facts import shareable, snapshot_of
from graphkeep.neo4j.naming import key_of
from graphkeep.neo4j.packages import OWN, PACKAGE, REPOSITORY
from graphkeep.neo4j.settings import Endpoint, Withholding
from graphkeep.neo4j.snapshot import OutsideUse, Snapshot
from graphkeep.neo4j.sync import Sync
from graphkeep.neo4j.values import plain_rows

# Waiting for another clone's sync, and sending what differs from it.
MAX_PREPARING_SECONDS = 600
REFUSED_OPERATORS = ("LoadCSV", "ProcedureCall")
# The rewritten query has the lines of the user's, but other columns.
COLUMN = re.compile(r"(\(line \d+), column .*\)")


class Stored(NamedTuple):
    name: str
    nodes: int
    relationships: int
    synced: str


class Repository:
    """Each call has a connection of its own, so that `watch` outlasts a restart of the server."""

    def __init__(self, endpoint: Endpoint, name: str, withholding: Withholding = lambda: None) -> None:
        self.endpoint, self.name, self.withholding = endpoint, name, withholding
        self._label = key_of(name)

    def answer(
        self,
        facts: Facts,
        queries: list[Query],
        seconds: float,
        *,
        is_present: bool = True,
        hidden: set[str] | None = None,
        across: bool = False,
    ) -> list[Result]:
        snapshot = snapshot_of(facts)
        if is_present:
            self.publish(facts, snapshot)
        if hidden:
            snapshot = snapshot.with_tables([without(hidden, table) for table in snapshot.tables])
        return self.run(snapshot, queries, seconds, across=across) if queries else []

    def publish(self, facts: Facts, snapshot: Snapshot) -> int:
        """Syncs all but what is withheld."""
        return self.sync(shareable(facts, snapshot, self.withholding()))

    def sync(self, snapshot: Snapshot) -> int:
        """In one transaction. Returns how many parts of the graph differed."""
        with session_on(self.endpoint) as session:
            self._refuse_constraints(session, snapshot)
            if not self._exists(session):
                self._make_indexes(session)
            return session.execute_write(lambda transaction: Sync(transaction, self.name).all_to(snapshot))

    def run(self, snapshot: Snapshot, queries: list[Query], seconds: float, *, across: bool = False) -> list[Result]:
        """The queries see the snapshot, whatever the server holds, in a transaction that is never committed."""
        label, schema = SHARED_LABEL if across else self._label, _schema(snapshot, across=across)
        texts = [confined(query.text, query.origin, label, schema) for query in queries]
        for query in queries:
            require_sound(query, snapshot.tables)
        # The server has one time limit for a whole transaction. If preparing ate into the queries' share, it starts
        # again with more.
        grace = 1.0
        with session_on(self.endpoint) as session:
            while grace < MAX_PREPARING_SECONDS:
                started = time.monotonic()
                with closing(session.begin_transaction(timeout=grace + seconds * len(queries))) as transaction:
                    if self._prepare(transaction, snapshot, across) and time.monotonic() - started < grace:
                        pairs = zip(texts, queries, strict=True)
                        return [_answer(transaction, text, query, seconds, label) for text, query in pairs]
                grace = 2 * max(grace, time.monotonic() - started)
        raise GraphkeepError(f"Another transaction has held {self.name} on Neo4j for minutes. End it, and try again.")

    def remove(self) -> bool:
        """Returns whether the server had it."""
        with session_on(self.endpoint) as session:
            if exists := self._exists(session):
                session.execute_write(lambda transaction: Sync(transaction, self.name).remove())
            session.run(f"DROP INDEX {self._label} IF EXISTS").consume()
        return exists

    def uses_elsewhere(self, ids: Sequence[str]) -> list[tuple[str, OutsideUse]]:
        with session_on(self.endpoint) as session:
            return packages.uses_elsewhere(session, ids, self.name)

    def unpublished_packages(self) -> list[str]:
        with session_on(self.endpoint) as session:
            return packages.unpublished(session)

    def _prepare(self, transaction: Transaction, snapshot: Snapshot, across: bool) -> bool:
        """Packages are shared, and so are changed only for a query that can see them."""
        try:
            sync = Sync(transaction, self.name)
            (sync.all_to if across else sync.code_to)(snapshot)
        except Neo4jError as error:
            if _is_time_out(error):
                return False
            raise
        return True

    def _exists(self, session: Session) -> bool:
        return bool(session.run(f"MATCH {OWN} RETURN r.id", name=self.name).value())

    def _refuse_constraints(self, session: Session, snapshot: Snapshot) -> None:
        """They would hold for our nodes too, and ours could then make the user's own writes fail."""
        names = {table.name for table in snapshot.tables}
        for constraint, labels in session.run("SHOW CONSTRAINTS YIELD name, labelsOrTypes").values():
            if shared := names.intersection(labels):
                raise GraphkeepError(
                    f"Neo4j at {self.endpoint.uri} has the constraint {constraint!r} on {min(shared)}, a name that "
                    "graphkeep uses too. Name another database in NEO4J_DATABASE, or unset NEO4J_URI."
                )

    def _make_indexes(self, session: Session) -> None:
        unique = "CREATE CONSTRAINT {0} IF NOT EXISTS FOR (n:{0}) REQUIRE n.id IS UNIQUE"
        index = f"CREATE INDEX {self._label} IF NOT EXISTS FOR (n:{self._label}) ON (n.id)"
        for statement in (unique.format(REPOSITORY), unique.format(PACKAGE), index):
            try:
                session.execute_write(lambda transaction, text: transaction.run(text).consume(), statement)
            except ClientError as error:
                # Another repository was making it in the same moment.
                if "AlreadyExists" not in error.code:
                    raise
        session.run("CALL db.awaitIndex($index)", index=self._label).consume()


def stored_on(endpoint: Endpoint) -> list[Stored]:
    synced = "toString(datetime.truncate('second', r.synced))"
    with session_on(endpoint) as session:
        rows = session.run(f"MATCH (r:{REPOSITORY}) RETURN r.id, r.nodes, r.relationships, {synced}").values()
    return sorted(Stored(*row) for row in rows)


def _schema(snapshot: Snapshot, *, across: bool) -> Schema:
    nodes = {table.name: (*table.columns, "repository") for table in snapshot.tables if not table.ends}
    relationships = {table.name: table.columns for table in snapshot.tables if table.ends}
    if across:
        return Schema({**nodes, **packages.SCHEMA.nodes}, {**relationships, **packages.SCHEMA.relationships})
    return Schema(nodes, relationships)


def _is_time_out(error: Neo4jError) -> bool:
    return "TimedOut" in error.code or error.code.endswith(("LockClientStopped", "Terminated"))


def _answer(transaction: Transaction, text: str, query: Query, seconds: float, label: str) -> Result:
    parameters = dict(query.parameters)
    try:
        # The server's own reading of the query must agree with the guard's.
        planned = transaction.run(f"EXPLAIN {text}", parameters).consume()
        if planned.query_type != "r" or _reaches_out(planned.plan or {}):
            raise GraphkeepError(f"{query.origin} must only read the graph.")
        result = transaction.run(text, parameters)
        columns = [as_written(column, label) for column in result.keys()]  # noqa: SIM118
        rows = [list(record) for record in result.fetch(query.max_rows + 1)]
        result.consume()
    except Neo4jError as error:
        if _is_time_out(error):
            raise too_slow(query, seconds) from None
        raise GraphkeepError(
            f"{query.origin}: " + COLUMN.sub(r"\1)", as_written(first_line(error.message), label))
        ) from None
    return Result(
        columns,
        plain_rows(rows[: query.max_rows], names_repositories=label == SHARED_LABEL),
        len(rows) > query.max_rows,
    )


def _reaches_out(plan: dict[str, Any]) -> bool:
    return plan.get("operatorType", "").startswith(REFUSED_OPERATORS) or any(
        map(_reaches_out, plan.get("children", ()))
    )

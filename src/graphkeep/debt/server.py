"""A database that answers Cypher in the embedded engine's place. `neo4j` provides one."""

from typing import Protocol

from graphkeep.cypher.tables import Query, Result
from graphkeep.debt.analysis.facts import Facts


class Server(Protocol):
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
        """The server keeps only the present facts. The queries see none of the `hidden` ids."""

from pathlib import Path
from typing import Any, NamedTuple

import psutil

from graphkeep.neo4j.settings import Endpoint

PROJECT = Path(__file__).resolve().parents[2]
NEO4J_HOME = PROJECT / ".tools/neo4j"
EMBEDDED = ("--engine", "embedded")


class Server(NamedTuple):
    endpoint: Endpoint
    driver: Any

    def rows(self, query, **parameters):
        return [list(record) for record in self.driver.execute_query(query, parameters).records]

    def contents(self, name):
        """All that a repository has on the server, but for its name."""
        own = "MATCH (a:Graphkeep {repository: $name})"
        nodes = f"{own} RETURN [l IN labels(a) WHERE NOT l STARTS WITH 'graphkeep_'], a {{.*, repository: 0}}"
        links = f"{own}-[r]->(b) RETURN a.id, type(r), properties(r), b.id"
        packages = "MATCH (:GraphkeepRepository {id: $name})-[r]->(b) RETURN type(r), properties(r), b.id"
        rows = [row for query in (nodes, links, packages) for row in self.rows(query, name=name)]
        return sorted(repr([sorted(c.items()) if isinstance(c, dict) else c for c in row]) for row in rows)


def name_of(repo):
    return f"example.invalid/acme/{repo.root.name}"


def rows(repo, query, *options):
    return repo.json("cypher", query, "--timeout", "60", *options)["rows"]


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True

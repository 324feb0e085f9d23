"""A session on a server, and the edge at which the driver's errors become one line."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from graphkeep.core.errors import GraphkeepError
from graphkeep.neo4j.settings import Endpoint

CONNECT_SECONDS = 5
# Two repositories that import one package can deadlock on its node, and one of them then starts again.
RETRY_SECONDS = 10
MEMORY_ADVICE = "Give it a larger heap; for a server that graphkeep starts, set GRAPHKEEP_NEO4J_HEAP, as in 4g."

logging.getLogger("neo4j").addHandler(logging.NullHandler())


class UnreachableError(GraphkeepError):
    """Nothing answers at the address, or not yet."""


@contextmanager
def session_on(endpoint: Endpoint) -> Iterator[neo4j.Session]:
    try:
        with (
            neo4j.GraphDatabase.driver(
                endpoint.uri,
                auth=(endpoint.username, endpoint.password) if endpoint.password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=2 * CONNECT_SECONDS,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            ) as driver,
            driver.session(database=endpoint.database or None) as session,
        ):
            # Unlike a transaction, this is not tried again.
            session.run("RETURN 1").consume()
            yield session
    except AuthError:
        raise GraphkeepError(
            f"Neo4j at {endpoint.uri} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from None
    except Neo4jError as error:
        raise _refusal(endpoint, error) from None
    except ConfigurationError as error:
        raise GraphkeepError(f"Neo4j at {endpoint.uri} cannot be used: {first_line(str(error))}") from None
    except (DriverError, neo4j._exceptions.BoltError):
        raise UnreachableError(
            f"Cannot reach Neo4j at {endpoint.uri}. Check that it runs and speaks Bolt there, or use --engine embedded."
        ) from None


def _refusal(endpoint: Endpoint, error: Neo4jError) -> GraphkeepError:
    kind = error.code.rpartition(".")[2]
    if kind == "DatabaseNotFound":
        return GraphkeepError(f"Neo4j at {endpoint.uri} has no database {endpoint.database!r}. Check NEO4J_DATABASE.")
    if kind == "DatabaseUnavailable":
        return UnreachableError(f"The database of Neo4j at {endpoint.uri} is not running.")
    if "Memory" in kind:
        return GraphkeepError(f"Neo4j at {endpoint.uri} ran out of memory, and changed nothing. {MEMORY_ADVICE}")
    return GraphkeepError(f"Neo4j at {endpoint.uri} says: {first_line(error.message)}")


def first_line(message: str) -> str:
    return message.strip().partition("\n")[0]

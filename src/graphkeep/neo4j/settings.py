"""Which engine is asked for, and where its server is. Both come from the user, never from the repository."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from graphkeep.core.errors import GraphkeepError

ENGINE_VARIABLE = "GRAPHKEEP_ENGINE"
EMBEDDED, NEO4J = "embedded", "neo4j"
DEFAULT_USER = "neo4j"
SCHEMES = [scheme + security for scheme in ("bolt", "neo4j") for security in ("", "+s", "+ssc")]

# Gives the present rule for the files that no server is to keep, if there is one.
Withholding = Callable[[], Callable[[str], bool] | None]


@dataclass(frozen=True)
class Endpoint:
    uri: str
    username: str
    password: str = field(repr=False)
    database: str = ""  # empty for the user's home database

    def environment(self) -> dict[str, str]:
        """What makes another graphkeep process use this server."""
        return {
            ENGINE_VARIABLE: NEO4J,
            "NEO4J_URI": self.uri,
            "NEO4J_USERNAME": self.username,
            "NEO4J_PASSWORD": self.password,
            "NEO4J_DATABASE": self.database,
        }


def variable(name: str) -> str:
    return os.environ.get(name, "").strip()


def wants_neo4j(option: str | None) -> bool:
    engine = option or variable(ENGINE_VARIABLE).lower() or EMBEDDED
    if engine not in (EMBEDDED, NEO4J):
        raise GraphkeepError(f"{ENGINE_VARIABLE} is {engine!r}. Give {EMBEDDED} or {NEO4J}.")
    return engine == NEO4J


def own_endpoint() -> Endpoint | None:
    """The server that the user runs, if they name one."""
    if not (uri := variable("NEO4J_URI")):
        return None
    # These messages leave the value out, since it may hold a password.
    if "@" in uri:
        raise GraphkeepError("NEO4J_URI holds a user or password. Give those in NEO4J_USERNAME and NEO4J_PASSWORD.")
    if not _is_address(uri):
        raise GraphkeepError("NEO4J_URI is not a Bolt address, such as bolt://localhost:7687 or neo4j+s://HOST.")
    username, password = variable("NEO4J_USERNAME") or DEFAULT_USER, os.environ.get("NEO4J_PASSWORD", "")
    return Endpoint(uri, username, password, variable("NEO4J_DATABASE"))


def _is_address(uri: str) -> bool:
    try:
        parts = urlsplit(uri)
        return parts.scheme in SCHEMES and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False

"""An always-fresh graph of a repository, for people who code with AI agents.

Invariant: every hook and worker imports this, so it loads the API only when that is used.
"""

from graphkeep.core.errors import ConfigError, GraphkeepError, NotFoundError, NotReadyError

# Importing `typing` for it would take longer than all the rest.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from graphkeep.api.repository import Repository, open
    from graphkeep.render.text import as_text
    from graphkeep.results.data import as_json

__version__ = "0.1.0"
__all__ = [
    "ConfigError",
    "GraphkeepError",
    "NotFoundError",
    "NotReadyError",
    "Repository",
    "as_json",
    "as_text",
    "open",
]

_HOMES = {
    "Repository": "graphkeep.api.repository",
    "as_json": "graphkeep.results.data",
    "as_text": "graphkeep.render.text",
    "open": "graphkeep.api.repository",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]

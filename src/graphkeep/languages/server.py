"""A language's `server.py`: how its language server is started, so that it downloads and runs as little as it can."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from graphkeep import languages


class Server(NamedTuple):
    name: str
    command: tuple[str, ...]
    language_ids: Mapping[str, str]  # by suffix
    install: str
    options: Callable[[Path], dict[str, Any]] = lambda root: {}  # given at the start, and when it asks for settings
    variables: Mapping[str, str] = {}
    is_told_root: bool = True
    reports_status: bool = False  # it answers at once with nothing, and says when it has really loaded the project
    # A second request that must have an answer too, for a server whose definitions can be a guess.
    proof: str = ""
    # The line of a library's declaration that no code of the project can stand behind.
    concrete: str = ""
    names_prototypes: bool = False  # it points at a method's declaration in the class, where the graph has the body
    constructor: str = ""  # the name of a member at which it points, beside the class, for a construction


def for_suffixes(suffixes: str, language_id: str) -> dict[str, str]:
    return dict.fromkeys(suffixes.split(), language_id)


@cache
def servers() -> list[Server]:
    return [module.SERVER for module in languages.optional_modules("server")]


def server_for(path: str) -> Server | None:
    suffix = path.rpartition(".")[2]
    return next((server for server in servers() if suffix in server.language_ids), None)

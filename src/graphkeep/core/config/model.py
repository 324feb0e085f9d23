"""The settings as plain data, and the names of the files that hold them."""

import re
from collections.abc import Callable
from typing import NamedTuple

# A trial sets it for its agents.
NO_FLOW_VARIABLE = "GRAPHKEEP_NO_FLOW"
# The time-out that an agent's hooks get where they may run a flow's commands.
FLOW_SECONDS = 3600
# Of a config, flow or rule file.
MAX_SETTINGS_BYTES = 250_000

# A regular expression for paths, and whether it selects them or takes them back out.
Pattern = tuple[str, bool]

SEVERITIES = ("info", "warn", "error")
OFF = "off"


class Hooks(NamedTuple):
    prompt: bool = True
    post_tool: bool = True
    search: bool = True
    gate: bool = True
    budget: int = 8000
    deadline: float = 3.0


class Gate(NamedTuple):
    fail_on: str = "warn"


class Deep(NamedTuple):
    language: str = "en"


class Store(NamedTuple):
    persist: bool = False


class RuleSetting(NamedTuple):
    name: str
    place: str  # its file and line. Which rules there are is not known until their files are read.
    severity: str  # empty for the rule's own
    parameters: dict[str, float]


class Config(NamedTuple):
    scope: tuple[Pattern, ...] = ()
    exclude: tuple[Pattern, ...] = ()
    hooks: Hooks = Hooks()
    entries: tuple[Pattern, ...] = ()
    layers: tuple[tuple[str, tuple[Pattern, ...]], ...] = ()
    forbidden: tuple[tuple[str, str], ...] = ()
    rules: tuple[RuleSetting, ...] = ()
    gate: Gate = Gate()
    findings_block: bool = False
    cards: bool = False
    deep: Deep = Deep()
    store: Store = Store()


def matcher(patterns: tuple[Pattern, ...]) -> Callable[[str], bool]:
    """As in .gitignore, the last pattern that matches decides."""
    compiled = [(re.compile(regex).search, selects) for regex, selects in reversed(patterns)]
    return lambda path: next((selects for search, selects in compiled if search(path)), False)

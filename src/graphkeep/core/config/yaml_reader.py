"""Reading any of graphkeep's YAML files, so that a mistake is told with its line."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import Any, NoReturn

import yaml
from pathspec import GitIgnoreSpec

from graphkeep.core.config.model import Pattern
from graphkeep.core.errors import ConfigError

MAX_DEPTH = 50
MAX_VALUES = 50_000
TOO_DEEP = f"a value contains itself, or is nested over {MAX_DEPTH} levels deep."

# What the usual complaints of the YAML parser mean.
HINTS = {
    "alias": 'Put a pattern that starts with * in quotes: "**/name".',
    "'\\t'": "Indent with spaces, not tabs.",
    "but got '?'": "Between { and }, put a text that has a ? in quotes.",
}

# The keys that a mapping may have, each with what reads its value.
Fields = dict[str, Callable[[yaml.Node], object]]


def glob_patterns(globs: Iterable[str]) -> list[Pattern]:
    patterns = GitIgnoreSpec.from_lines(globs).patterns
    return [(p.regex.pattern, p.include) for p in patterns if p.regex is not None and p.include is not None]


def compose(text: str, name: str) -> yaml.Node | None:
    try:
        # Pasted from a web page, these look like spaces but are none to YAML.
        node: yaml.Node | None = yaml.compose(text.replace("\u00a0", " "), yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = next((f" {advice}" for sign, advice in HINTS.items() if sign in str(error)), "")
        raise ConfigError(f"{name}:{line}: {error.problem}.{hint}") from None
    except yaml.YAMLError as error:
        raise ConfigError(f"{name} is not YAML: {str(error).splitlines()[0]}") from None
    except RecursionError:
        raise ConfigError(f"{name}: {TOO_DEEP}") from None
    _check_extent(node, name)
    return node


def _check_extent(top: yaml.Node | None, name: str) -> None:
    """With aliases, a few lines can stand for endless values."""
    level, total = [top] if top else [], 0
    for _ in range(MAX_DEPTH + 1):
        collections = [node for node in level if isinstance(node, yaml.CollectionNode)]
        total += sum(len(node.value) for node in collections)
        if total > MAX_VALUES:
            raise ConfigError(f"{name}: it has over {MAX_VALUES:,} values, each alias written out.")
        entries = (entry for node in collections for entry in node.value)
        level = [part for entry in entries for part in (entry if isinstance(entry, tuple) else [entry])]
    if level:
        raise ConfigError(f"{name}: {TOO_DEEP}")


class Reader:
    def __init__(self, name: str) -> None:
        self._name = name

    def fail(self, node: yaml.Node, problem: str) -> NoReturn:
        raise ConfigError(f"{self._name}:{node.start_mark.line + 1}: {problem}")

    def mapping(self, node: yaml.Node | None, fields: Fields) -> dict[str, Any]:
        if node is None or is_null(node):
            return {}
        if not isinstance(node, yaml.MappingNode):
            self.fail(node, f"expected `key: value` lines, with keys from: {', '.join(fields)}.")
        found: dict[str, Any] = {}
        for key, value in node.value:
            name = key.value if isinstance(key, yaml.ScalarNode) else ""
            if name not in fields:
                nearest = get_close_matches(name.lower(), fields, 1, 0)[0]
                self.fail(key, f"no setting {name!r}. Did you mean {nearest!r}?")
            if name in found:
                self.fail(key, f"{name!r} is set twice. Join the two.")
            found[name] = fields[name](value)
        return found

    def globs(self, node: yaml.Node, anchored: bool = False) -> list[Pattern]:
        patterns = []
        for item in items(node):
            if not isinstance(item, yaml.ScalarNode) or not item.tag.startswith("tag:") or is_null(item):
                self.fail(item, 'expected a path or a pattern in quotes, such as "src" or "!src/keep.py".')
            glob = item.value.strip().replace("\\", "/")
            sign, glob = ("!", glob[1:]) if glob.startswith("!") else ("", glob)
            if ".." in glob.split("/") or any(mark in glob for mark in "{}“”‘’"):
                self.fail(
                    item, f"{glob!r} must be a path from the repository's root, with no .., braces or curly quotes."
                )
            if anchored or glob.startswith("./"):
                glob = "/" + (glob.removeprefix("./").strip("/") if glob not in (".", "./", "/") else "**")
            try:
                patterns += glob_patterns([sign + glob])
            except ValueError:
                self.fail(item, f"{glob!r} is not a valid pattern.")
        return patterns

    def switch(self, node: yaml.Node) -> bool:
        value = yaml.SafeLoader.bool_values.get(str(node.value).lower())
        return self.fail(node, "expected true or false.") if value is None else value

    def number(self, node: yaml.Node, least: float, most: float) -> float:
        is_number = isinstance(node.value, str) and re.fullmatch(r"\d+(?:\.\d+)?", node.value, re.ASCII)
        if not is_number or not least <= float(node.value) <= most:
            self.fail(node, f"expected a number from {least} to {most}.")
        return float(node.value)


def items(node: yaml.Node) -> list[yaml.Node]:
    """A list, or one item that stands for a list of it."""
    return list(node.value) if isinstance(node, yaml.SequenceNode) else [] if is_null(node) else [node]


def is_null(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")

"""What the lock files of npm, pnpm, Yarn and Bun know of each package. Yarn 1 notes neither peers nor commands."""

import json
import re
from collections.abc import Iterator
from typing import Any

from graphkeep.core.jsonc import as_strict_json
from graphkeep.languages.dependencies import Lock, table_at

LOCKS = r"(?:^|/)(?:package-lock\.json|pnpm-lock\.yaml|yarn\.lock|bun\.lock)$"
# The key of a package, or of one of its dependencies, in YAML and in Yarn 1's own format.
KEY = re.compile(r"""\s*["']?/?((?:@[\w.-]+/)?[\w.-]+)""")

Installed = tuple[str, dict[str, Any]]


def read_lock(path: str, text: str) -> Lock:
    lock = Lock()
    for name, fields in _json_entries(path, text) if text.lstrip().startswith("{") else _indented_entries(text):
        lock.names.add(name)
        lock.peers.update(table_at(fields, "peerDependencies"), table_at(fields, "peerDependenciesMeta"))
        lock.required.update(table_at(fields, "dependencies"), table_at(fields, "optionalDependencies"))
        if "bin" in fields or "hasBin" in fields:
            lock.programs.add(name)
    return lock


def _json_entries(path: str, text: str) -> Iterator[Installed]:
    """npm lists a package by its folder. Bun gives a list, of which one item is the table."""
    for key, entry in table_at(
        json.loads(text if path.endswith(".json") else as_strict_json(text)), "packages"
    ).items():
        if isinstance(entry, list) and entry and (named := KEY.match(str(entry[0]))):
            yield named[1], next((item for item in entry if isinstance(item, dict)), {})
        elif "node_modules/" in key:
            yield key.rpartition("node_modules/")[2], table_at(entry)


def _indented_entries(text: str) -> list[Installed]:
    """A YAML parser would take seconds. pnpm lists the packages after the repository's own, and one level deeper."""
    _, heading, listed = text.partition("\npackages:\n")
    depth = 2 if heading else 0
    entries: list[Installed] = []
    fields: dict[str, Any] = {}
    table: dict[str, None] = {}
    for line in (listed if heading else text).split("\n"):
        indent = len(line) - len(line.lstrip(" ")) - depth
        if indent not in (0, 2, 4) or (key := KEY.match(line)) is None:
            continue
        if indent == 0:
            fields = {}
            if "@workspace:" not in line:
                entries.append((key[1], fields))
        elif indent == 2:
            table = fields[key[1]] = {}
        else:
            table[key[1]] = None
    return entries

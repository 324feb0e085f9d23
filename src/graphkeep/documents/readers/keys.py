"""The parts of a tree of mappings and lists, as YAML and JSON give it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.readers.parts import MAX_LIST_ITEMS, Page, Part

Steps = tuple[str, ...]

# One of these keys gives an item of a list its name.
NAMING_KEYS = ("name", "id", "key", "job", "stage", "alias", "label")
# Of a longer list of items without names, the first shows what keys they have.
MAX_UNNAMED_ITEMS = 10
ASSIGNMENT = re.compile(r"([A-Za-z_][\w.-]*+)=(?!=)")
VARIABLE = re.compile(r"[A-Z][A-Z\d_]*")
HTTP_METHODS = ("get", "put", "post", "delete", "patch", "head", "options", "trace")
CI_PATH = re.compile(r"(?:^|/)\.(?:github|gitea|forgejo)/workflows/|\.circleci/|azure-pipelines|(?i:taskfile)\b")
GITLAB_SETTINGS = ("default", "include", "stages", "variables", "workflow", "image", "services", "cache")


@dataclass(slots=True)
class Node:
    """A value, with the key that it has in a mapping. It starts on that key's line."""

    key: str | None
    line: int
    end_line: int
    scalar: str = ""
    anchor: str = ""
    children: list["Node"] = field(default_factory=list)

    def child(self, key: str) -> "Node | None":
        return next((child for child in self.children if child.key == key), None)

    def scalar_at(self, key: str) -> str:
        child = self.child(key)
        return child.scalar if child else ""

    def under(self, key: str) -> list["Node"]:
        child = self.child(key)
        return child.children if child else []

    def part(self, steps: Steps, kind: SymbolKind = SymbolKind.KEY) -> Part:
        return Part(steps, kind, self.line, self.end_line)


def parts_of(page: Page, documents: list[Node]) -> list[Part]:
    parts: list[Part] = []
    for root in documents:
        metadata = root.child("metadata")
        if len(documents) > 1 and metadata and root.scalar_at("kind") and metadata.scalar_at("name"):
            parts.append(root.part((f"{root.scalar_at('kind')}/{metadata.scalar_at('name')}",), SymbolKind.SECTION))
        parts += _api(root) if root.scalar_at("openapi") or root.scalar_at("swagger") else _inside(root, ())
    if CI_PATH.search(page.path) or ".gitlab-ci" in page.path:
        return [part._replace(kind=SymbolKind.TARGET) if _is_job(page.path, part.steps) else part for part in parts]
    return parts


def _is_job(path: str, steps: Steps) -> bool:
    if ".gitlab-ci" in path:
        return len(steps) == 1 and steps[0] not in GITLAB_SETTINGS and not steps[0].endswith("_script")
    return len(steps) == 2 and steps[0] in ("jobs", "tasks")


def _inside(node: Node, steps: Steps) -> Iterator[Part]:
    if node.children and node.children[0].key is None:
        yield from _items(node.children, steps)
    else:
        yield from _keys(node.children, steps)


def _keys(nodes: list[Node], steps: Steps) -> Iterator[Part]:
    for node in nodes:
        # `<<` merges in the keys of an anchor, which are parts where that stands.
        if node.key and node.key != "<<":
            yield node.part((*steps, node.key))
            if node.anchor and node.anchor != node.key:
                yield Part((node.anchor,), SymbolKind.KEY, node.line, node.line)
            if node.children:
                yield from _inside(node, (*steps, node.key))


def _items(items: list[Node], steps: Steps) -> Iterator[Part]:
    for index, item in enumerate(items if len(items) <= MAX_LIST_ITEMS else ()):
        if not item.children:
            if name := _variable_in(item.scalar, steps):
                yield item.part((*steps, name))
        elif name := next(filter(None, map(item.scalar_at, NAMING_KEYS)), ""):
            # Its plain values say what it is, and are read with it.
            yield item.part((*steps, name))
            yield from _keys([child for child in item.children if child.children], (*steps, name))
        elif index == 0 or len(items) <= MAX_UNNAMED_ITEMS:
            yield from _inside(item, steps)


def _variable_in(scalar: str, steps: Steps) -> str:
    """As in `- NAME=value`, and in `- NAME`, which passes a variable on."""
    if assignment := ASSIGNMENT.match(scalar):
        return assignment[1]
    return scalar if steps[-1:] == ("environment",) and VARIABLE.fullmatch(scalar) else ""


def _api(root: Node) -> Iterator[Part]:
    """OpenAPI spends most of its keys on describing the few that have names."""
    for top in root.children:
        steps = (top.key or "",)
        yield top.part(steps)
        for node in top.children if top.key in ("paths", "webhooks", "components", "definitions") else ():
            own = (*steps, node.key or "")
            if top.key == "definitions":
                yield from _schema(node, own)
            else:
                yield node.part(own)
                yield from _components(node, own) if top.key == "components" else _operations(node, own)


def _operations(path: Node, steps: Steps) -> Iterator[Part]:
    for operation in path.children:
        if operation.key in HTTP_METHODS:
            yield operation.part((*steps, operation.key))
            if name := operation.child("operationId"):
                yield name.part((*steps, operation.key, name.scalar))


def _components(group: Node, steps: Steps) -> Iterator[Part]:
    for node in group.children:
        own = (*steps, node.key or "")
        yield from _schema(node, own) if group.key == "schemas" else [node.part(own)]


def _schema(schema: Node, steps: Steps) -> Iterator[Part]:
    yield schema.part(steps, SymbolKind.SCHEMA)
    for piece in (schema, *schema.under("allOf")):
        yield from (node.part((*steps, node.key or ""), SymbolKind.COLUMN) for node in piece.under("properties"))

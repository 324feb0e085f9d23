"""A file that remembers what its language made of each piece of syntax, so that a framework can ask afterwards."""

from functools import cache
from typing import Any, Protocol, TypeVar

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder, Frame, Handler
from graphkeep.languages.facts import UNKNOWN, Definition


class Finishable(Protocol):
    def __init__(self, file: "TracedFile") -> None: ...

    def finish(self) -> None: ...


Collector = TypeVar("Collector", bound=Finishable)


class TracedFile(Builder):
    """A reader gets it after the walk, with every name settled, and may add nodes, sites, exports and groups."""

    root: Node
    error_line = 0  # for a reader that parses the file itself
    top_level: list[Node]  # what was walked: the root's children, unless an error or a misreading had them parsed apart

    def __init__(self, path: str, source: bytes, handlers: dict[int, Handler], *more: Any, is_test: bool) -> None:
        super().__init__(path, source, {kind: _traced(handler) for kind, handler in handlers.items()}, *more)
        self._is_test = is_test
        self._values: dict[int, int] = {}
        self._sites: dict[tuple[int, int], f.Site] = {}
        self._declared: dict[int, Definition] = {}
        self.syntax: dict[str, Node] = {}  # by key, what declares each definition
        self.bodies: dict[str, Frame] = {}  # by key, with what each function returns and yields
        self.typed_parameters: dict[tuple[str, str], int] = {}  # of a test file, by the function's key and the name
        self.collectors: dict[type, Any] = {}
        self.code: Any = None  # its terms, once a reader has asked: see `routing/code.py`

    def shared(self, kind: type[Collector]) -> Collector:
        """One object of its kind for all readers of this file. It is finished after the last of them."""
        if kind not in self.collectors:
            self.collectors[kind] = kind(self)
        collector: Collector = self.collectors[kind]
        return collector

    def close(self) -> None:
        """After the last reader. What the readers kept refers back to the file, and would wait for the collector."""
        for collector in self.collectors.values():
            collector.finish()
        if self.code is not None:
            self.code.close()
        self.collectors, self.code = {}, None

    def site(self, action: int, node: int, at: Node, name: str = "") -> f.Site:
        site = Builder.site(self, action, node, at, name)
        self._sites.setdefault(at.byte_range, site)
        return site

    def define(self, name: str, kind: SymbolKind, node: Node, **more: Any) -> Definition:
        definition = self._declared[node.id] = super().define(name, kind, node, **more)
        self.syntax[definition.key] = node
        return definition

    def frame_of(self, definition: Definition, *, local: bool) -> Frame:
        frame = self.bodies[definition.key] = super().frame_of(definition, local=local)
        return frame

    def typed_parameter(self, function: str, name: str, declared: int) -> int:
        """A test's gets a node of its own, which a reader may replace."""
        if not self._is_test:
            return declared
        index = self.typed_parameters[function, name] = len(self.nodes)
        self.nodes.append(f.Either((declared,)))
        return index

    def join_overload(self, previous: Definition, latest: Definition) -> Definition:
        self._declared[next(key for key, found in reversed(self._declared.items()) if found is latest)] = previous
        return super().join_overload(previous, latest)

    def value_at(self, node: Node | None) -> int:
        """The node in the facts for an expression, or for the name of a member that is read or called."""
        if node is None:
            return UNKNOWN
        site = self._sites.get(node.byte_range)
        return self._values.get(node.id) or (site.node if site else UNKNOWN)

    def site_at(self, name: Node) -> f.Site | None:
        return self._sites.get(name.byte_range)

    def declared_by(self, node: Node) -> Definition | None:
        return self._declared.get(node.id)

    def symbol_around(self, node: Node | None) -> str:
        """The qualified name of the nearest symbol that is or holds a node. Empty at the top of the file."""
        while node is not None and node.id not in self._declared:
            node = node.parent
        return f.qualified_name(self._declared[node.id].key) if node is not None else ""

    def nodes_of_type(self, *types: str) -> list[Node]:
        """In the order of the source."""
        found, waiting = [], self.top_level[::-1]
        while waiting:
            node = waiting.pop()
            if node.type in types:
                found.append(node)
            waiting += reversed(node.named_children)
        return found


@cache
def _traced(handler: Handler) -> Handler:
    def remember(file: Any, node: Node) -> int:
        value = file._values[node.id] = handler(file, node)
        return value

    return remember

"""Follow a name from where a language's handlers read it to what they make of it.

The text of a node that holds the name is handed out as a `Spelled`, which knows where it stood. It arrives at the
builder as the name of a definition, a binding or a node, so no handler needs to know that it is being followed.
"""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any, cast

from tree_sitter import Node

from graphkeep.core.ids import plain_name
from graphkeep.core.kinds import SymbolKind
from graphkeep.edit.mentions import Extent
from graphkeep.languages import facts as f
from graphkeep.languages import family_of
from graphkeep.languages.builder import Builder, Frame, Handler
from graphkeep.languages.facts import Definition
from graphkeep.languages.mention import Mention
from graphkeep.languages.places import Level
from graphkeep.languages.scopes import Binding, Scope
from graphkeep.languages.unread import reader_for

NAMING_NODES = (f.Member, f.Imported, f.Lookup, f.Item, f.Free)
CUTS = "strip lstrip rstrip removeprefix removesuffix partition rpartition split rsplit replace __getitem__".split()


class Spelled(str):
    """Text with one mention in it. A piece that is cut from it keeps the mention."""

    mention: Mention


def _spelled(text: str, mention: Mention) -> str:
    if mention.name not in text:
        return text
    spelled = Spelled(text)
    spelled.mention = mention
    return spelled


def _keeping(cut: Callable[..., Any]) -> Callable[..., Any]:
    def method(text: Spelled, *arguments: Any) -> Any:
        result = cut(text, *arguments)
        if isinstance(result, str):
            return _spelled(result, text.mention)
        return type(result)(_spelled(piece, text.mention) for piece in result)

    return method


for _cut in CUTS:
    setattr(Spelled, _cut, _keeping(getattr(str, _cut)))


def mention_in(name: str) -> Mention | None:
    return name.mention if isinstance(name, Spelled) and name == name.mention.name else None


class Tracer(Builder):
    may_assume_globals = False  # a second walk would note each mention twice

    def __init__(
        self, mentions: dict[int, Mention], path: str, source: bytes, handlers: dict[int, Handler], *more: Any
    ) -> None:
        """`mentions` are by their offsets in the source, in order."""
        super().__init__(path, source, {kind: self._noting(handler) for kind, handler in handlers.items()}, *more)
        self.read_at: dict[int, Node] = {}  # some are of trees other than the file's own
        self._contexts: dict[int, tuple[Scope, Frame, list[Level]]] = {}
        self.extents: list[Extent] = []
        self._mentions, self._offsets = mentions, list(mentions)
        self._uses: list[tuple[Mention, Scope, list[Binding]]] = []
        self._wide_sites: list[tuple[f.Site, list[Mention]]] = []

    def _noting(self, handler: Handler) -> Handler:
        """After a handler, the scope around its node is kept for the names in it that it did not read."""

        # A language may name the builder's method itself as a handler.
        handler = cast(Handler, Tracer.use_name) if handler is Builder.use_name else handler

        def handle(builder: Builder, node: Node) -> int:
            value = handler(builder, node)
            for offset in self._offsets_in(node.start_byte, node.end_byte):
                self._contexts.setdefault(offset, (self.scope, self.frame, self.levels[:]))
            return value

        return handle

    def _offsets_in(self, start: int, end: int) -> list[int]:
        return self._offsets[bisect_left(self._offsets, start) : bisect_left(self._offsets, end)]

    def _between(self, start: int, end: int) -> list[Mention]:
        return [self._mentions[offset] for offset in self._offsets_in(start, end)]

    def _at(self, node: Node | None) -> Mention | None:
        found = self._mentions.get(node.start_byte) if node is not None else None
        if node is None or found is None or len(found.name.encode()) != node.end_byte - node.start_byte:
            return None
        if isinstance(node, Node) and not node.named_child_count:
            self.read_at[node.start_byte] = node
        return found

    def text(self, node: Node | None) -> str:
        text = super().text(node)
        self._at(node)
        inside = self._between(node.start_byte, node.end_byte) if node is not None else []
        return _spelled(text, inside[0]) if len(inside) == 1 else text

    def add(self, node: f.AnyNode) -> int:
        index = super().add(node)
        if isinstance(node, NAMING_NODES) and (mention := mention_in(node.name)):
            mention.nodes.append(index)
        return index

    def member(self, owner: int, name: str) -> int:
        node = super().member(owner, name)
        if owner == f.UNKNOWN and (mention := mention_in(name)):
            mention.nodes.append(node)
        return node

    def site(self, action: int, node: int, at: Node, name: str = "") -> f.Site:
        site = super().site(action, node, at, name)
        if action != f.IMPORTS and (mention := self._at(at)):
            mention.nodes.append(node)
        elif inside := self._between(at.start_byte, at.end_byte):
            self._wide_sites.append((site, inside))
        return site

    def use_name(self, at: Node, action: int = f.REFERENCES) -> int:
        node = super().use_name(at, action)
        self._use(self._at(at), node)
        return node

    def lookup(self, name: str) -> int:
        node = super().lookup(name)
        self._use(mention_in(name), node)
        return node

    def reassign(self, name: str, node: int) -> None:
        self._use(mention_in(name), None)
        super().reassign(name, node)

    def _use(self, mention: Mention | None, node: int | None) -> None:
        if mention:
            mention.nodes += [] if node is None else [node]
            self._uses.append((mention, self.scope, self.scope.bound_so_far(mention.name, self._declares_in_order)))

    def bind(self, name: str, node: int, *, variable: bool, merges: bool = False, scope: Scope | None = None) -> None:
        super().bind(name, node, variable=variable, merges=merges, scope=scope)
        if (mention := mention_in(name)) and not mention.binds:
            mention.binds, mention.is_local = True, variable
            mention.scope = self._scopes.index(scope or self.scope)
            mention.nodes += [] if variable else [node]

    def add_member(self, owner: Definition, name: str, node: int, *, declared: bool = False) -> None:
        super().add_member(owner, name, node, declared=declared)
        if mention := mention_in(name):
            mention.member_of = owner.key

    def define(
        self,
        name: str,
        kind: SymbolKind,
        node: Node,
        *,
        body: Node | None,
        first: Node,
        doc: str,
        start: Node | None = None,
    ) -> Definition:
        definition = super().define(name, kind, node, body=body, first=first, doc=doc, start=start)
        qualified, begin = str(f.qualified_name(definition.key)), (start or node).start_byte
        self.extents.append(Extent(qualified, definition.line, min(first.start_byte, begin), begin, node.end_byte))
        if mention := self._declared(name, node, begin, node.end_byte if body is None else body.start_byte):
            mention.declares = qualified
        return definition

    def overloads_of(self, name: str) -> Definition | None:
        previous = super().overloads_of(name)
        if previous and (mention := mention_in(name)):
            mention.declares = str(f.qualified_name(previous.key))
        return previous

    def _declared(self, name: str, node: Node, start: int, end: int) -> Mention | None:
        plain = plain_name(name).lstrip("~")
        # A macro has no node of the grammar.
        named = node.child_by_field_name("name") if isinstance(node, Node) else None
        known = [name.mention if isinstance(name, Spelled) else None, self._at(named)]
        in_head = self._between(start, end)
        unclaimed = [mention for mention in in_head if not mention.nodes]
        # In `Cart::Cart()`, the first is the owner.
        return next(
            (m for m in (*known, *unclaimed, *in_head) if m and m.name == plain and (m in known or not m.declares)),
            None,
        )

    def settle(self, nodes: dict[int, Node]) -> None:
        """After the walk, when each scope has all its names. `nodes` are those of the mentions."""
        self._mark_listed()
        for site, inside in sorted(self._wide_sites, key=lambda wide: (wide[0].action == f.IMPORTS, len(wide[1]))):
            self._claim(site, [mention for mention in inside if mention.is_unread])
        self._look_again(nodes)
        for mention, scope, found in self._uses:
            holder = self._holder_of(mention.name, scope, found)
            if holder and not mention.binds:
                mention.scope = self._scopes.index(holder)
                mention.is_local = all(binding.is_variable for binding in found or holder.reaching(mention.name))

    def _mark_listed(self) -> None:
        """The mentions in the lists of members, of a scope's outer names and of the file's public names."""
        for definition in self.facts.definitions.values():
            for member in filter(None, map(mention_in, definition.members)):
                member.member_of = definition.key
        for scope in self._scopes:
            for declared in filter(None, map(mention_in, scope.outer_names)):
                declared.scope = self._scopes.index(scope.holder(declared.name) or self.module)
        for listed in filter(None, map(mention_in, self.facts.public or ())):
            listed.nodes.append(self.facts.exports.get(listed.name, f.UNKNOWN))

    def _look_again(self, nodes: dict[int, Node]) -> None:
        outermost = (self.module, Frame(), self.levels)
        for offset, mention in self._mentions.items():
            owner = self._contexts.get(offset, outermost)[1].owner
            # A parameter such as `this.name` is the field too.
            if owner and mention.binds and self.source.endswith(b"this.", 0, offset):
                mention.member_of = owner.key
            if mention.is_unread and not mention.is_path and (read := reader_for(family_of(self.path), mention.syntax)):
                self.scope, self.frame, self.levels = self._contexts.get(offset, outermost)
                read(self, nodes[offset], mention)
        self.at_end.clear()
        self.finish()

    def _holder_of(self, name: str, scope: Scope, found: list[Binding]) -> Scope | None:
        if not found:
            return (self.module if self._declares_in_order else scope).holder(name)
        current: Scope | None = scope
        while current and not any(binding is found[0] for binding in current.bindings.get(name, ())):
            current = current.parent
        return scope.holder(name) if found[0].is_narrowing else current

    def _claim(self, site: f.Site, unclaimed: list[Mention]) -> None:
        """A site that stands on more than a name, such as `App\\Cart`, is about the last part that fits."""
        node = self.nodes[site.node]
        if site.action == f.IMPORTS:
            for mention in unclaimed:
                mention.is_path = isinstance(node, f.Imported)
            return
        spelled = node.name if isinstance(node, NAMING_NODES) else ""
        fitting = [mention for mention in unclaimed if not spelled or spelled.endswith(mention.name)]
        if fitting:
            fitting[-1].nodes.append(site.node)

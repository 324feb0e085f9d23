"""The declarations that must bear the same name as a symbol."""

from collections.abc import Mapping
from functools import cached_property

from graphkeep import languages
from graphkeep.core.ids import SymbolId, symbol_id
from graphkeep.core.kinds import MEMBER_KINDS, TYPE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.edit.mentions import Traced
from graphkeep.index.project import StoredProject
from graphkeep.languages import facts as f
from graphkeep.languages.mention import Mention
from graphkeep.link.engine import values as v
from graphkeep.link.engine.values import definitions_in, id_of
from graphkeep.link.linker import Linker
from graphkeep.link.members import as_def, lineage
from graphkeep.link.modules.imports import whole_module
from graphkeep.query.lookup import reach
from graphkeep.store.whole_graph import WholeGraph


class _TracedProject(StoredProject):
    """Mentions point into the facts that were made while they were traced."""

    def __init__(self, graph: WholeGraph, traced: Mapping[str, Traced]) -> None:
        super().__init__(graph.facts_reader())
        self._traced = traced

    def facts(self, path: str) -> f.FileFacts | None:
        return f.decode_facts(self._traced[path].facts) if path in self._traced else super().facts(path)


class Kin:
    """In one state of the tree."""

    def __init__(self, graph: WholeGraph, traced: Mapping[str, Traced], symbol: Symbol) -> None:
        self.graph, self.traced, self.symbol = graph, traced, symbol
        self.linker = Linker(_TracedProject(graph, traced))
        self.namesakes = [
            s for s in graph.symbols_named(symbol.name) if s.name == symbol.name and s.kind != SymbolKind.FILE
        ]
        self.ids = {symbol.id}
        self.holders: set[v.Def] = set()  # the types that have it as a member
        self._grow()

    @property
    def family(self) -> list[Symbol]:
        return [symbol for symbol in self.namesakes if symbol.id in self.ids]

    def _grow(self) -> None:
        graph, size = self.graph, 0
        while size < len(self.ids) + len(self.holders):
            size = len(self.ids) + len(self.holders)
            members = [symbol.id for symbol in self.family if symbol.kind not in TYPE_KINDS]
            self.ids.update(reach(members, lambda member: graph.above(member) + graph.below(member)))
            self.ids.update(s.id for s in self.namesakes for own in self.family if self._is_part_of(s, own))
            self._join_holders()
            # One use that may mean either of two declarations ties them.
            self.ids.update(*[named for named in self._named_together if named & self.ids])

    def _is_part_of(self, other: Symbol, own: Symbol) -> bool:
        """A constructor of its name, or the same thing declared again: for another build, in a header or a stub."""
        if languages.platform_of(other.path) != languages.platform_of(own.path):
            return False
        kinds, (outer, inner) = {other.kind, own.kind}, sorted((other.qualified_name, own.qualified_name), key=len)
        is_constructor = SymbolKind.CONSTRUCTOR in kinds and inner == f"{outer}.{own.name}"
        if outer != inner and not is_constructor:
            return False
        return not self._homes(own).isdisjoint(self._homes(other)) or any(
            self._includes(one.path, another.path) for one, another in ((own, other), (other, own))
        )

    def _includes(self, path: str, header: str) -> bool:
        """Two declarations of one name in one unit are for different builds of it."""
        is_header = self.linker.unit(header).facts.is_header
        return is_header and any(edge.path == path for edge in self.graph.edges_to(symbol_id(header)))

    def _homes(self, symbol: Symbol) -> set[tuple[str, str]]:
        facts, top = self.linker.unit(symbol.path).facts, symbol.qualified_name.partition(".")[0]
        homes = {("file", symbol.path.rpartition(".")[0].removesuffix(".d"))}
        if facts.namespace:
            homes.add(("shared", facts.namespace))
        published = facts.published.get(top, [])
        public = [] if self._is_private(symbol) else published
        return homes | {("published", space) for space, key in public if f.qualified_name(key) == top}

    def _is_private(self, symbol: Symbol) -> bool:
        definition = self.linker.unit(symbol.path).facts.definitions.get(symbol.qualified_name.partition(".")[0])
        return definition is not None and definition.is_private

    @cached_property
    def _named_together(self) -> list[set[SymbolId]]:
        known = {symbol.id for symbol in self.namesakes}
        return [
            known.intersection(id_of(d) for value in self._values(path, mention) for d in definitions_in(value))
            for path, file in self.traced.items()
            for mention in file.mentions
            if mention.name == self.symbol.name and not mention.is_local and not mention.declares
        ]

    @cached_property
    def _declarers(self) -> dict[v.Def, set[SymbolId]]:
        """Each type with a member of this name, and the symbols that are that member."""
        members = {symbol.id for symbol in self.namesakes if symbol.kind in MEMBER_KINDS}
        found = {}
        for u in map(self.linker.unit, self.traced):
            for definition in u.facts.definitions.values():
                if definition.kind != SymbolKind.SCOPE and self.symbol.name in definition.members:
                    named = definitions_in(u.follow(definition.members[self.symbol.name]))
                    found[as_def(u, definition)] = members.intersection(map(id_of, named))
        return found

    def ancestors(self, definition: v.Def) -> list[v.Def]:
        above = lineage(self.linker.unit(definition.path), definition.key)
        return [ancestor.definition for ancestor in above if isinstance(ancestor, v.Instance)]

    def _join_holders(self) -> None:
        """Where members go by name alone, a field above or below a method is the same member."""
        self.holders.update(holder for holder, members in self._declarers.items() if members & self.ids)
        if not self._goes_by_name:
            return
        above = {ancestor for holder in self.holders for ancestor in self.ancestors(holder)}
        for declarer, members in self._declarers.items():
            is_related = declarer in above or not self.holders.isdisjoint(self.ancestors(declarer))
            if is_related and not v.is_prelude(declarer.path):
                self.holders.add(declarer)
                self.ids |= members

    @cached_property
    def _goes_by_name(self) -> bool:
        language = self.linker.unit(self.symbol.path).language
        is_overloaded = language.has_overloads and self.symbol.kind != SymbolKind.PROPERTY
        return not (is_overloaded or language.structural or language.is_own_to_class(self.symbol.name))

    def _values(self, path: str, mention: Mention) -> list[v.Value]:
        u = self.linker.unit(path)
        named = [option for node in dict.fromkeys(mention.nodes) for option in v.options(u.denote(node))]
        return [part for o in named for part in v.options(whole_module(u, o) if isinstance(o, v.Module) else o)]

"""Which mentions of a name mean one symbol."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

from graphkeep import languages
from graphkeep.core.ids import SymbolId, parent_of, split_id, symbol_id
from graphkeep.core.kinds import CALLABLE_KINDS, MEMBER_KINDS, TYPE_KINDS, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.edit.family import Kin
from graphkeep.edit.mentions import Traced
from graphkeep.languages import facts as f
from graphkeep.languages.entry import Entry
from graphkeep.languages.mention import NO_SCOPE, Mention
from graphkeep.link.engine import values as v
from graphkeep.link.engine.units import Unit
from graphkeep.link.engine.values import definitions_in, id_of
from graphkeep.link.members import as_def, lineage, value_of
from graphkeep.link.namespaces.candidates import instance_behind
from graphkeep.store.whole_graph import WholeGraph

MEANT = "meant"
PARTLY = "partly"  # the symbol on some path, and unknown on another
SHARED = "shared"  # the symbol on some path, and on another a library's, or another type's field
SERVED = "served"  # the symbol, on the word of a language server or a doc comment's tag
POSSIBLE = "possible"
OTHER = "other"
# What a key in a literal may be where types are structural: an embedded type, or a constant.
KEY_KINDS = TYPE_KINDS | {SymbolKind.VARIABLE}

Spot = tuple[str, int]  # a path, and the index of a mention there


class Verdicts(Kin):
    """A verdict on each traced mention."""

    def __init__(self, graph: WholeGraph, traced: Mapping[str, Traced], symbol: Symbol) -> None:
        super().__init__(graph, traced, symbol)
        self.verdicts = {
            spot: verdict for path, file in traced.items() for spot, verdict in self._judge_file(path, file.mentions)
        }

    def mention(self, spot: Spot) -> Mention:
        return self.traced[spot[0]].mentions[spot[1]]

    def spots(self, *verdicts: str) -> set[Spot]:
        return {spot for spot, verdict in self.verdicts.items() if verdict in verdicts}

    def leads_to_it(self, spot: Spot) -> bool:
        """Also through a field or variable that holds it."""
        return any(map(self._is_meant, self._values(spot[0], self.mention(spot))))

    def is_key(self, spot: Spot) -> bool:
        """Whether a mention gives a type the member that is being renamed."""
        u, mention = self.linker.unit(spot[0]), self.mention(spot)
        holder = u.facts.definitions.get(mention.member_of)
        is_namesake = mention.name == self.symbol.name
        return bool(is_namesake and holder and self._goes_by_name and as_def(u, holder) in self.holders)

    def _judge_file(self, path: str, mentions: list[Mention]) -> Iterator[tuple[Spot, str]]:
        verdicts = [MEANT if self.is_key((path, at)) else self._judge(path, m) for at, m in enumerate(mentions)]
        for indexes in _variables(mentions):
            if any(verdicts[index] == MEANT and _names_its_variable(mentions[index]) for index in indexes):
                for index in indexes:
                    verdicts[index] = SHARED if self._is_rival(path, mentions[index], verdicts[index]) else MEANT
        for index, mention in enumerate(mentions):
            if mention.is_doc_type and verdicts[index] == POSSIBLE and self._is_only_type(mentions, verdicts):
                verdicts[index] = SERVED
        return (((path, index), verdict) for index, verdict in enumerate(verdicts))

    def _is_only_type(self, mentions: list[Mention], verdicts: list[str]) -> bool:
        """Whether the name of a type means this one all through a file, so that it does in its doc comments too."""
        in_code = {
            verdict
            for mention, verdict in zip(mentions, verdicts, strict=True)
            if mention.nodes and not mention.is_local and mention.name == self.symbol.name
        }
        is_unique = all(symbol.id in self.ids for symbol in self.namesakes)
        return self.symbol.name[0].isupper() and OTHER not in in_code and (is_unique or MEANT in in_code)

    def _is_rival(self, path: str, mention: Mention, verdict: str) -> bool:
        """Whether it gives the variable something else by that thing's own name."""
        nodes = self.linker.unit(path).facts.nodes
        is_imported = any(isinstance(nodes[node], f.Imported) for node in mention.nodes)
        return mention.binds and verdict != MEANT and (is_imported or bool(mention.declares))

    def _judge(self, path: str, mention: Mention) -> str:
        u = self.linker.unit(path)
        if mention.declares:
            return MEANT if self._is_own(symbol_id(path, mention.declares)) else self._as_lookalike(path, mention)
        if mention.announces:
            return self._as_prototype(path, mention)
        if mention.is_path:
            return OTHER
        if _is_storage(u, mention):
            return self._as_lookalike(path, mention)
        if "" in u.facts.definitions and (verdict := self._as_in_template(path, mention)):
            return verdict
        values = self._values(path, mention)
        if any(map(self._is_meant, values)):
            return self._as_meant(u, mention, values)
        if self._is_by_name(u, mention, values):
            return MEANT
        return self._as_unproved(u, mention)

    def _as_in_template(self, path: str, mention: Mention) -> str:
        """Traced facts lack the data that code gives a view, so the graph decides. Empty where it has no edge."""
        if not mention.nodes or mention.binds or mention.scope != NO_SCOPE:
            return ""
        # A site starts at the name, or at a sigil before it.
        columns, line = (mention.column, mention.column - 1), mention.line
        on_line = [edge for edge in self.graph.edges_in(path, line, line) if edge.column in columns]
        uses = [edge for edge in on_line if edge.kind in (EdgeKind.CALLS, EdgeKind.REFERENCES)]
        targets = {edge.target for edge in uses if edge.confidence == Confidence.INFERRED}
        if targets.isdisjoint(self.ids):
            return ""
        if not targets <= self.ids:
            return SHARED
        return PARTLY if any(site.column in columns for site in self.graph.unresolved_in(path, line, line)) else MEANT

    def _as_meant(self, u: Unit, mention: Mention, values: list[v.Value]) -> str:
        """It is the symbol on some path. A member may be something else on another."""
        if not _is_member(u, mention):
            return MEANT
        rest = [value for value in values if not self._is_meant(value) and value is not v.NOTHING]
        if any(map(_is_standard, rest)) or self._is_on_stranger(u, mention):
            return SHARED
        return PARTLY if any(isinstance(value, v.Special | v.External) for value in rest) else MEANT

    def _is_by_name(self, u: Unit, mention: Mention, values: list[v.Value]) -> bool:
        """Whether it is looked up on a type that has the symbol, and no overload of another is chosen."""
        is_another = any(d.kind in TYPE_KINDS | CALLABLE_KINDS for value in values for d in definitions_in(value))
        if mention.name != self.symbol.name or (is_another and u.language.has_overloads):
            return False
        return any(self._is_on_holder(u, node) for node in mention.nodes)

    def _as_unproved(self, u: Unit, mention: Mention) -> str:
        if mention.member_of:
            return self._as_lookalike(u.path, mention)
        if any(self._lookalikes.intersection(self._searched(u, node)) for node in mention.nodes):
            return POSSIBLE
        if any(_is_known(u, node) for node in mention.nodes):
            return OTHER
        kind = self.symbol.kind
        if mention.is_label and kind not in (KEY_KINDS if u.language.structural else MEMBER_KINDS):
            return OTHER
        if self.symbol.local and kind not in MEMBER_KINDS and (_is_member(u, mention) or u.path != self.symbol.path):
            return OTHER
        return self._as_served(u.path, mention)

    def _as_served(self, path: str, mention: Mention) -> str:
        """The graph has what a language server said, which any later change may have made wrong."""
        if self.graph.has_old_answer(path, mention.line, mention.column):
            return POSSIBLE
        on_line = self.graph.edges_in(path, mention.line, mention.line) if mention.nodes else []
        uses = [
            edge
            for edge in on_line
            if edge.column == mention.column and edge.kind in (EdgeKind.CALLS, EdgeKind.REFERENCES)
        ]
        targets = {edge.target for edge in uses if edge.confidence == Confidence.EXACT}
        return POSSIBLE if not targets else SERVED if targets & self.ids else OTHER

    def _as_prototype(self, path: str, mention: Mention) -> str:
        own = [symbol.id in self.ids for symbol in self._announced(path, mention) if mention.name == symbol.name]
        if not own:
            return POSSIBLE if self.symbol.kind in MEMBER_KINDS and "." in mention.announces else OTHER
        if all(own):
            return MEANT
        return POSSIBLE if any(own) else OTHER

    def _announced(self, path: str, mention: Mention) -> list[Symbol]:
        """A prototype is that of the definition in its own file, or else of those that any file can call."""
        named = [s for s in self.namesakes if f".{s.qualified_name}".endswith(f".{mention.announces}")]
        if "." not in mention.announces:
            named = [s for s in named if s.kind not in MEMBER_KINDS]
        if fitting := [s for s in named if s.path == path] or [s for s in named if not self._is_private(s)]:
            return fitting
        return self._types_in(path) if mention.announces == f"{mention.name}.{mention.name}" else []

    def _types_in(self, path: str) -> list[Symbol]:
        return [symbol for symbol in self.namesakes if symbol.kind in TYPE_KINDS and symbol.path == path]

    def _is_own(self, symbol: SymbolId) -> bool:
        """A destructor has the name of its type, and of the constructors."""
        if symbol in self.ids:
            return True
        path, qualified_name = split_id(symbol)
        owner, _, name = qualified_name.rpartition(".")
        namesakes = {symbol_id(path, owner), symbol_id(path, f"{owner}.{self.symbol.name}")}
        return owner != "" and name == f"~{self.symbol.name}" and not self.ids.isdisjoint(namesakes)

    def _is_meant(self, value: v.Value) -> bool:
        return any(
            id_of(d) in self.ids or (d.kind == SymbolKind.CONSTRUCTOR and parent_of(id_of(d)) in self.ids)
            for d in definitions_in(value)
        )

    def _searched(self, u: Unit, index: int) -> list[v.Def]:
        """The types in which a member is looked for, nearest first."""
        node, nodes = u.facts.nodes[index], u.facts.nodes
        if not isinstance(node, f.Member | f.Lookup) or node.name != self.symbol.name:
            return []
        places = nodes[node.places] if isinstance(node, f.Lookup) else None
        around = [p for p in places.items if isinstance(nodes[p], f.Receiver)] if isinstance(places, f.TupleOf) else []
        receivers = around[:1] if node.owner is None else [node.owner]
        owners = [instance_behind(option) for receiver in receivers for option in v.options(value_of(u, receiver))]
        return [ancestor for owner in owners if owner for ancestor in self.ancestors(owner.definition)]

    def _is_on_holder(self, u: Unit, index: int) -> bool:
        above = self._searched(u, index)
        if u.language.structural:
            # An embedded type is a field of its name.
            return any(map(self._is_meant, above[1:])) and self.symbol.kind in TYPE_KINDS
        return self._goes_by_name and not self.holders.isdisjoint(above)

    def _is_on_stranger(self, u: Unit, mention: Mention) -> bool:
        """Whether the receiver may also be of a type that has a field of the name, which would keep it."""
        searched = {above for node in mention.nodes for above in self._searched(u, node)}
        is_member = self._goes_by_name and self.symbol.kind in MEMBER_KINDS
        return is_member and not searched.isdisjoint(self._declarers.keys() - self.holders)

    def _as_lookalike(self, path: str, mention: Mention) -> str:
        """Another type's member may stand in for this one with no edge to show it."""
        u = self.linker.unit(path)
        definition = u.facts.definitions.get(mention.member_of)
        return POSSIBLE if definition and as_def(u, definition) in self._lookalikes else OTHER

    @cached_property
    def _lookalikes(self) -> set[v.Def]:
        others = self._declarers.keys() - self.holders if self.symbol.kind in MEMBER_KINDS else ()
        return {owner for owner in others if self._may_stand_in(owner)}

    def _may_stand_in(self, owner: v.Def) -> bool:
        entry, u = languages.entry_for(owner.path), self.linker.unit(owner.path)
        definition = u.facts.definitions[owner.key]
        is_unplaced = owner.key.startswith(f.KEY_SEPARATOR) and definition.extends == f.NOTHING
        is_heir = v.UNKNOWN in lineage(u, owner.key) or not self.holders.isdisjoint(self.ancestors(owner)[1:])
        is_shape = entry is not None and any(self._is_shape(holder, entry) for holder in (owner, *self.holders))
        return is_unplaced or is_heir or is_shape

    def _is_shape(self, holder: v.Def, entry: Entry) -> bool:
        if entry.unstated_interfaces:
            return holder.kind != SymbolKind.CLASS
        heads = [symbol.signature for symbol in self.graph.symbols_with_id(id_of(holder))]
        return bool(entry.protocol_head) and any(re.search(entry.protocol_head, head) for head in heads)


def _names_its_variable(mention: Mention) -> bool:
    """Whether the variable that it binds is renamed with it. What a function takes out of an object keeps its name."""
    return bool(mention.binds and (not mention.is_local or mention.declares or mention.member_of))


def _variables(mentions: list[Mention]) -> list[list[int]]:
    """The indexes of the mentions, for each variable."""
    variables = defaultdict(list)
    for index, mention in enumerate(mentions):
        if mention.scope != NO_SCOPE:
            variables[mention.scope, mention.name].append(index)
    return list(variables.values())


def _is_member(u: Unit, mention: Mention) -> bool:
    return any(isinstance(u.facts.nodes[node], f.Member) for node in mention.nodes)


def _is_storage(u: Unit, mention: Mention) -> bool:
    """A field or a variable, which keeps its name whatever it holds."""
    is_member = _is_member(u, mention)
    is_taken_out = mention.binds and is_member  # as in `const { save } = store`
    # In `self.save = save`, the field is not the function.
    is_field = mention.member_of != "" and is_member and not mention.binds and mention.scope == NO_SCOPE
    return is_field or (mention.is_local and not is_taken_out)


def _is_standard(value: v.Value) -> bool:
    return isinstance(value, v.Bound) and v.is_prelude(value.definition.path)


def _is_known(u: Unit, index: int) -> bool:
    node, named = u.facts.nodes[index], v.options(u.denote(index))
    if isinstance(node, f.Member | f.Lookup) and node.owner is not None:
        owners = v.options(value_of(u, node.owner))
        if all(isinstance(owner, v.Instance) and v.is_prelude(owner.definition.path) for owner in owners):
            return not u.language.has_extensions
    # A library's object may be a mock or a proxy of one of the project's.
    foreign = [value for value in named if isinstance(value, v.External)]
    is_open = any(value.name == v.UNDECLARED or (not value.reach and isinstance(node, f.Member)) for value in foreign)
    return not is_open and not any(isinstance(value, v.Special) for value in named)

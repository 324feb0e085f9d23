"""What `callers`, `impact` and `show` answer for: the symbols of a name, or else the places that spell it."""

from pathlib import Path

from graphkeep.core.ids import NAMESAKE_MARK, SymbolId, symbol_id
from graphkeep.core.kinds import PART_KINDS, SCHEMA_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import is_compound, is_constant
from graphkeep.core.words import words_of
from graphkeep.query.lookup import enclosing, find, names_a_file, near_names, require_name, symbols_meant
from graphkeep.query.names.hits import REACH
from graphkeep.query.names.places import Spelled, spelled
from graphkeep.query.names.rules import NameKind, Usage, Verdict
from graphkeep.query.names.search import hidden_spellers, search
from graphkeep.query.names.templates import templates_named
from graphkeep.query.names.usage import verdict_on
from graphkeep.store.graph import Graph

# A template's block has edges, as code has.
UNLINKED_KINDS = PART_KINDS - {SymbolKind.BLOCK}
# The words in the index before a table's name, where it is defined.
TABLE_LEADS = ("table", "table name", "tablename", "table exists", "table public", "schema create")
TABLE_WORDS = {lead.split()[0] for lead in TABLE_LEADS}


def meaning(graph: Graph, text: str, folder: Path) -> list[list[Symbol]] | Spelled:
    """A part that is given by its id or its place stands for its name, unless code has edges to it."""
    require_name(text)
    name = text.strip().removesuffix("()")
    if found := symbols_meant(graph, text, folder):
        if any(parts[0].kind not in UNLINKED_KINDS for parts in found):
            return [*found, *_fields_behind(graph, found)]
        if ":" in name and any(_is_linked(graph, parts[0]) for parts in found):
            return found
        name = _name_of(found[0][0])
    elif templates := _templates(graph, name):
        return templates
    elif names_a_file(graph, name, folder) or graph.hides_symbol(name):
        return find(graph, text, folder)
    places = spelled(graph, name)
    if not places.places and not places.is_cut:
        return find(graph, text, folder)
    places = places._replace(hidden=hidden_spellers(graph, name))
    is_only_a_word = not found and all(place.usage is Usage.MENTIONED for place in places.places)
    return places._replace(near=tuple(near_names(graph, name))) if is_only_a_word else places


def table_named(graph: Graph, text: str) -> Spelled | None:
    """A table of that name, which a field or a variable often has too."""
    whole = words_of(text).partition(" ")[0] if text.isidentifier() else ""
    if not whole or not any(graph.words.files_with_phrases([f"{lead} {whole}"]) for lead in TABLE_LEADS):
        return None
    likely = (
        hit for hit in search(graph, [text]).hits if any(word in hit.lead[-REACH:].lower() for word in TABLE_WORDS)
    )
    if not any(verdict_on(hit) == Verdict(Usage.DEFINED, NameKind.TABLE) for hit in likely):
        return None
    found = spelled(graph, text)
    return found._replace(places=[place for place in found.places if place.kind is NameKind.TABLE])


def _fields_behind(graph: Graph, found: list[list[Symbol]]) -> list[list[Symbol]]:
    """Where a method has a field's name, the method has the plain id."""
    ids = {parts[0].id for parts in found}
    twins = (SymbolId(f"{first.id}{NAMESAKE_MARK}2") for first, *_ in found if first.kind is SymbolKind.METHOD)
    declared = (graph.symbols_with_id(twin) for twin in twins if twin not in ids)
    return [parts for parts in declared if parts and parts[0].kind is SymbolKind.FIELD]


def _is_linked(graph: Graph, part: Symbol) -> bool:
    """Whether it belongs to a schema's model that code has edges to."""
    return part.kind in SCHEMA_KINDS and any(graph.edges_to(key) for key in (part.id, enclosing(part.id)) if key)


def _name_of(part: Symbol) -> str:
    is_nested = part.kind in (SymbolKind.KEY, SymbolKind.COLUMN) and not is_constant(part.name)
    return part.qualified_name if is_nested else part.name


def _templates(graph: Graph, name: str) -> list[list[Symbol]]:
    """A single word is as likely to be a table or a key, so it must lead to a block that is used."""
    blocks = [s for s in graph.symbols_named(name) if s.kind is SymbolKind.BLOCK and s.name == name]
    if is_compound(name) and (files := templates_named(graph, name)):
        return [graph.symbols_with_id(symbol_id(file.path)) for file in files]
    return [[block] for block in blocks if graph.edges_to(block.id)]

"""The fields that a library maps to a column, a key or a variable of the environment, by their names alone."""

import re

from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.core.name_words import folded, is_compound, singular, steps_of
from graphkeep.query.lookup import by_id, enclosing
from graphkeep.query.names.rules import NameKind
from graphkeep.store.graph import Graph

SETTINGS_TYPE = re.compile(r"(?i)settings|config|options|properties")
# If no model has the table's name, a field of so few types is taken to be in a base of it.
FEW_FIELDS = 2


def is_of_settings(graph: Graph, field: Symbol) -> bool:
    """By the name or the head of its type."""
    owner = by_id(graph, enclosing(field.id)) if enclosing(field.id) else None
    return owner is not None and SETTINGS_TYPE.search(f"{owner.qualified_name} {owner.signature}") is not None


def fields_for(graph: Graph, name: str, kind: NameKind) -> list[Symbol]:
    *outer, last = steps_of(name)
    if not outer and (kind not in (NameKind.COLUMN, NameKind.VARIABLE) or not is_compound(last)):
        return []
    named = dict.fromkeys([*graph.symbols_named(last), *graph.symbols_named(folded(last))])
    fields = [symbol for symbol in named if symbol.kind in (SymbolKind.FIELD, SymbolKind.PROPERTY)]
    if not outer:
        return [field for field in fields if kind is NameKind.COLUMN or is_of_settings(graph, field)]
    if kind is NameKind.TRANSLATION:
        return []
    of_model = [field for field in fields if len(outer) == 1 and _is_of_model(field, outer[0])]
    if kind is NameKind.COLUMN:
        return of_model or (fields if is_compound(last) and len(fields) <= FEW_FIELDS else [])
    of_section = [field for field in fields if _is_of_section(graph, field, outer)]
    return of_section or (of_model if kind is NameKind.NONE and "_" in outer[0] else [])


def _is_of_model(field: Symbol, table: str) -> bool:
    """A table's name may start with that of its application."""
    model = singular(field.qualified_name.rpartition(".")[0].rpartition(".")[2].removesuffix("Model"))
    return model in (singular(table), singular(table.partition("_")[2]))


def _is_of_section(graph: Graph, field: Symbol, section: list[str]) -> bool:
    """Its type is named after the section, or has the section's path as its prefix."""
    if not SETTINGS_TYPE.search(field.qualified_name) and not is_of_settings(graph, field):
        return False
    if folded(section[-1]) in folded(field.qualified_name.rpartition(".")[0].rpartition(".")[2]):
        return True
    owner = by_id(graph, enclosing(field.id))
    head = (graph.lines(field.path) or [])[owner.first_line - 1 : owner.line + 3] if owner else []
    return any(f'"{".".join(section)}"' in line for line in head)

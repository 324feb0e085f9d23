"""Reading the calls of many symbols at once, as bare ids."""

import json
import sqlite3
from collections.abc import Iterable
from typing import NamedTuple

from graphkeep.core.carriers import CALLBACK, DECORATOR
from graphkeep.core.ids import SymbolId, plain_name, split_id
from graphkeep.core.model import Symbol
from graphkeep.store.schema import FILE_SHIFT, HIERARCHY, listed

# Calls, and reads of what may be a function that is passed on. Shared code leads to the callbacks of all its callers.
LEADS_ON = f"kind IN ('calls', 'references') AND carrier NOT IN {(CALLBACK, DECORATOR)}"
SITES = "SELECT source.id, target.id, kind, confidence, carrier, line"
ENDS = "CROSS JOIN ids source ON source.key = edges.source CROSS JOIN ids target ON target.key = edges.target"
EACH = "(SELECT value FROM json_each(?))"


class Site(NamedTuple):
    source: SymbolId
    target: SymbolId
    kind: str
    confidence: str
    carrier: str
    line: int


class CallIndex:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def sites_in(self, sources: list[Symbol]) -> list[Site]:
        query = f"{SITES} FROM {_within('edges')} {ENDS} WHERE source.id = json_extract(value, '$[3]') AND {LEADS_ON}"
        return self._sites(query, _spans(sources))

    def sites_to(self, targets: list[SymbolId], most: int) -> list[Site]:
        """Outside tests, and with the members that override them. A target with more than `most` edges gives none."""
        query = f"""
            {SITES} FROM ids wanted CROSS JOIN edges ON edges.target = wanted.key
            CROSS JOIN files ON files.key = file {ENDS}
            WHERE wanted.id IN {EACH} AND NOT is_test AND ({LEADS_ON} OR kind = 'overrides')
            AND NOT EXISTS (SELECT 1 FROM edges WHERE target = wanted.key LIMIT 1 OFFSET {most})"""
        return self._sites(query, json.dumps(targets))

    def overridden_by(self, members: list[SymbolId]) -> list[Site]:
        query = f"""
            {SITES} FROM edges INDEXED BY hierarchy_by_source {ENDS}
            WHERE edges.source IN (SELECT key FROM ids WHERE id IN {EACH}) AND {HIERARCHY} AND +kind = 'overrides'"""
        return self._sites(query, json.dumps(members))

    def use_counts(self, keys: Iterable[int], most: int) -> dict[int, int]:
        """Of the functions among those symbols, with the uses in tests."""
        query = f"""
            SELECT symbols.key, (SELECT count(*) FROM (SELECT 1 FROM edges WHERE target = ids.key LIMIT {most}))
            FROM symbols CROSS JOIN files ON files.key = file CROSS JOIN ids ON id = path || '::' || qualified_name
            WHERE symbols.key IN ({listed(keys)}) AND kind IN ('function', 'method')"""
        return dict(self._db.execute(query))

    def keys_of(self, symbols: Iterable[SymbolId]) -> list[int]:
        """Of those that are files, types or functions, outside tests."""
        query = f"""
            SELECT CASE json_extract(value, '$[1]') WHEN '' THEN files.key << {FILE_SHIFT} ELSE (
                SELECT symbols.key FROM symbols INDEXED BY symbols_by_name
                WHERE name = json_extract(value, '$[2]') COLLATE NOCASE AND qualified_name = json_extract(value, '$[1]')
                AND symbols.key BETWEEN files.key << {FILE_SHIFT} AND (files.key + 1 << {FILE_SHIFT}) - 1
                AND kind NOT IN ('field', 'property') ORDER BY end_line - line DESC, line) END
            FROM json_each(?) CROSS JOIN files ON files.path = json_extract(value, '$[0]') WHERE NOT is_test"""
        wanted = [(path, name, plain_name(name)) for path, name in map(split_id, symbols)]
        return [key for (key,) in self._db.execute(query, (json.dumps(wanted),)) if key]

    def unresolved_members(self, sources: list[Symbol]) -> list[tuple[SymbolId, str, int]]:
        """Source, name and line of the calls that those symbols make on a value of unknown type."""
        query = f"""
            SELECT ids.id, name, line FROM {_within("unresolved")} CROSS JOIN ids ON ids.key = source
            WHERE on_receiver AND receiver = (SELECT key FROM ids WHERE id = '')
            AND ids.id = json_extract(value, '$[3]') ORDER BY 1, 2, 3"""
        return self._db.execute(query, (_spans(sources),)).fetchall()

    def only_methods(self, names: list[str]) -> dict[str, SymbolId]:
        """By name, each method outside tests that no other shares it with, but for those that override it."""
        query = f"""
            SELECT value, (SELECT CASE count(*) WHEN 1 THEN min(method) END FROM (
                SELECT files.path || '::' || qualified_name AS method FROM symbols CROSS JOIN files ON files.key = file
                WHERE name = value COLLATE NOCASE AND name = value AND kind = 'method' AND NOT is_test
                AND NOT EXISTS (
                    SELECT 1 FROM edges INDEXED BY hierarchy_by_source WHERE {HIERARCHY}
                    AND source = (SELECT key FROM ids WHERE ids.id = files.path || '::' || qualified_name))
                LIMIT 2))
            FROM json_each(?)"""
        return {name: method for name, method in self._db.execute(query, (json.dumps(names),)) if method}

    def routes_of(self, handlers: list[SymbolId]) -> list[tuple[SymbolId, str, str, int, int, str]]:
        """Handler, method, pattern, line, last line if inline, and callers as JSON. Pages are left out."""
        query = f"""
            SELECT handler, method, pattern, line, inline_end, callers FROM routes JOIN files ON files.key = file
            WHERE handler IN {EACH} AND NOT is_test AND NOT is_page ORDER BY 1, 3, 2, 4"""
        return self._db.execute(query, (json.dumps(handlers),)).fetchall()

    def _sites(self, query: str, *parameters: str) -> list[Site]:
        return list(map(Site._make, sorted(self._db.execute(query, parameters))))


def _spans(symbols: list[Symbol]) -> str:
    return json.dumps([(symbol.path, symbol.first_line, symbol.end_line, symbol.id) for symbol in symbols])


def _within(table: str) -> str:
    """The table's rows in the lines of each of `_spans`."""
    return f"""json_each(?) CROSS JOIN files ON files.path = json_extract(value, '$[0]')
        CROSS JOIN {table} ON file = files.key
        AND line BETWEEN json_extract(value, '$[1]') AND json_extract(value, '$[2]')"""

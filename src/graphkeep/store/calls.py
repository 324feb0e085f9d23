"""Reading the calls of many symbols at once, as bare ids."""

import json
import sqlite3

from graphkeep.core.carriers import CALLBACK
from graphkeep.core.ids import SymbolId, split_id
from graphkeep.core.model import LINK
from graphkeep.store.schema import FILE_SHIFT, HIERARCHY, listed


class CallIndex:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def calls_into(self, targets: list[SymbolId], files: list[int]) -> list[tuple[SymbolId, SymbolId, str]]:
        """Source, target and confidence of the calls from those files. A link or a callback is no step in a chain."""
        query = f"""
            SELECT DISTINCT source.id, target.id, confidence FROM json_each(?) wanted
            CROSS JOIN ids target ON target.id = wanted.value CROSS JOIN edges ON edges.target = target.key
            JOIN ids source ON source.key = edges.source WHERE +file IN ({listed(files)}) AND kind = 'calls'
            AND carrier NOT IN {(LINK, CALLBACK)}"""
        return self._db.execute(query, (json.dumps(targets),)).fetchall()

    def overridden_by(self, members: list[SymbolId]) -> list[tuple[SymbolId, SymbolId]]:
        query = f"""
            SELECT source.id, target.id FROM json_each(?) wanted CROSS JOIN ids source ON source.id = wanted.value
            CROSS JOIN edges ON edges.source = source.key JOIN ids target ON target.key = edges.target
            WHERE {HIERARCHY} AND +kind = 'overrides' ORDER BY 1, 2"""
        return self._db.execute(query, (json.dumps(members),)).fetchall()

    def has_plain_method(self, owner: SymbolId) -> bool:
        path, name = split_id(owner)
        query = f"""
            SELECT 1 FROM files
            JOIN symbols ON symbols.key BETWEEN files.key << {FILE_SHIFT} AND (files.key + 1 << {FILE_SHIFT}) - 1
            WHERE path = ?1 AND qualified_name BETWEEN ?2 || '.' AND ?2 || '/'
            AND kind = 'method' AND name GLOB '[a-zA-Z]*'"""
        return bool(self._db.execute(query, (path, name)).fetchone())

    def unresolved_members(self, names: list[str], files: list[int]) -> list[tuple[SymbolId, str]]:
        """Source and name of the calls in those files, on a value of unknown type."""
        query = f"""
            SELECT DISTINCT id, name FROM unresolved JOIN ids ON ids.key = source
            WHERE file IN ({listed(files)}) AND on_receiver AND +name IN (SELECT value FROM json_each(?))
            AND receiver = (SELECT key FROM ids WHERE id = '') ORDER BY 1, 2"""
        return self._db.execute(query, (json.dumps(names),)).fetchall()

    def production_members(self, name: str, limit: int) -> list[SymbolId]:
        query = """
            SELECT path || '::' || qualified_name FROM symbols JOIN files ON files.key = file
            WHERE name = ?1 COLLATE NOCASE AND name = ?1 AND kind = 'method' AND NOT is_test LIMIT ?2"""
        return sorted({key for (key,) in self._db.execute(query, (name, limit))})

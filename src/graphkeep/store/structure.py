"""Reading the graph file by file, as a picture of it does."""

import sqlite3
from collections.abc import Iterator
from functools import cached_property

from graphkeep.core.ids import SymbolId
from graphkeep.core.kinds import Confidence, EdgeKind, SymbolKind
from graphkeep.store.schema import USES, key_range, listed

ID_PATH = "substr(id, 1, instr(id || '::', '::') - 1)"


class StructureIndex:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def file_uses(self, folder: str, *, tests: bool) -> list[tuple[str, str, bool, int]]:
        """From each file below a folder to each path: whether it is by implementing a type, and at how many sites."""
        query = f"""
            SELECT path, {ID_PATH} AS used, kind = 'implements' AS implements, count(*)
            FROM files CROSS JOIN edges ON edges.file = files.key JOIN ids ON ids.key = target
            WHERE path >= ?1 AND path < ?1 || char(1114111) AND (?2 OR NOT is_test)
            AND kind NOT IN ('overrides', ?3) AND confidence != ?4 AND NOT (kind = 'references' AND is_field(id))
            GROUP BY path, used, implements"""
        self._db.create_function("is_field", 1, self.field_ids.__contains__)
        return self._db.execute(query, (folder, tests, EdgeKind.BINDS, Confidence.GUESS)).fetchall()

    def most_used(self, folder: str) -> Iterator[tuple[SymbolId, int]]:
        """What production source uses, with the number of files that do, the highest first."""
        query = f"""
            SELECT id, users FROM (
                SELECT target, count(DISTINCT file) AS users FROM edges
                WHERE file IN (SELECT key FROM files WHERE NOT is_test AND language != '')
                AND {USES}
                GROUP BY +target)
            JOIN ids ON ids.key = target WHERE substr(id, 1, length(?1)) = ?1 ORDER BY users DESC, id"""
        return self._db.execute(query, (folder,))

    @cached_property
    def field_ids(self) -> frozenset[SymbolId]:
        """Pictures and cards leave fields out. They are many, and a use of one says less than that of its type."""
        query = """
            SELECT path || '::' || qualified_name FROM symbols JOIN main.files ON files.key = file
            WHERE kind = 'field'"""
        return frozenset(key for (key,) in self._db.execute(query))

    def keys_named(self, name: str) -> list[tuple[int, str, SymbolKind]]:
        """The key, qualified name and kind of each symbol of that name, whatever the case of its letters."""
        query = """
            SELECT symbols.key, qualified_name, kind FROM symbols JOIN files ON files.key = file
            WHERE name = ? COLLATE NOCASE AND kind != 'file'"""
        return [(key, qualified, SymbolKind(kind)) for key, qualified, kind in self._db.execute(query, (name,))]

    @cached_property
    def keys_by_stem(self) -> dict[str, list[int]]:
        """Of the files, by their names up to the last dot."""
        found: dict[str, list[int]] = {}
        for key, path in self._db.execute("SELECT key, path FROM files"):
            found.setdefault(path[path.rfind("/") + 1 :].rpartition(".")[0], []).append(key)
        return found

    def part_spans(self, file: int) -> list[tuple[int, int, int]]:
        """The key and the first and last lines of a file's symbols, each before those inside it."""
        query = "SELECT key, line, end_line FROM symbols WHERE key > ? AND key <= ? ORDER BY key"
        return self._db.execute(query, key_range(file)).fetchall()

    def revision(self) -> int:
        return int(self._db.execute("SELECT value FROM meta WHERE key = 'revision'").fetchone()[0])

    def line_counts(self, files: list[int]) -> dict[int, int]:
        wholes = listed(key_range(file)[0] for file in files)
        return dict(self._db.execute(f"SELECT file, end_line FROM symbols WHERE key IN ({wholes})"))

    def digests(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT path, digest FROM files"))

    def keys_spelling(self, text: str, limit: int) -> list[int]:
        """The symbols with the text in their name: production first, then whole names, then code, then short ones."""
        query = """
            SELECT symbols.key FROM symbols JOIN files ON files.key = file
            WHERE NOT local AND kind != 'file'
            AND instr(lower(iif(instr(?1, '.'), qualified_name, name)), lower(?1))
            ORDER BY is_test OR in_test, lower(?1) NOT IN (lower(name), lower(qualified_name)),
                NOT is_code, kind = 'field', instr(lower(name), lower(?1)) != 1, name != ?1,
                length(qualified_name), path, line LIMIT ?2"""
        return [key for (key,) in self._db.execute(query, (text, limit))]

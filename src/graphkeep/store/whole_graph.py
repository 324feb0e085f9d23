"""Reading all of one kind of thing from the graph at once, as the debt rules do."""

import sqlite3
from contextlib import closing
from pathlib import Path

from graphkeep.core.ids import SymbolId, path_of
from graphkeep.core.kinds import Confidence, EdgeKind
from graphkeep.core.model import SERVED
from graphkeep.languages import entry_for
from graphkeep.store.database import GRAPH_NAME
from graphkeep.store.facts import FactsReader
from graphkeep.store.graph import ID_KEY, Graph
from graphkeep.store.schema import HIERARCHY, OLD_ANSWER, USES


class WholeGraph(Graph):
    def copy_to(self, folder: Path) -> None:
        with closing(sqlite3.connect(folder / GRAPH_NAME)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            self._db.backup(copy)

    def facts_reader(self) -> FactsReader:
        return FactsReader(self._db)

    def served_mark(self) -> str:
        """Tells one set of language servers' edges from another. Empty if there are none."""
        count, latest = self._db.execute("SELECT count(*), max(revision) FROM settled WHERE target != ''").fetchone()
        return f"{count} {latest}" if count else ""

    def has_old_answer(self, path: str, line: int, column: int) -> bool:
        query = f"""SELECT 1 FROM settled WHERE {OLD_ANSWER}
            AND (file, line, column) = ((SELECT key FROM files WHERE path = ?), ?, ?)"""
        return self._db.execute(query, (path, line, column)).fetchone() is not None

    def leave_out_served(self) -> None:
        if self.served_mark():
            (key,) = self._db.execute(f"SELECT {ID_KEY}", (SERVED,)).fetchone()
            self._db.execute(f"CREATE TEMP VIEW edges AS SELECT * FROM main.edges WHERE receiver != {key}")

    def manifests(self) -> dict[str, str]:
        return self.facts_reader().manifests()

    def encoded_scans(self) -> dict[str, bytes]:
        """Of the files that were parsed."""
        return dict(self._db.execute("SELECT path, content FROM scans JOIN files ON files.key = file"))

    def encoded_usage(self) -> dict[str, bytes]:
        return dict(self._db.execute("SELECT path, content FROM usage JOIN files ON files.key = file"))

    def users_of(self, symbol: SymbolId) -> list[SymbolId]:
        """Of source alone, like `callees_of`. The rules read documents as text, of which they have earlier states."""
        query = f"""
            SELECT DISTINCT ids.id FROM edges JOIN ids ON ids.key = source
            WHERE target = {ID_KEY} AND {USES}"""
        return [user for (user,) in self._db.execute(query, (symbol,)) if entry_for(path_of(user))]

    def callees_of(self, symbol: SymbolId) -> set[SymbolId]:
        """Those that it names. Where a framework takes a call depends on values, which a copy may differ in."""
        query = f"""
            SELECT ids.id FROM files JOIN edges ON edges.file = files.key JOIN ids ON ids.key = target
            WHERE source = {ID_KEY} AND path = ? AND kind = 'calls' AND carrier = ''"""
        callees = self._db.execute(query, (symbol, path_of(symbol)))
        return {callee for (callee,) in callees if entry_for(path_of(callee))}

    def inheritance(self) -> list[tuple[SymbolId, SymbolId]]:
        """Each type with one that it extends or implements."""
        query = f"""
            SELECT sources.id, targets.id FROM edges
            JOIN ids AS sources ON sources.key = source JOIN ids AS targets ON targets.key = target
            WHERE {HIERARCHY} AND kind != '{EdgeKind.OVERRIDES}' AND confidence != '{Confidence.GUESS}'"""
        return self._db.execute(query).fetchall()

    def route_handlers(self) -> set[SymbolId]:
        return {handler for (handler,) in self._db.execute("SELECT handler FROM routes")}

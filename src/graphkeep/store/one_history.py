"""The migration to one history. Before it, the gate and a flow each had a table of files and a store of contents.

Invariant: a released step is never changed. So it takes JSON as plain data, and uses no struct.
"""

import json
import sqlite3
from collections.abc import Callable

from graphkeep import languages

Files = dict[str, str | None]


def _join_trees(db: sqlite3.Connection) -> None:
    db.execute("INSERT OR IGNORE INTO trees (root, record) SELECT root, '' FROM flow_trees")
    db.execute(
        "UPDATE flow_runs SET tree = (SELECT t.key FROM trees t JOIN flow_trees f USING (root) WHERE f.key = tree)"
    )
    query = "SELECT t.key, t.record, f.key, f.record FROM trees t LEFT JOIN flow_trees f USING (root)"
    for tree, mark, flow_tree, stored in db.execute(query).fetchall():
        memory, log = json.loads(stored or "{}"), json.loads(mark or "{}").get("log")
        record = {"log": log, "tools": memory.pop("writers", {}), "has_unkept": True}
        memory.pop("parsed", None)
        if memory.get("log_mark", -1) >= 0:
            _join_files(db, tree, flow_tree, has_gate=log is not None)
            record |= {"log": memory["log_mark"] if log is None else log, "has_all_files": True}
        db.execute(
            "UPDATE trees SET record = ?, flow = ? WHERE key = ?", (json.dumps(record), json.dumps(memory), tree)
        )


def _join_files(db: sqlite3.Connection, tree: int, flow_tree: int, *, has_gate: bool) -> None:
    """Where one had looked later than the other, the gate's view holds, and the flow gets an edit that leads there."""
    diffs = "SELECT ?, path, base, content FROM flow_files WHERE tree = ? AND base IS NOT content"
    db.execute(f"INSERT INTO flow_diffs {diffs}", (tree, flow_tree))
    db.execute("UPDATE trees SET flow_step = (SELECT ifnull(max(step), 0) FROM edits) WHERE key = ?", (tree,))
    flows: Files = dict(db.execute("SELECT path, content FROM flow_files WHERE tree = ?", (flow_tree,)))
    gates: Files = dict(db.execute("SELECT path, content FROM tree_files WHERE tree = ?", (tree,)))
    last_edits = {
        path: (after, proof)
        for path, after, proof in db.execute(
            "SELECT path, after, proof FROM edits WHERE tree = ? ORDER BY step", (tree,)
        )
    }
    for path in sorted(flows.keys() | gates.keys()):
        by_flow, by_gate = flows.get(path), gates.get(path)
        is_gates = path in gates or path in last_edits or (has_gate and languages.is_indexed(path))
        # Only the flow told apart the files that are not read.
        if not is_gates or (by_gate == "-" and (by_flow or "").startswith("-")):
            db.execute("REPLACE INTO tree_files VALUES (?, ?, ?)", (tree, path, by_flow))
        elif by_flow != by_gate:
            after, proof = last_edits.get(path, (by_flow, ""))
            statement = """INSERT INTO edits (tree, path, before, after, session, proof, affects_debt)
                VALUES (?, ?, ?, ?, '', ?, 0)"""
            db.execute(statement, (tree, path, by_flow, by_gate, proof if after == by_gate else "guess"))


def _pair_dependencies(db: sqlite3.Connection) -> None:
    for key, stored in db.execute("SELECT rowid, record FROM agent_sessions").fetchall():
        session = json.loads(stored)
        for history in filter(None, map(session.get, ("history", "earlier"))):
            for pairs in history["dependencies"].values():
                pairs[:] = [[pair["from"], pair["to"]] for pair in pairs]
        db.execute("UPDATE agent_sessions SET record = ? WHERE rowid = ?", (json.dumps(session), key))


ONE_HISTORY: tuple[str | Callable[[sqlite3.Connection], None], ...] = (
    "ALTER TABLE trees RENAME COLUMN git_mark TO record",
    "ALTER TABLE trees ADD COLUMN flow TEXT NOT NULL DEFAULT '{}'",
    "ALTER TABLE trees ADD COLUMN flow_step INT",
    "ALTER TABLE tree_files RENAME TO stamped_files",
    """CREATE TABLE tree_files (
        tree INT NOT NULL, path TEXT NOT NULL, content TEXT, PRIMARY KEY (tree, path)) WITHOUT ROWID""",
    "INSERT INTO tree_files SELECT tree, path, content FROM stamped_files",
    "ALTER TABLE edits ADD COLUMN may_be_gits INT NOT NULL DEFAULT 0",
    "ALTER TABLE edits ADD COLUMN time REAL NOT NULL DEFAULT 0",
    "ALTER TABLE edits ADD COLUMN affects_debt INT NOT NULL DEFAULT 1",
    """CREATE TABLE flow_diffs (
        tree INT NOT NULL, path TEXT NOT NULL, before TEXT, after TEXT, PRIMARY KEY (tree, path)) WITHOUT ROWID""",
    "ALTER TABLE contents ADD COLUMN lines BLOB",
    """INSERT INTO contents SELECT id, compressed, path, lines FROM flow_contents WHERE true
        ON CONFLICT (id) DO UPDATE SET lines = excluded.lines,
        compressed = CASE WHEN length(compressed) THEN compressed ELSE excluded.compressed END,
        path = CASE WHEN length(compressed) THEN path ELSE excluded.path END""",
    _join_trees,
    _pair_dependencies,
    *(f"DROP TABLE {name}" for name in ("stamped_files", "flow_trees", "flow_files", "flow_contents")),
)

"""Reading the index of words. It gives keys, hidden files' too, which only `Graph` turns into symbols."""

import json
import sqlite3
from collections import Counter

from graphkeep.store.schema import FILE_SHIFT, listed

# How much an occurrence counts in a symbol's name, its owner and path, its doc and its body.
COLUMN_WEIGHTS = "4.0, 1.0, 2.0, 1.0"


class WordIndex:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def count(self, word: str) -> int:
        return int(self._db.execute("SELECT count(*) FROM search WHERE search MATCH ?", (_any([word]),)).fetchone()[0])

    def holders_by_file(self, words: list[str]) -> dict[int, int]:
        """How many of each file's symbols have any of the words."""
        # SQLite would sort the rows to group them, which takes longer than counting them here.
        query = f"SELECT json_group_array(rowid >> {FILE_SHIFT}) FROM search WHERE search MATCH ?"
        return Counter(json.loads(self._db.execute(query, (_any(words),)).fetchone()[0])) if words else {}

    def scores_for(self, words: list[str], files: list[int]) -> list[tuple[int, float]]:
        """The keys of those files' symbols that have any of the words, with their BM25 scores."""
        query = f"SELECT rowid, -bm25(search, {COLUMN_WEIGHTS}) FROM search WHERE search MATCH ? AND {_within(files)}"
        return self._db.execute(query, (_any(words),)).fetchall()

    def keys_with_name_word(self, words: list[str], files: list[int]) -> list[int]:
        query = f"SELECT rowid FROM search WHERE name MATCH ? AND {_within(files)}"
        return [key for (key,) in self._db.execute(query, (_any(words),))]

    def keys_with_run(self, words: list[str], limit: int) -> list[int]:
        """The symbols whose code, outside their doc, has these words one after another."""
        phrase, query = _any([" ".join(words)]), "SELECT rowid FROM search WHERE search MATCH ? LIMIT ?"
        return [key for (key,) in self._db.execute(query, (f"body: {phrase} NOT doc: {phrase}", limit))]


def _any(words: list[str]) -> str:
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in words)


def _within(files: list[int]) -> str:
    return f"rowid >> {FILE_SHIFT} IN ({listed(files)})"

"""Reading the index of words. It gives keys, hidden files' too, which only `Graph` turns into symbols."""

import json
import sqlite3
from collections import Counter

from graphkeep.store.schema import CODE_WORDS, FILE_SHIFT, TEXT_WORDS, listed

# How much an occurrence counts in a symbol's name, its owner and path, its doc and its body.
COLUMN_WEIGHTS = "4.0, 1.0, 2.0, 1.0"
# With these, one occurrence gets all that BM25 can give for a word.
SATURATING_WEIGHTS = "1e9, 1e9, 1e9, 1e9"
OWN_WEIGHTS = "1.0, 0.0, 1.0, 1.0"


class WordTable:
    def __init__(self, connection: sqlite3.Connection, table: str) -> None:
        self._db, self._table = connection, table
        self._matching = f"FROM {table} WHERE {table} MATCH ?"

    def count(self, word: str) -> int:
        return int(self._db.execute(f"SELECT count(*) {self._matching}", (any_of([word]),)).fetchone()[0])

    def holders_by_file(self, words: list[str]) -> Counter[int]:
        """How many of each file's symbols have any of the words."""
        # SQLite would sort the rows to group them, which takes longer than counting them here.
        query = f"SELECT json_group_array(rowid >> {FILE_SHIFT}) {self._matching}"
        return Counter(json.loads(self._db.execute(query, (any_of(words),)).fetchone()[0]) if words else ())

    def scores_for(self, words: list[str], files: list[int]) -> list[tuple[int, float]]:
        """The keys of those files' symbols that have any of the words, with their BM25 scores."""
        query = f"SELECT rowid, -bm25({self._table}, {COLUMN_WEIGHTS}) {self._matching} AND {_within(files)}"
        return self._db.execute(query, (any_of(words),)).fetchall()

    def strengths_for(self, word: str, files: list[int]) -> list[tuple[int, float, bool]]:
        """The same up to 1, without the word's rarity in this table; and whether only the owner or the path has it."""
        bm25 = f"bm25({self._table}, {{}})".format
        query = f"""
            SELECT rowid, {bm25(COLUMN_WEIGHTS)} / {bm25(SATURATING_WEIGHTS)}, {bm25(OWN_WEIGHTS)} = 0
            {self._matching} AND {_within(files)}"""
        return self._db.execute(query, (any_of([word]),)).fetchall()

    def keys_with_name_word(self, words: list[str], files: list[int] | None = None) -> list[int]:
        query = f"SELECT json_group_array(rowid) FROM {self._table} WHERE name MATCH ?"
        query += "" if files is None else f" AND {_within(files)}"
        keys: list[int] = json.loads(self._db.execute(query, (any_of(words),)).fetchone()[0])
        return keys

    def keys_with_run(self, words: list[str], limit: int) -> list[int]:
        """The symbols whose text, outside their doc, has these words one after another."""
        phrase, query = any_of([" ".join(words)]), f"SELECT rowid {self._matching} LIMIT ?"
        return [key for (key,) in self._db.execute(query, (f"body: {phrase} NOT doc: {phrase}", limit))]

    def files_with_phrases(self, phrases: list[str]) -> set[int]:
        match = " AND ".join(f"body: {any_of([phrase])}" for phrase in phrases)
        return {key for (key,) in self._db.execute(f"SELECT rowid >> {FILE_SHIFT} {self._matching}", (match,))}


class WordIndex:
    """Code and other text are indexed apart, so that a manual or a translation changes no word's rarity in code."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self.code, self.text = WordTable(connection, CODE_WORDS), WordTable(connection, TEXT_WORDS)

    def holders_by_file(self, words: list[str]) -> Counter[int]:
        return self.code.holders_by_file(words) + self.text.holders_by_file(words)

    def files_with_phrases(self, phrases: list[str]) -> set[int]:
        """The keys of those with a symbol that has all of them."""
        return self.code.files_with_phrases(phrases) | self.text.files_with_phrases(phrases)


def any_of(words: list[str]) -> str:
    return " OR ".join('"' + word.replace('"', '""') + '"' for word in words)


def _within(files: list[int]) -> str:
    return f"rowid >> {FILE_SHIFT} IN ({listed(files)})"

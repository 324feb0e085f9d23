"""What the linker reads from the store: facts, the layout, and the answers that files were given."""

import sqlite3
from collections.abc import Iterable

import msgspec

StoredAnswers = dict[tuple[str, ...], int]

encode_answers = msgspec.msgpack.Encoder().encode
_decode_answers = msgspec.msgpack.Decoder(StoredAnswers).decode


def merge_answers(encoded: Iterable[bytes]) -> bytes:
    """Of two answers to one question, the later counts."""
    return encode_answers({question: digest for part in encoded for question, digest in _decode_answers(part).items()})


class FactsReader:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection

    def encoded_facts(self, path: str) -> bytes | None:
        query = "SELECT content FROM facts JOIN files ON files.key = file WHERE path = ?"
        row = self._db.execute(query, (path,)).fetchone()
        return bytes(row[0]) if row else None

    def files_in(self, group: str) -> list[str]:
        query = "SELECT path FROM groups JOIN files ON files.key = groups.file WHERE name = ? ORDER BY path"
        return [path for (path,) in self._db.execute(query, (group,))]

    def source_paths(self) -> list[str]:
        return [path for (path,) in self._db.execute("SELECT path FROM files WHERE language != '' AND family = ''")]

    def paths_with_facts(self) -> list[str]:
        return [path for (path,) in self._db.execute("SELECT path FROM files WHERE key IN (SELECT file FROM facts)")]

    def manifests(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT path, text FROM manifests JOIN files ON files.key = file ORDER BY path"))

    def answers_given_by(self, owner: str) -> Iterable[tuple[str, StoredAnswers]]:
        """An asker may come several times, once for each process that linked a share of the first build."""
        query = """
            SELECT id, digests FROM answers JOIN ids ON key = asker
            WHERE owner = (SELECT key FROM ids WHERE id = ?) ORDER BY id"""
        return ((asker, _decode_answers(digests)) for asker, digests in self._db.execute(query, (owner,)).fetchall())

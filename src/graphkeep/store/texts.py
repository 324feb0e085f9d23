"""The one content store: what `state.db` keeps of a version of a file that git may not have.

Invariant: the only text is that of code, which must be parsed again, and it is masked. The rest is digests.
"""

import sqlite3
import zlib
from collections.abc import Callable
from typing import NamedTuple

from graphkeep import languages
from graphkeep.masking import is_secret_file, masked_text

# Says of a path whether an agent's settings keep it from being read.
IsDenied = Callable[[str], bool]
# Gives a path's text without its secrets.
Masking = Callable[[str, str], str]
# Enough to tell lines apart in a diff, and too few to confirm a guess at one.
LINE_DIGEST_BYTES = 2
# A hook has time to mask this much. Without git every file must be kept, so the next hooks go on with the rest.
BYTES_AT_ONCE = 6_000_000


class Version(NamedTuple):
    text: bytes | None  # masked, and only of code
    lines: list[bytes] | None  # the digest of each, where a flow has needed them


class ContentStore:
    """Versions by their git ids, for all work trees."""

    def __init__(self, db: sqlite3.Connection, is_denied: IsDenied) -> None:
        self._db, self._is_denied = db, is_denied
        self._masked_bytes = 0
        self.masking: Masking = masked_text
        self.has_withheld = False  # a text, because of a deny rule

    @property
    def is_busy(self) -> bool:
        """Whether it has masked all that one hook has time for."""
        return self._masked_bytes > BYTES_AT_ONCE

    def _lacks_text(self, path: str, name: str) -> bool:
        if not languages.is_indexed(path):
            return False
        is_kept = self._db.execute("SELECT 1 FROM contents WHERE id = ? AND length(compressed)", (name,)).fetchone()
        if is_kept or not _is_code(path):
            return False
        is_denied = self._is_denied(path)
        self.has_withheld |= is_denied
        return not is_denied

    def lacks(self, path: str, name: str, *, with_lines: bool) -> bool:
        query = "SELECT 1 FROM contents WHERE id = ? AND lines IS NOT NULL"
        return (with_lines and not self._db.execute(query, (name,)).fetchone()) or self._lacks_text(path, name)

    def keep(self, path: str, name: str, content: bytes, *, with_lines: bool) -> bool:
        """False if its text must wait for another hook."""
        lacks_text, text = self._lacks_text(path, name), None
        if lacks_text and not self.is_busy:
            text = storable(path, content, self.masking)
            self._masked_bytes += len(content)
        if text is not None:
            statement = """INSERT INTO contents VALUES (?, ?, ?, NULL)
                ON CONFLICT (id) DO UPDATE SET compressed = excluded.compressed, path = excluded.path"""
            self._db.execute(statement, (name, packed(text), path))
        if with_lines:
            statement = "INSERT INTO contents VALUES (?1, x'', ?2, ?3) ON CONFLICT (id) DO UPDATE SET lines = ?3"
            self._db.execute(statement, (name, path, b"".join(line_digests(content))))
        return text is not None or not lacks_text

    def text(self, name: str) -> bytes | None:
        """With its secrets masked."""
        row = self._db.execute("SELECT compressed FROM contents WHERE id = ?", (name,)).fetchone()
        return unpacked(row[0]) if row else None

    def version(self, name: str) -> Version:
        [(lines,)] = self._db.execute("SELECT max(lines) FROM contents WHERE id = ?", (name,))
        if lines is None:
            return Version(self.text(name), None)
        starts = range(0, len(lines), LINE_DIGEST_BYTES)
        return Version(self.text(name), [lines[start : start + LINE_DIGEST_BYTES] for start in starts])

    def forget_denied(self) -> None:
        """A rule may be newer than a text."""
        paths = self._db.execute("SELECT DISTINCT path FROM contents WHERE length(compressed)")
        denied = [(path,) for (path,) in paths if self._is_denied(path)]
        self._db.executemany("UPDATE contents SET compressed = x'' WHERE path = ?", denied)

    def forget_unnamed(self) -> None:
        self._db.execute(
            """DELETE FROM contents WHERE id IN (SELECT id FROM contents EXCEPT SELECT content FROM tree_files
            EXCEPT SELECT before FROM edits EXCEPT SELECT after FROM edits EXCEPT SELECT before FROM flow_diffs
            EXCEPT SELECT after FROM flow_diffs)"""
        )


def _is_code(path: str) -> bool:
    return languages.is_indexed(path) and not is_secret_file(path)


def storable(path: str, content: bytes, masking: Masking = masked_text) -> bytes | None:
    if not _is_code(path):
        return None
    return masking(path, content.decode("utf-8", "surrogateescape")).encode("utf-8", "surrogateescape")


def without_secrets(text: str) -> str:
    """For what is stored, and sent to a model unasked."""
    return masked_text("output.txt", text)


def packed(text: bytes | None) -> bytes:
    return b"" if text is None else zlib.compress(text, 1)


def unpacked(stored: bytes) -> bytes | None:
    return zlib.decompress(stored) if stored else None


def lines_of(content: bytes | None) -> list[str]:
    text = (content or b"").decode("utf-8", "replace").replace("\r\n", "\n")
    return text.removesuffix("\n").split("\n") if text else []


def line_digests(content: bytes | None) -> list[bytes]:
    return [zlib.crc32(line.encode()).to_bytes(4)[-LINE_DIGEST_BYTES:] for line in lines_of(content)]

"""Reading the graph. Rows come in an order that does not depend on how the graph was built."""

import json
import sqlite3
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from graphkeep import languages
from graphkeep.core.document_kinds import Format, Role
from graphkeep.core.ids import NO_SYMBOL, SymbolId, path_of, qualified_name_of, split_id
from graphkeep.core.kinds import ChangeKind, Confidence, EdgeKind, SymbolKind
from graphkeep.core.model import READ, WRITTEN, Caller, Change, Edge, Route, Symbol, Unresolved
from graphkeep.languages.names import LanguageName
from graphkeep.masking import masked
from graphkeep.store.schema import FILE_SHIFT, HIERARCHY, WORD_TABLES, key_range, listed
from graphkeep.store.state import open_if_annotated
from graphkeep.store.structure import StructureIndex
from graphkeep.store.words import WordIndex
from graphkeep.worktree.sources import read_source

if TYPE_CHECKING:
    from graphkeep.store.annotations import AnnotationStore
    from graphkeep.store.calls import CallIndex
    from graphkeep.store.commits import CommitIndex

FILES = "SELECT key, path, language, skipped, error_line, is_test, symbol_count, format, role FROM files"
SYMBOLS = """
    SELECT path, qualified_name, name, kind, line, end_line, first_line, signature, doc, local, in_test, symbols.key
    FROM symbols JOIN files ON files.key = symbols.file"""
EDGES = """
    SELECT kind, source.id, target.id, path, line, column, confidence, receiver.id, carrier FROM edges
    JOIN files ON files.key = edges.file JOIN ids receiver ON receiver.key = edges.receiver
    JOIN ids source ON source.key = edges.source JOIN ids target ON target.key = edges.target"""
UNRESOLVED = """
    SELECT ids.id, name, on_receiver, path, line, column, receiver.id FROM unresolved
    JOIN ids receiver ON receiver.key = unresolved.receiver
    JOIN files ON files.key = unresolved.file JOIN ids ON ids.key = unresolved.source"""
ID_KEY = "(SELECT key FROM ids WHERE id = ?)"
STEPS_BETWEEN_CLOCKS = 1000
# A build reads them all. This bounds what a question waits for after a long pull.
COMMITS_READ_AT_ONCE = 300
# Calling an enum for each row would take longer than reading the row.
_LANGUAGES = {name.value: name for name in LanguageName}
_FORMATS = {name.value: name for name in Format}
_ROLES = {role.value: role for role in Role}
_SYMBOL_KINDS = {kind.value: kind for kind in SymbolKind}
_EDGE_KINDS = {kind.value: kind for kind in EdgeKind}
_CONFIDENCES = {confidence.value: confidence for confidence in Confidence}


class File(NamedTuple):
    key: int
    path: str
    language: LanguageName
    skipped: str
    error_line: int
    is_test: bool
    symbol_count: int  # of those that have words of their own
    format: Format  # of a document
    role: Role


def _symbol(row: tuple[Any, ...]) -> Symbol:
    return Symbol._make((*row[:3], _SYMBOL_KINDS[row[3]], *row[4:-1]))


def _edge(row: tuple[Any, ...]) -> Edge:
    kind, source, target, path, line, column, confidence, receiver, carrier = row
    return Edge(_EDGE_KINDS[kind], source, target, path, line, column, _CONFIDENCES[confidence], receiver, carrier)


class Graph:
    def __init__(self, connection: sqlite3.Connection, root: Path, stale: Iterable[str] = ()) -> None:
        self._db = connection
        self.words = WordIndex(connection)
        self.structure = StructureIndex(connection)
        self.root = root
        self.stale = sorted(stale)  # files that changed after this graph was built
        self.is_hidden: Callable[[str], bool] = lambda path: False
        self.left_out: Callable[[], list[str]] = list  # the files that `scope` and `exclude` keep out of the graph
        self._hidden_keys = ""
        self._lines: dict[str, list[str] | None] = {}
        self._masked: dict[str, dict[int, str]] = {}

    def close(self) -> None:
        self._db.close()
        if annotations := self.__dict__.get("annotations"):
            annotations.close()
        if commits := self.__dict__.get("commits"):
            commits.close()

    @cached_property
    def calls(self) -> "CallIndex":
        from graphkeep.store.calls import CallIndex

        return CallIndex(self._db)

    @cached_property
    def commits(self) -> "CommitIndex | None":
        """The latest commits, where there is a history."""
        from graphkeep.store.commits import open_commits

        file = self._db.execute("PRAGMA database_list").fetchone()[2]
        return open_commits(Path(file).parent, self.root, COMMITS_READ_AT_ONCE) if file else None

    @cached_property
    def annotations(self) -> "AnnotationStore | None":
        """The summaries and notes, if there are any. `query.notes` says which of them apply."""
        if (db := open_if_annotated(self.root)) is None:
            return None
        from graphkeep.store.annotations import AnnotationStore

        return AnnotationStore(db, self.root)

    @cached_property
    def digests(self) -> dict[str, str]:
        return self.structure.digests()

    def hide(self, is_hidden: Callable[[str], bool], *, spares_listed: bool = False) -> None:
        """Leave some files out of every answer. All queries go through `files`, which a view now stands in for.

        With `spares_listed`, it is known to hide none of the files that the repository has now.
        """
        self.is_hidden = is_hidden = cache(is_hidden)
        if spares_listed and not self.stale:
            return
        keys = listed(key for key, path in self._db.execute("SELECT key, path FROM files") if is_hidden(path))
        self._db.execute(f"CREATE TEMP VIEW files AS SELECT * FROM main.files WHERE key NOT IN ({keys})")
        self._hidden_keys = keys
        self.stale = [path for path in self.stale if not is_hidden(path)]

    @contextmanager
    def until(self, deadline: float) -> Iterator[None]:
        """Reading raises `TimeoutError` after this time of `time.monotonic()`."""
        self._db.set_progress_handler(lambda: time.monotonic() > deadline, STEPS_BETWEEN_CLOCKS)
        try:
            yield
        except sqlite3.OperationalError as error:
            raise TimeoutError if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT else error from None
        finally:
            self._db.set_progress_handler(None, 0)

    def shows(self, symbol: SymbolId) -> bool:
        """An edge from a file that is shown may still end in a hidden one."""
        return not self.is_hidden(path_of(symbol))

    @property
    def hides_files(self) -> bool:
        return bool(self._hidden_keys)

    def hidden_uses(self, target: SymbolId) -> int:
        """For a member with no sure one, the calls of its name on a value of unknown type."""
        uses = self._hidden_count(f"edges WHERE target = {ID_KEY} AND kind != ?", target, EdgeKind.BINDS)
        owner, _, name = qualified_name_of(target).rpartition(".")
        if uses or not owner:
            return uses
        return self._hidden_count(f"unresolved WHERE name = ? AND on_receiver AND +receiver = {ID_KEY}", name, "")

    def hidden_calls(self, target: SymbolId) -> int:
        return self._hidden_count(f"edges WHERE target = {ID_KEY} AND kind = 'calls'", target)

    def hidden_heirs(self, target: SymbolId) -> int:
        return self._hidden_count(f"edges WHERE target = {ID_KEY} AND {HIERARCHY}", target)

    def _hidden_count(self, rows: str, *parameters: str) -> int:
        query = f"SELECT count(*) FROM {rows} AND +file IN ({self._hidden_keys})"
        return int(self._db.execute(query, parameters).fetchone()[0]) if self._hidden_keys else 0

    def hides_symbol(self, name: str) -> bool:
        """Whether a denied file has that path, or declares a function or a type of that name."""
        query = f"""
            SELECT 1 FROM main.files WHERE key IN ({self._hidden_keys}) AND (path = ?1 OR language != '' AND key IN (
                SELECT file FROM symbols WHERE name = ?1 COLLATE NOCASE AND name = ?1 AND kind NOT IN (?2, ?3)))"""
        return self._db.execute(query, (name, SymbolKind.FIELD, SymbolKind.VARIABLE)).fetchone() is not None

    def hidden_paths(self, keys: Iterable[int]) -> list[str]:
        """Of the hidden files with those keys, and of those that the word index cannot speak for."""
        query = f"""
            SELECT path FROM main.files WHERE key IN ({self._hidden_keys})
            AND (key IN ({listed(keys)}) OR has_long_lines OR NOT symbol_count)"""
        return [path for (path,) in self._db.execute(query)]

    def hidden_digests(self) -> dict[str, str]:
        return dict(self._db.execute(f"SELECT path, digest FROM main.files WHERE key IN ({self._hidden_keys})"))

    @property
    def revision(self) -> int:
        return self.structure.revision()

    @cached_property
    def files(self) -> dict[int, File]:
        return self._files("")

    @cached_property
    def code_files(self) -> dict[int, File]:
        """Source and templates that are neither generated nor translations. They may be a small part of all files."""
        return self._files("WHERE is_code")

    def skipped_files(self) -> list[File]:
        return list(self._files("WHERE skipped != ''").values())

    def file_at(self, path: str) -> File | None:
        return next(iter(self._files("WHERE path = ?", path).values()), None)

    def files_among(self, keys: Iterable[int]) -> dict[int, File]:
        return self._files(f"WHERE key IN ({listed(keys)})")

    def _files(self, where: str, *parameters: object) -> dict[int, File]:
        rows = sorted(self._db.execute(f"{FILES} {where}", parameters), key=itemgetter(1))
        return {
            key: File(key, path, _LANGUAGES[language], skipped, error, is_test, symbols, _FORMATS[form], _ROLES[role])
            for key, path, language, skipped, error, is_test, symbols, form, role in rows
        }

    def platform_of(self, path: str) -> str:
        """Empty for a document that is no template, or that any language may render."""
        return languages.platform_of(path) or self._families.get(path, "")

    @cached_property
    def _families(self) -> dict[str, str]:
        platforms: dict[str, str] = {entry.family: entry.platform for entry in languages.TABLE if entry.platform}
        rows = self._db.execute("SELECT path, family FROM files WHERE family != ''")
        return {path: platforms.get(family, family) for path, family in rows}

    def files_with_phrases(self, phrases: list[str], run: str) -> set[int]:
        """The keys of those with a symbol that has them and that run of letters, or with a line too long to tell."""
        match = " AND ".join(f'body: "{phrase}"' for phrase in phrases)
        rows = (
            f"SELECT rowid >> {FILE_SHIFT} FROM {t} WHERE {t} MATCH ?1 AND instr(body, ?2) IS NOT 0"
            for t in WORD_TABLES
        )
        query = " UNION ".join([*rows, "SELECT key FROM files WHERE has_long_lines"])
        return {key for (key,) in self._db.execute(query, (match, run))}

    def stored_text(self, file: File) -> str | None:
        """Masked. Only some files have one."""
        row = self._db.execute("SELECT text FROM texts WHERE file = ?", (file.key,)).fetchone()
        return str(row[0]) if row else None

    def symbol_total(self) -> int:
        query = "SELECT count(*) FROM symbols JOIN files ON files.key = file WHERE kind != 'file'"
        return int(self._db.execute(query).fetchone()[0])

    def paths_ending_in(self, ending: str) -> list[str]:
        query = (
            "SELECT path FROM files WHERE (language != '' OR format != '') AND substr('/' || path, ?) = ? ORDER BY path"
        )
        return [path for (path,) in self._db.execute(query, (-len(ending) - 1, "/" + ending))]

    def files_sharing_names(self) -> list[str]:
        """Those whose names others see without an import."""
        return [path for (path,) in self._db.execute("SELECT path FROM files WHERE key IN (SELECT file FROM groups)")]

    def linked_since(self, revision: int) -> list[str]:
        """The files that were read or linked again after that revision."""
        return [path for (path,) in self._db.execute("SELECT path FROM files WHERE linked > ?", (revision,))]

    def lines(self, path: str) -> list[str] | None:
        """A file's lines as they were indexed, with its secrets masked, or None if it has changed since."""
        if path not in self._lines:
            self._lines[path] = self.read_lines(path)
        return self._lines[path]

    def read_lines(self, path: str) -> list[str] | None:
        """The same, without keeping them."""
        lines = self.read_true_lines(path)
        if lines is not None:
            for number, text in self.masked_lines(path).items():
                lines[number - 1] = text
        return lines

    def masked_lines(self, path: str) -> dict[int, str]:
        """The lines that hold a secret, by number. A file that is skipped or has no words is masked when asked for."""
        file = self.file_at(path)
        if file and (file.skipped or not (file.language or file.symbol_count)):
            if path not in self._masked:
                lines = self.read_true_lines(path) or []
                pairs = enumerate(zip(lines, masked(path, lines), strict=True), 1)
                self._masked[path] = {number: shown for number, (line, shown) in pairs if shown != line}
            return self._masked[path]
        return dict(self._db.execute("SELECT line, text FROM masked_lines WHERE file = ?", (file and file.key,)))

    def true_lines(self, path: str) -> list[str] | None:
        """With the secrets. It is for code that was asked for by name, and for work whose result shows no text."""
        return self.read_true_lines(path) if self.masked_lines(path) else self.lines(path)

    def read_true_lines(self, path: str) -> list[str] | None:
        row = self._db.execute("SELECT digest FROM files WHERE path = ?", (path,)).fetchone()
        source = read_source(self.root, path) if row else None
        return source.text.split("\n") if source and source.digest == row[0] else None

    def all_symbols(self) -> list[Symbol]:
        return self._symbols("")

    def symbols_in(self, path: str) -> list[Symbol]:
        """The file itself comes first."""
        file = self._file_key(path)
        return self._symbols("WHERE symbols.key BETWEEN ? AND ?", *key_range(file)) if file else []

    def symbols_and_digests(self, path: str) -> list[tuple[Symbol, int]]:
        """A digest covers a symbol's own lines, without those of its members."""
        symbols = self.symbols_in(path)
        query = "SELECT digest FROM symbols WHERE key BETWEEN ? AND ? ORDER BY key"
        digests = self._db.execute(query, key_range(self._file_key(path) or 0))
        return [(symbol, digest) for symbol, (digest,) in zip(symbols, digests, strict=True)]

    def members_of(self, owner: Symbol) -> list[Symbol]:
        """Also those in the other files of its folder, unless such a file has a type of that name itself."""
        folder, name = owner.path[: owner.path.rfind("/") + 1], owner.qualified_name
        found = self._symbols(
            f"""WHERE path >= ?1 AND path < ?1 || char(1114111) AND instr(substr(path, length(?1) + 1), '/') = 0
            AND symbols.key BETWEEN files.key << {FILE_SHIFT} AND ((files.key + 1) << {FILE_SHIFT}) - 1
            AND (qualified_name = ?2 OR qualified_name BETWEEN ?2 || '.' AND ?2 || '/')""",
            folder,
            name,
        )
        rivals = {symbol.path for symbol in found if symbol.qualified_name == name} - {owner.path}
        return [symbol for symbol in found if symbol.qualified_name != name and symbol.path not in rivals]

    def variable_at(self, path: str, line: int) -> SymbolId | None:
        return self._declared_at(path, line, SymbolKind.VARIABLE)

    def field_at(self, path: str, line: int) -> SymbolId | None:
        return self._declared_at(path, line, SymbolKind.FIELD)

    def _declared_at(self, path: str, line: int, kind: SymbolKind) -> SymbolId | None:
        where = "WHERE symbols.key BETWEEN ? AND ? AND kind = ? AND ? BETWEEN line AND end_line"
        found = self._symbols(where, *key_range(self._file_key(path) or 0), kind, line)
        return found[0].id if found else None

    def symbols_with_id(self, symbol: SymbolId) -> list[Symbol]:
        path, name = split_id(symbol)
        file = self._file_key(path)
        return (
            self._symbols("WHERE symbols.key BETWEEN ? AND ? AND qualified_name = ?", *key_range(file), name)
            if file
            else []
        )

    def key_of(self, symbol: SymbolId) -> int | None:
        path, name = split_id(symbol)
        query = "SELECT min(key) FROM symbols WHERE key BETWEEN ? AND ? AND qualified_name = ?"
        key: int | None = self._db.execute(query, (*key_range(self._file_key(path) or 0), name)).fetchone()[0]
        return key

    def symbols_named(self, name: str) -> list[Symbol]:
        """Whatever the case of their letters."""
        return self._symbols("WHERE name = ? COLLATE NOCASE", name)

    def symbols_by_key(self, keys: Iterable[int]) -> dict[int, Symbol]:
        rows = self._db.execute(f"{SYMBOLS} WHERE symbols.key IN ({listed(keys)})")
        return {row[-1]: _symbol(row) for row in rows}

    def names(self) -> list[str]:
        """Of code, and of files."""
        query = """
            SELECT DISTINCT name FROM symbols JOIN files ON files.key = file
            WHERE NOT local AND (language != '' OR kind = 'file') ORDER BY name"""
        return [name for (name,) in self._db.execute(query)]

    def all_edges(self) -> list[Edge]:
        return [edge for edge in self._edges("WHERE kind != ?", EdgeKind.BINDS) if self.shows(edge.target)]

    def edges_to(self, target: SymbolId) -> list[Edge]:
        return self._edges(f"WHERE edges.target = {ID_KEY}", target)

    def edges_in(self, path: str, first_line: int, last_line: int) -> list[Edge]:
        return self._edges("WHERE path = ? AND line BETWEEN ? AND ?", path, first_line, last_line)

    def above(self, symbol: SymbolId) -> list[SymbolId]:
        """What a type extends or implements, or what a member overrides."""
        return sorted({edge.target for edge in self._edges(f"WHERE {HIERARCHY} AND edges.source = {ID_KEY}", symbol)})

    def below(self, symbol: SymbolId) -> list[SymbolId]:
        return sorted({edge.source for edge in self._edges(f"WHERE {HIERARCHY} AND edges.target = {ID_KEY}", symbol)})

    def all_unresolved(self) -> list[Unresolved]:
        """The calls, and the members that are passed on and so may get called."""
        return self._unresolved("WHERE receiver.id NOT IN (?, ?)", READ, WRITTEN)

    def unresolved_named(self, name: str) -> list[Unresolved]:
        return self._unresolved("WHERE name = ?", name)

    def unresolved_in(self, path: str, first_line: int, last_line: int) -> list[Unresolved]:
        return self._unresolved("WHERE path = ? AND line BETWEEN ? AND ?", path, first_line, last_line)

    def routes(self, name: str = "") -> list[Route]:
        """All, or those of one name."""
        query = """
            SELECT pattern, method, handler, framework, path, line, inline_end, is_page, callers, names
            FROM routes JOIN files ON files.key = file WHERE instr(names, ?) ORDER BY routes.rowid"""
        return [
            Route(*row[:-2])._replace(
                callers=tuple(Caller(*c) for c in json.loads(row[-2]) if not self.is_hidden(c[1])),
                names=tuple(json.loads(row[-1])),
            )
            for row in self._db.execute(query, (json.dumps(name) if name else "[",))
            if self.shows(row[2])
        ]

    def is_handler(self, symbol: SymbolId) -> bool:
        return symbol in self._handlers

    @cached_property
    def _handlers(self) -> set[SymbolId]:
        return {handler for (handler,) in self._db.execute("SELECT handler FROM routes WHERE NOT inline_end")}

    def knows_requests(self) -> bool:
        """Whether any file has a part in routes: it declares, mounts or requests one."""
        return self._db.execute("SELECT 1 FROM route_parts").fetchone() is not None

    def has_tests(self) -> bool:
        """Also in the files that are left out."""
        return self._db.execute("SELECT 1 FROM main.files WHERE is_test AND language != ''").fetchone() is not None

    def edge_counts(self) -> dict[str, int]:
        return dict(
            self._db.execute(
                "SELECT kind, count(*) FROM edges WHERE kind != ? GROUP BY kind ORDER BY kind", (EdgeKind.BINDS,)
            )
        )

    def unresolved_count(self) -> int:
        return int(self._db.execute(f"SELECT count(*) FROM unresolved WHERE receiver = {ID_KEY}", ("",)).fetchone()[0])

    def broken_manifests(self) -> list[str]:
        """As `path:line`. Those among tests are often broken on purpose."""
        query = "SELECT path || ':' || error_line FROM files WHERE error_line AND language = '' AND NOT is_test"
        return sorted(place for (place,) in self._db.execute(query))

    def settled_count(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM settled").fetchone()[0])

    def production_imports(self) -> list[tuple[str, str]]:
        query = """
            SELECT DISTINCT path, id FROM files JOIN edges ON edges.file = files.key JOIN ids ON ids.key = target
            WHERE NOT is_test AND kind = 'imports' ORDER BY 1, 2"""
        return self._db.execute(query).fetchall()

    def changes_since(self, revision: int) -> list[Change]:
        query = """
            SELECT symbol, path, how, former_users, served_users FROM changes
            WHERE revision > ? ORDER BY revision, symbol"""
        return [
            Change(symbol, path, ChangeKind(how), tuple(json.loads(users)), tuple(json.loads(served)))
            for symbol, path, how, users, served in self._db.execute(query, (revision,))
            if not self.is_hidden(path)
        ]

    def former_rows(self, revision: int) -> list[tuple[str, ...]]:
        """For `store.former`."""
        query = "SELECT path, language, format, role, text, symbols FROM former_files WHERE revision > ? ORDER BY rowid"
        return self._db.execute(query, (revision,)).fetchall()

    def former_routes(self, revision: int) -> list[Route]:
        """Those that have ceased after that revision, one for each pattern, without their handlers and lines."""
        query = "SELECT pattern, min(method), path FROM former_routes WHERE revision > ? GROUP BY pattern"
        return [
            Route(pattern, method, NO_SYMBOL, "", path, 0, 0, False)
            for pattern, method, path in self._db.execute(query, (revision,))
            if not self.is_hidden(path)
        ]

    def _file_key(self, path: str) -> int | None:
        row = self._db.execute("SELECT key FROM files WHERE path = ?", (path,)).fetchone()
        return int(row[0]) if row else None

    def _rows(self, select: str, where: str, order: str, parameters: tuple[object, ...]) -> list[Any]:
        return self._db.execute(f"{select} {where} ORDER BY {order}", parameters).fetchall()

    def _symbols(self, where: str, *parameters: object) -> list[Symbol]:
        return [_symbol(row) for row in self._rows(SYMBOLS, where, "path, symbols.key", parameters)]

    def _edges(self, where: str, *parameters: object) -> list[Edge]:
        return [_edge(row) for row in self._rows(EDGES, where, "4, 5, 6, 1, 2, 3, 7, 8, 9", parameters)]

    def _unresolved(self, where: str, *parameters: object) -> list[Unresolved]:
        return [Unresolved(*row) for row in self._rows(UNRESOLVED, where, "4, 5, 6, 2, 7", parameters)]

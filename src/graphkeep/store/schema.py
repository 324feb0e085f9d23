"""The tables of `graph.db`."""

from collections.abc import Iterable

from graphkeep.core.kinds import HIERARCHY_EDGES, USE_EDGES
from graphkeep.core.model import LINK, REQUEST

# A symbol's key is its file's key shifted by this, plus its place in the file. A search hit then names its file
# without a join, and a file's rows are one range.
FILE_SHIFT = 20

# With `IN`, SQLite would make a table of the three for each row that it indexes.
HIERARCHY = "({})".format(" OR ".join(f"kind = '{kind}'" for kind in HIERARCHY_EDGES))
USES = f"kind IN {tuple(map(str, USE_EDGES))}"
REQUESTS = f"(column < 0 AND carrier IN {(REQUEST, LINK)})"
# The words of the files that are `is_code`, and those of the others.
WORD_TABLES = CODE_WORDS, TEXT_WORDS = "search", "text_search"

TABLES = (
    "CREATE TABLE meta (key TEXT PRIMARY KEY, value)",
    """CREATE TABLE files (
        key INTEGER PRIMARY KEY, path TEXT UNIQUE, digest TEXT, language TEXT, skipped TEXT,
        error_line INT, is_test INT, symbol_count INT, linked INT, format TEXT, role TEXT, family TEXT,
        has_long_lines INT, is_code INT)""",
    "CREATE TABLE facts (file INTEGER PRIMARY KEY, content BLOB)",
    # Only the debt rules read these two: what a file says of itself, and what it uses of others.
    "CREATE TABLE scans (file INTEGER PRIMARY KEY, content BLOB)",
    "CREATE TABLE usage (file INTEGER PRIMARY KEY, content BLOB)",
    "CREATE TABLE manifests (file INTEGER PRIMARY KEY, text TEXT)",
    # The lines that hold a secret, as they are shown. They are found while indexing, so no answer waits for that.
    "CREATE TABLE masked_lines (file INT, line INT, text TEXT, PRIMARY KEY (file, line)) WITHOUT ROWID",
    "CREATE TABLE groups (name TEXT, file INT, PRIMARY KEY (name, file)) WITHOUT ROWID",
    """CREATE TABLE symbols (
        key INTEGER PRIMARY KEY, file INT, qualified_name TEXT, name TEXT, kind TEXT, line INT, end_line INT,
        first_line INT, signature TEXT, doc TEXT, local INT, in_test INT, digest INT)""",
    *(f"CREATE VIRTUAL TABLE {t} USING fts5(name, owner, doc, body, tokenize='porter unicode61')" for t in WORD_TABLES),
    # Edges name their ends through this table, so they stay whole when the file at the far end is indexed again.
    "CREATE TABLE ids (key INTEGER PRIMARY KEY, id TEXT UNIQUE)",
    """CREATE TABLE edges (
        file INT, kind TEXT, source INT, target INT, line INT, column INT, confidence TEXT, receiver INT,
        carrier TEXT DEFAULT '')""",
    "CREATE TABLE unresolved (file INT, source INT, name TEXT, on_receiver INT, line INT, column INT, receiver INT)",
    # The linker's units are named through `ids` too.
    "CREATE TABLE answers (owner INT, asker INT, digests BLOB)",
    "CREATE TABLE route_parts (file INTEGER PRIMARY KEY, content BLOB)",
    """CREATE TABLE routes (
        pattern TEXT, method TEXT, handler TEXT, framework TEXT, file INT, line INT, inline_end INT, is_page INT,
        callers TEXT, names TEXT, possible_callers TEXT)""",
    "CREATE TABLE changes (revision INT, symbol TEXT, path TEXT, how TEXT, former_users TEXT, served_users TEXT)",
    # The masked text of the files in which an edit may remove a name that others spell, and with `changes`, the log
    # of what they and the routes were before.
    "CREATE TABLE texts (file INTEGER PRIMARY KEY, text TEXT)",
    """CREATE TABLE former_files (
        revision INT, path TEXT, language TEXT, format TEXT, role TEXT, text TEXT, symbols TEXT)""",
    "CREATE TABLE former_routes (revision INT, pattern TEXT, method TEXT, path TEXT)",
    # The rows that a language server's answers have taken out of `unresolved`.
    """CREATE TABLE settled (
        file INT, source INT, name TEXT, on_receiver INT, line INT, column INT, receiver INT,
        target TEXT, target_digest TEXT, namesakes INT, revision INT,
        PRIMARY KEY (file, line, column, source, name, on_receiver, receiver)) WITHOUT ROWID""",
)

# Of a row of `settled`: some file has changed since the server gave it.
OLD_ANSWER = "revision < (SELECT value FROM meta WHERE key = 'refreshed')"

# A first build makes these late, which is quicker than keeping them in order row by row.
INDEXES = (
    "CREATE INDEX symbols_by_name ON symbols (name COLLATE NOCASE)",
    "CREATE INDEX edges_by_file ON edges (file, line)",
    "CREATE INDEX edges_by_target ON edges (target)",
    f"CREATE INDEX hierarchy_by_source ON edges (source) WHERE {HIERARCHY}",
    f"CREATE INDEX requests ON edges (file) WHERE {REQUESTS}",
    "CREATE INDEX unresolved_by_file ON unresolved (file, line)",
    "CREATE INDEX unresolved_by_name ON unresolved (name)",
    "CREATE INDEX answers_by_owner ON answers (owner, asker)",
    "CREATE INDEX answers_by_asker ON answers (asker)",
    "CREATE INDEX groups_by_file ON groups (file)",
)


def listed(keys: Iterable[int]) -> str:
    return ",".join(map(str, keys))


def key_range(file: int) -> tuple[int, int]:
    return file << FILE_SHIFT, ((file + 1) << FILE_SHIFT) - 1

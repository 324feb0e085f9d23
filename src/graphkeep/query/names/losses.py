"""The definitions and reads of names that an edit has taken from a file, by its former text and its present one."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from graphkeep.core.name_words import is_common, is_compound
from graphkeep.core.text import word_set
from graphkeep.documents.purposes import is_migration
from graphkeep.query.names.hits import Hit, hits_in
from graphkeep.query.names.nesting import file_stem, key_path, table_of
from graphkeep.query.names.rules import NameKind, Usage, Verdict
from graphkeep.query.names.texts import Text
from graphkeep.query.names.usage import is_key, is_member, verdict_on

# More is a rewrite, of which only the start is looked at.
MAX_LINES, MAX_LINE_CHARS = 400, 500
MAX_INNER_KEYS = 3
WORD = re.compile(r"[^\W\d]\w*+")
DOTTED_WORD = re.compile(r"[^\W\d]\w*+(?>[.:/-]\w++)*+")
# What follows it in a migration undoes the migration.
DOWN = re.compile(r"(?im)^\W*(?:\w+[ :])?(?:down|rollback)\W*$|\bdown(?:grade)?\s*[(:=]|\bdef (?:self\.)?down\b")
UNDOING_FILE = re.compile(r"(?:^|[/._-])(?:down|undo|rollback)\.\w+$|(?:^|/)U\d[\d._]*__")
SQL_KEYWORDS = word_set(
    """SELECT FROM WHERE AND OR NOT NULL ON AS IN IS BY ORDER GROUP JOIN LEFT INNER INSERT INTO VALUES UPDATE SET DELETE
    CREATE ALTER DROP ADD RENAME CHANGE TO TABLE COLUMN INDEX IF EXISTS DEFAULT PRIMARY FOREIGN KEY REFERENCES UNIQUE
    CONSTRAINT CASE WHEN THEN ELSE END LIMIT OFFSET DISTINCT HAVING RETURNING"""
)
LOCALE = re.compile(r"en(?:[-_]\w\w)?")


class Loss(NamedTuple):
    name: str
    verdict: Verdict  # on the line that is gone, or on the one that drops the name
    path: str
    is_sql: bool = False
    is_replaced: bool = False  # the edit has added a name of the same kind


def losses(before: Text, after: Text | None) -> Iterator[Loss]:
    """Most are no loss to the repository, since another line does the same."""
    kept = {hit.name: verdict_on(hit) for hit in _hits_on_changed(after, before)} if after else {}
    for hit in _hits_on_changed(before, after):
        verdict = verdict_on(hit)
        is_joining = verdict.kind or (verdict.usage is Usage.READ and is_member(hit))
        # The tool that a document is for reads its keys too.
        if verdict == Verdict(Usage.READ, NameKind.KEY) and not (before.is_code or before.is_template):
            continue
        is_nested = verdict.usage is Usage.DEFINED and verdict.kind is not NameKind.VARIABLE
        if is_joining and verdict.usage is not Usage.MENTIONED and (is_nested or kept.get(hit.name) != verdict):
            if verdict.usage is Usage.READ and _is_no_last_read(hit, verdict, after):
                continue
            names = [name for name in _names(hit, verdict) if not is_common(name)]
            yield from (Loss(name, verdict, hit.path, hit.is_sql, verdict in kept.values()) for name in names)
        if before.is_code and is_compound(hit.name) and hit.name not in kept:
            if verdict == Verdict(Usage.DEFINED, NameKind.KEY) and not hit.literal:
                yield Loss(hit.name.upper(), Verdict(Usage.READ, NameKind.VARIABLE), hit.path)
            elif verdict.usage is Usage.SET and (is_key(hit) or hit.literal):
                yield Loss(hit.name, Verdict(Usage.SET), hit.path)
    if after and is_migration(after.path) and not UNDOING_FILE.search(after.path):
        yield from _dropped(before, after)


def _is_no_last_read(hit: Hit, verdict: Verdict, after: Text | None) -> bool:
    """Told without a search: its file still reads it, or it is one word in a query, which may be anything."""
    if verdict.kind in (NameKind.COLUMN, NameKind.NONE) and not is_compound(hit.name):
        return True
    return after is not None and any(verdict_on(other) == verdict for other in hits_in(after, [hit.name]))


def _dropped(before: Text, after: Text) -> Iterator[Loss]:
    """A migration removes a definition with a line that it adds."""
    hits = list(_hits_on_changed(after, before))
    undoing = DOWN.search(after.content, hits[0].start) if hits else None
    verdicts = [(hit, verdict_on(hit)) for hit in hits if not undoing or hit.start < undoing.start()]
    last = {
        name: verdict
        for hit, verdict in verdicts
        if verdict.drops or verdict.usage is Usage.DEFINED
        for name in _names(hit, verdict)
    }
    return (Loss(name, verdict, after.path) for name, verdict in last.items() if verdict.drops and not is_common(name))


def _names(hit: Hit, verdict: Verdict) -> list[str]:
    """The names by which other files know what the line has."""
    is_declaration = verdict.usage is Usage.DEFINED or verdict.drops
    if verdict.kind is NameKind.COLUMN and is_declaration and (table := table_of(hit)):
        return [f"{table}.{hit.name}"]
    if verdict.kind is NameKind.ROUTE and not is_declaration:
        return [hit.name.rpartition(":")[2]]
    steps = key_path(hit.text, hit.line) if is_declaration else []
    if verdict.kind not in (NameKind.KEY, NameKind.TRANSLATION) or not steps:
        return [hit.name]
    if hit.text.is_translation and LOCALE.fullmatch(steps[0]):
        steps = steps[1:] or steps
    in_file = [file_stem(hit.path), *steps] if hit.text.is_code or hit.text.is_translation else steps
    name, part = ".".join(steps), hit.symbol
    # A section with a common name is known by the keys in it.
    inner = (s.qualified_name for s in hit.text.symbols if part.line < s.line <= part.end_line)
    keys = [name + key.removeprefix(part.qualified_name) for key in inner] if hit.declared and is_common(name) else []
    return list(dict.fromkeys([".".join(in_file), name, *keys[:MAX_INNER_KEYS]]))


def _hits_on_changed(text: Text, other: Text | None) -> Iterator[Hit]:
    """Each word that may be a name, on the lines of which the other text has fewer."""
    surplus = Counter(map(str.strip, text.lines))
    surplus.subtract(map(str.strip, other.lines if other else ()))
    offset, left = 0, MAX_LINES
    for number, line in enumerate(text.lines, 1):
        if surplus[line.strip()] > 0 and left:
            left -= 1
            yield from _hits_on_line(text, number, offset, offset + min(len(line), MAX_LINE_CHARS))
        offset += len(line) + 1


def _hits_on_line(text: Text, line: int, start: int, end: int) -> Iterator[Hit]:
    for token in DOTTED_WORD.finditer(text.content, start, end):
        whole = Hit(text, token[0], token.start(), line)
        if whole.is_sql or (text.is_code and not whole.region and not whole.literal) or not whole.is_whole:
            words = (Hit(text, word[0], word.start(), line) for word in WORD.finditer(text.content, *token.span()))
            yield from (hit for hit in words if not (hit.is_sql and hit.name.upper() in SQL_KEYWORDS))
            continue
        yield whole
        # As in `${RETRIES:-3}`, `${mail.retries:3}`, `${{ secrets.TOKEN }}` and `{{ order.total }}`.
        first, last = token[0].partition(":")[0], re.split(r"\W", token[0])[-1]
        if not whole.literal and first != token[0]:
            yield Hit(text, first, token.start(), line)
        if not whole.literal and whole.is_in_tag and last != token[0]:
            yield Hit(text, last, token.end() - len(last), line)

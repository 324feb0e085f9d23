"""A name of several steps where no line spells it whole: a nested key, or a table's column."""

import posixpath
import re

from graphkeep.core.kinds import CALLABLE_KINDS, PART_KINDS, SymbolKind
from graphkeep.core.name_words import folded, is_common, singular, steps_of
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.rules import NameKind, Usage
from graphkeep.query.names.search import Found, files_with_words, is_locale, search, search_the_rest
from graphkeep.query.names.texts import Text
from graphkeep.query.names.usage import verdict_on
from graphkeep.store.graph import Graph

KEY_LINE = re.compile(r"""[ \t]*+(?:- )?["']?([\w.-]++)["']?[ \t]*+(?:=>|[:=])""")
SQL_TABLE = re.compile(r"""(?i)\b(?:create|alter)\s+table\s+(?:if\s+(?:not\s+)?exists\s+|only\s+)?(?:\w+\.)?\W?(\w+)""")
TABLE_ARGUMENT = re.compile(
    r"""(?i)(?:(?<!\$)table(?:_?name_*)?|schema::\w+|model_name|(?:add|remove|rename|drop|alter)_column)"""
    r"""[ (=:]++(?:name\W++)?["']?(?<=["':])(\w+)"""
)
TABLE_IN_MACRO = re.compile(r"\s*+(\w++) \([\w, ]*+\) \{")
RECEIVER = re.compile(r"(?<!\w)(\w++)(?:\??\.|->|::)\Z")
# How far above a step the one before it may stand: a section that is fetched first, or the start of a table.
LINES_TO_SECTION, LINES_TO_TABLE = 12, 60
MAX_LINES_TO_ROOT = 5000


def key_path(text: Text, line: int) -> list[str]:
    """The steps to the key that a line starts, or none. Without parts, the indentation tells."""
    part = text.symbol_at(line)
    if part.kind in PART_KINDS and part.line == line:
        return steps_of(part.qualified_name)
    if not KEY_LINE.match(text.lines[line - 1]):
        return []
    steps: list[str] = []
    depth = len(text.lines[line - 1])
    for above in reversed(text.lines[max(line - MAX_LINES_TO_ROOT, 0) : line]):
        if above.strip() and (indent := len(above) - len(above.lstrip())) < depth and (key := KEY_LINE.match(above)):
            steps[:0], depth = steps_of(key[1]), indent
    return steps


def file_stem(path: str) -> str:
    """A file of settings or translations may be the first step of its keys."""
    return posixpath.basename(path).partition(".")[0]


def nested_hits(graph: Graph, name: str, *, in_other_locales: bool = False) -> Found:
    """The occurrences of the last step that the earlier ones lead to."""
    *outer, last = steps = steps_of(name)
    if not outer:
        return Found([])
    near = files_with_words(graph, outer[-1]) | set(graph.structure.keys_by_stem.get(outer[-1], ()))
    if in_other_locales:
        found = search_the_rest(graph, [last], is_locale)
    else:
        found = search(graph, [last], first=near, only_first=is_common(last))
    return found._replace(hits=_led_to([hit for hit in found.hits if not (hit.is_comment or hit.text.is_prose)], steps))


def _led_to(hits: list[Hit], steps: list[str]) -> list[Hit]:
    *outer, last = steps
    verdicts = {hit: verdict_on(hit) for hit in hits}
    columns = [hit for hit in hits if verdicts[hit].kind is NameKind.COLUMN and len(outer) == 1]
    if any(_is_of_table(hit, outer[0]) for hit in columns):
        defined = [hit for hit in columns if verdicts[hit].usage is Usage.DEFINED]
        is_only = not is_common(last) and all(_is_of_table(hit, outer[0]) for hit in defined)
        used = [hit for hit in hits if verdicts[hit].kind in (NameKind.COLUMN, NameKind.NONE) and _may_be_column(hit)]
        return [hit for hit in used if (is_only and not hit.is_sql) or _is_of_table(hit, outer[0])]
    keys = [hit for hit in hits if verdicts[hit].usage in (Usage.DEFINED, Usage.SET) and _is_key_at(hit, steps)]
    return keys + [hit for hit in hits if verdicts[hit].usage is Usage.READ and _follows(hit, outer[-1])]


def _may_be_column(hit: Hit) -> bool:
    """A function or a local variable only shares its name."""
    if hit.declared and hit.declared.kind in CALLABLE_KINDS:
        return False
    return not hit.text.is_code or bool(hit.region or hit.literal) or verdict_on(hit).usage is not Usage.MENTIONED


def _is_key_at(hit: Hit, steps: list[str]) -> bool:
    own = key_path(hit.text, hit.line)
    path = [*hit.path.split("/")[-2:-1], file_stem(hit.path), *own]
    return bool(own) and list(map(folded, path[-len(steps) :])) == list(map(folded, steps))


def _follows(hit: Hit, step: str) -> bool:
    """As in `config["mail"]["retries"]`, `mail_section.get("retries")`, or where the section was fetched above."""
    if not hit.literal or any(hit.token):
        return False
    if singular(step) in folded(hit.callee):
        return True
    first = max(hit.symbol.first_line, hit.line - LINES_TO_SECTION)
    above = "\n".join(hit.text.lines[first - 1 : hit.line])
    return re.search(rf"""["':]{re.escape(step)}["'\]]""", above) is not None


def table_of(hit: Hit) -> str:
    """The table in whose declaration or migration a column stands, if that can be told."""
    if hit.symbol.kind in PART_KINDS and "." in hit.symbol.qualified_name:
        return hit.symbol.qualified_name.split(".")[-2]
    if hit.is_sql:
        return "".join(SQL_TABLE.findall(_statement(hit))[:1])
    above = hit.text.lines[max(hit.line - LINES_TO_TABLE, 0) : hit.line - 1]
    # A migration's call may give the table after the column.
    for line in [hit.head, hit.trail.partition(")")[0] if hit.opener == "(" else "", *reversed(above)]:
        if named := TABLE_ARGUMENT.search(line) or (hit.tail.startswith(" -> ") and TABLE_IN_MACRO.match(line)):
            return named[1]
    return ""


def _statement(hit: Hit) -> str:
    assert hit.region
    content, start, end = hit.text.content, hit.region.start, hit.region.end
    stop = content.find(";", hit.end, end)
    return content[max(content.rfind(";", start, hit.start), start) : stop if stop > 0 else end]


def _is_of_table(hit: Hit, table: str) -> bool:
    """Whether its statement, its receiver or its model has the table's name."""
    receiver = "".join(RECEIVER.findall(hit.head))
    if hit.is_sql and hit.symbol.kind is not SymbolKind.COLUMN:
        statement = _statement(hit)
        aliased = re.search(rf"(?i)\b(?:from|join|update)\s+(\w+)\s+(?:as\s+)?{receiver}\b", statement)
        tables = [aliased[1] if aliased else receiver] if receiver else re.findall(r"\w+", statement)
        return singular(table) in map(singular, tables)
    if receiver and receiver not in ("self", "this"):
        return singular(receiver).endswith(singular(table))
    if verdict_on(hit).kind is NameKind.COLUMN and (named := table_of(hit)):
        return singular(named) == singular(table)
    owners = [*hit.symbol.qualified_name.split("."), file_stem(hit.path), *re.findall(r"\w+", hit.head)]
    return any(singular(owner.removesuffix("Model")) == singular(table) for owner in owners)

"""Whether a line defines, reads, sets or only mentions a name, and as what kind of name."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.name_words import is_constant
from graphkeep.masking.suffixes import ANNOTATIONS
from graphkeep.query.names.hits import Hit
from graphkeep.query.names.rules import CALLS, SQL_CLAUSES, NameKind, Usage, Verdict, first_fit

DEFINED, READ, SET, MENTIONED = Usage
NONE, VARIABLE, KEY, TABLE, COLUMN, TRANSLATION, ROUTE, TEMPLATE = NameKind
MENTION = Verdict(MENTIONED)

SQL_KEYWORD = re.compile(
    r"(?i)\b(?:create\s+table|insert\s+into|alter|index|set|select|where|values|returning|on conflict)\b|;"
)
SQL_REACH = 6000

# As in `db:"first_name"` and `gorm:"column:first_name"`.
STRUCT_TAG = re.compile(r'[` ](\w+):"(?:[^"]*column:)?\Z')
TAG_KINDS = {"env": VARIABLE, "envconfig": VARIABLE, "db": COLUMN, "gorm": COLUMN, "bun": COLUMN, "yaml": KEY}
ASSIGNS = re.compile(r"\]?[ \t]*(?:[-+*/|?]{0,2}=)(?![=>~])")
ENDS_KEY = re.compile(r"""[ \t]*(?:=>|\??:(?![:=]))""")
MEMBER = re.compile(r"(?:(?<!\.)\.|->|::)\Z")
ENV_MEMBER, ENV_PATTERN = re.compile(r"(?i)\benv\??\.\Z"), re.compile(r"[^{}()]*\}\s*=\s*[\w.]*\benv\b")
EXPANSION = re.compile(r"(?:\$[{(]?|\$env:|%(?:env\()?|\$\{\{\s*\w+\.|[#@]\{)\Z")
# In an annotation or an argument. Where strings have holes, its `$` is escaped.
PLACEHOLDER = re.compile(r"""(?:@\w+\(.*|\\)\$\{\Z""")
SETS_VARIABLE = re.compile(r"""(?:^\s*(?:ENV|-\s+(?:name|key):|-)|\s-e|--env|\bexport|\bunset|\bsetx?)\s+["']?\Z""")
STARTS_KEY = re.compile(r"""(?:^|[{,])\s*(?:-\s+)?["']?\Z""")
OPENS_PARAMETERS = re.compile(r"\b(?:fn|fun|func|function|def|constructor)\b[\w .*&?<>,:']*+\Z")
# As in `title -> Text,` under `posts (id) {`, in a macro that declares a table.
COLUMN_ARROW, OPENS_TABLE_MACRO = re.compile(r" -> [A-Z][\w<>]*,"), re.compile(r"\btable! ?\{\s*\Z")
SETS_COLUMN, OPENS_PARTIAL = re.compile(r"\.set\(\w+\.\Z"), re.compile(r"\{\{~?#?>\s*\Z")
# Other things have names too.
ROUTING = re.compile(r"""(?i)rout|url|["']/""")
PIPE_TO_TRANSLATION = re.compile(r"\s*\|\s*(?:t|trans\w*)\b")
KEYED_FORMATS = frozenset(
    {Format.TEXT, Format.YAML, Format.JSON, Format.TOML, Format.INI, Format.PROPERTIES, Format.ENV}
)
SETTINGS_FILE = re.compile(r"(?i)(?:^|[/.])(?:config|settings)(?:/(?:\w+/)?[\w-]+)?\.\w+$")
PART_KINDS = {SymbolKind.KEY: KEY, SymbolKind.TABLE: TABLE, SymbolKind.COLUMN: COLUMN}


def verdict_on(hit: Hit) -> Verdict:
    if hit.text.is_prose or hit.is_comment:
        return MENTION
    if hit.is_sql:
        return _in_sql(hit)
    return _in_code(hit) if hit.text.is_code else _in_document(hit)


def is_key(hit: Hit) -> bool:
    """In code, whether it is a mapping's key or an argument's keyword."""
    if hit.region and not hit.literal:
        return False
    before = hit.lead.rstrip()
    is_argument = not hit.literal and before.endswith(("(", ",")) and hit.opener == "("
    if is_argument and OPENS_PARAMETERS.search(hit.lead[: hit.bracket][-100:]):
        return False
    if ENDS_KEY.match(hit.trail):
        if hit.literal:
            return not before.endswith(("?", "case", "=", " in"))
        is_annotated = hit.text.suffix in ANNOTATIONS and hit.opener != "{"
        return before.endswith(("{", "(", ",")) and hit.trail.lstrip().startswith((":", "?")) and not is_annotated
    return is_argument and ASSIGNS.match(hit.trail) is not None


def is_member(hit: Hit) -> bool:
    return MEMBER.search(hit.head) is not None and not hit.literal


def _in_code(hit: Hit) -> Verdict:
    if hit.region and (tag := STRUCT_TAG.search(hit.head)) and hit.text.content[hit.region.start] == "`":
        return Verdict(DEFINED, TAG_KINDS.get(tag[1], NONE))
    if not hit.region and (ENV_MEMBER.search(hit.head) or (ENV_PATTERN.match(hit.trail) and hit.opener == "{")):
        return Verdict(SET if is_member(hit) and ASSIGNS.match(hit.tail) else READ, VARIABLE)
    if is_key(hit):
        return _as_key_in_code(hit)
    if hit.literal:
        return _as_literal(hit)
    if hit.region and not (hit.is_in_tag and is_member(hit)):
        return _in_string(hit)
    if hit.declared:
        return Verdict(DEFINED)
    if is_member(hit):
        return Verdict(
            SET if ASSIGNS.match(hit.tail) or (SETS_COLUMN.search(hit.head) and hit.name.isupper()) else READ
        )
    if not hit.head.strip() and (verdict := _in_macro(hit)):
        return verdict
    is_lookup = hit.tail.startswith(("__", "::")) or hit.head.endswith("__")
    return Verdict(READ) if is_lookup or hit.tail.startswith("(") else MENTION


def _in_macro(hit: Hit) -> Verdict | None:
    """For a name that starts its line, where a macro declares tables or settings."""
    if COLUMN_ARROW.match(hit.tail):
        return Verdict(DEFINED, COLUMN)
    if OPENS_TABLE_MACRO.search(hit.lead[-40:]):
        return Verdict(DEFINED, TABLE)
    is_entry = hit.symbol.kind is SymbolKind.FILE and ENDS_KEY.match(hit.tail) and SETTINGS_FILE.search(hit.path)
    return Verdict(DEFINED, KEY) if is_entry else None


def _as_key_in_code(hit: Hit) -> Verdict:
    """Outside any function and call, a mapping is a table of settings."""
    if hit.text.is_translation:
        return Verdict(DEFINED, TRANSLATION)
    if hit.declared:
        return Verdict(DEFINED)
    if re.search(r"(?i)(?:filter|where|exclude|find\w*|get|order)\Z", hit.callee):
        return Verdict(READ, COLUMN)
    if hit.symbol.kind is SymbolKind.FILE and hit.opener != "(" and SETTINGS_FILE.search(hit.path):
        return Verdict(DEFINED, VARIABLE if is_constant(hit.name) else KEY)
    if hit.literal and is_constant(hit.name):
        has_options = re.match(r"\s*(?::|=>)\s*[{\[]", hit.trail)
        return Verdict(DEFINED if has_options else SET, VARIABLE)
    return Verdict(SET)


def _as_literal(hit: Hit) -> Verdict:
    if PIPE_TO_TRANSLATION.match(hit.trail):
        return Verdict(READ, TRANSLATION)
    verdict = first_fit(CALLS, hit.call) or MENTION
    if verdict == Verdict(DEFINED, ROUTE) and not ROUTING.search(f"{hit.path} {hit.lead[-300:]}"):
        return MENTION
    if verdict.usage is not READ:
        return verdict
    is_variable = verdict.kind in (NONE, KEY) and is_constant(hit.name) and not hit.callee.endswith("attr")
    kind = VARIABLE if is_variable else verdict.kind
    return Verdict(SET if hit.trail.startswith("]") and ASSIGNS.match(hit.trail) else READ, kind)


def _in_string(hit: Hit) -> Verdict:
    """As in `"${mail.retries}"` and `"RETRIES=3"`. A plain word there is a local variable."""
    is_nested = "." in hit.name + hit.token[1] and PLACEHOLDER.search(hit.head) is not None
    if is_nested or (EXPANSION.search(hit.head) and is_constant(hit.name)):
        return Verdict(READ, VARIABLE if is_constant(hit.name) else KEY)
    if hit.tail.startswith("=") and hit.head.endswith(('"', "'")) and ("." in hit.name or is_constant(hit.name)):
        return Verdict(SET, VARIABLE if is_constant(hit.name) else KEY)
    return MENTION


def _in_document(hit: Hit) -> Verdict:
    constant = is_constant(hit.name)
    if OPENS_PARTIAL.search(hit.head):
        return Verdict(READ, TEMPLATE)
    if EXPANSION.search(hit.head) and not (hit.text.is_template and hit.head.endswith("${")):
        return Verdict(READ, VARIABLE if constant else TRANSLATION if hit.head.endswith("#{") else KEY)
    is_assigned = ASSIGNS.match(hit.tail) is not None or hit.tail.lstrip().startswith(":=")
    starts_entry = STARTS_KEY.search(hit.head) and (is_assigned or ENDS_KEY.match(hit.trail))
    if constant and not hit.text.is_translation:
        if hit.is_in_env_example or hit.head.strip() == "ARG":
            return Verdict(DEFINED, VARIABLE)
        if is_assigned or starts_entry or SETS_VARIABLE.search(hit.head):
            return Verdict(SET, VARIABLE)
    if hit.text.is_translation and (hit.declared or starts_entry or re.search(r'(?:msgid |name=|id=)"\Z', hit.head)):
        return Verdict(DEFINED, TRANSLATION)
    if hit.declared and not hit.text.is_template:
        return Verdict(DEFINED, PART_KINDS.get(hit.declared.kind, NONE))
    if starts_entry and hit.text.file.format in KEYED_FORMATS:
        return Verdict(DEFINED, KEY)
    if hit.literal and (verdict := _as_literal(hit)) != MENTION:
        # An attribute such as `tableName` defines a table only on the element that makes it.
        return verdict if verdict.usage is not DEFINED or "(" in hit.call else MENTION
    return Verdict(READ) if hit.is_in_tag and not hit.literal else MENTION


def _in_sql(hit: Hit) -> Verdict:
    assert hit.region
    before = hit.text.content[max(hit.region.start, hit.start - SQL_REACH) : hit.start]
    if verdict := first_fit(SQL_CLAUSES, before[-100:]):
        if verdict == Verdict(MENTIONED, TABLE) and re.match(r"(?i)\W?\s+rename\s+to\b", hit.trail):
            return verdict._replace(drops=True)
        return verdict
    if hit.tail.startswith("."):
        return Verdict(READ, TABLE)
    clause = "".join(SQL_KEYWORD.findall(before)[-1:]).lower()[:3]
    starts_item = before.rstrip(' \t\n"`[').endswith(("(", ","))
    if clause == "cre" and starts_item and re.match(r"""["`\]]?\s+\w""", hit.tail):
        return Verdict(DEFINED, COLUMN)
    # A subquery may stand between the `SET` and a later assignment.
    is_assigned = (clause == "set" or before.rstrip().endswith(",")) and re.match(r"""["`\]]?\s*=""", hit.tail)
    if clause == "ins" or is_assigned:
        return Verdict(SET, COLUMN)
    return Verdict(MENTIONED if clause in ("cre", "alt", "ind", "val") else READ, COLUMN)

"""The table of how calls and SQL use a name.

It goes by the words that libraries have in common, such as `env` and `column`, so it names no language.
"""

import re
from enum import StrEnum
from typing import NamedTuple


class Usage(StrEnum):
    DEFINED = "defined"
    READ = "read"
    SET = "set"
    MENTIONED = "mentioned"


class NameKind(StrEnum):
    NONE = ""
    VARIABLE = "environment variable"
    KEY = "key"
    TABLE = "table"
    COLUMN = "column"
    TRANSLATION = "translation key"
    ROUTE = "route"
    TEMPLATE = "template"


class Verdict(NamedTuple):
    usage: Usage
    kind: NameKind = NameKind.NONE
    drops: bool = False  # a migration ends the name here


Rules = dict[Verdict, tuple[str, ...]]

ENV = r"env(?!elop)\w*"
SETTINGS = r"(?:conf(?:ig\w*)?|cfg|settings?|propert(?:y|ies)|viper|section|connectionstring)"
ACCESS = r"(?:\(\))?(?:[.:>!-]+\w+)?!?[(\[]"
COLUMN_TYPES = "string|text|char|int|integer|increments|boolean|date|time|timestamp|decimal|float|binary|jsonb?|uuid|id"

# They are searched in `Hit.call`, whatever its case, and the first that fits decides.
CALLS: Rules = {
    Verdict(Usage.MENTIONED, NameKind.COLUMN, drops=True): (
        r"(?:drop|remove)_?column\w*\(,*(?:name=)?_$|remove_column\(,_|removefield\(,*name=_",
        r"rename_?column\(,?(?:name=)?_,$|rename(?:field|column)\(,*(?:old_)?name=_",
    ),
    Verdict(Usage.MENTIONED, NameKind.TABLE, drops=True): (
        r"(?:drop_?table|dropifexists|schema::drop)\((?:name=)?_|rename_table\(_",
    ),
    Verdict(Usage.DEFINED, NameKind.COLUMN): (
        r"rename_?column\(,+_|add_column\(,_|add(?:column|field)\(,*name=_|new_?(?:column_)?name=_",
        r"(?:^|[.@])(?:mapped_|join)?column\((?:,*name=)?_|db_column=_|hascolumnname\(_",
        rf"^(?:t\.|\$table->)\w*(?:{COLUMN_TYPES})\(_",
    ),
    Verdict(Usage.DEFINED, NameKind.TABLE): (
        r"(?:create_?table|schema::create|totable|(?:^|@|sa\.|pg|sqlite|mysql|join)table)\((?:,*name=)?_",
        r"(?:__tablename__|db_table|\$table)=_|(?:^|createtable\(|self\.)table_?name=_",
    ),
    Verdict(Usage.READ, NameKind.TABLE): (r"(?:(?:db\W+|>)(?:table|from)|(?:left|right|inner|>)join)\(_",),
    Verdict(Usage.SET, NameKind.VARIABLE): (
        rf"(?:set|put|stub|del|delete|remove|with)_?{ENV}\(_|{ENV}\W+(?:set|put|pop|del|remove)\w*\(_",
    ),
    Verdict(Usage.READ, NameKind.VARIABLE): (rf"{ENV}{ACCESS}_",),
    Verdict(Usage.DEFINED, NameKind.KEY): (rf"{SETTINGS}\W+setdefault\(_",),
    Verdict(Usage.SET, NameKind.KEY): (rf"{SETTINGS}\W+(?:set|put)\w*\(_|(?:set|put|use)_?{SETTINGS}\(_",),
    Verdict(Usage.READ, NameKind.KEY): (rf"{SETTINGS}{ACCESS}(?:\w+=)?_|(?:get|fetch)_?(?:env|config)\w*!?\(,_",),
    Verdict(Usage.READ, NameKind.TRANSLATION): (
        r"(?:^|[.$@>:])(?:t[ce]?|__?|trans(?:_\w+|late)?|\w*gettext\w*|lang|plural|instant)\(_",
        r"(?:lang|i18n\w*|localizer|printer)\W+\w*[(\[]?_|(?:getmessage|localized\w+)\(_",
        r"(?:translate|i18n\w*|keypath)=_",
    ),
    Verdict(Usage.DEFINED, NameKind.ROUTE): (
        r"(?:path|url|route|get|post|put|patch|delete|match)\(,+(?:name|endpoint)=_|\bas=_",
        r"(?:->|^\.)(?:with)?name\(_$",
    ),
    Verdict(Usage.READ, NameKind.ROUTE): (
        r"(?:reverse(?:_lazy)?|url_for|route(?:is)?|(?:^|\W)url|redirect)\(_|(?:url|view)_name=_",
    ),
    Verdict(Usage.READ, NameKind.TEMPLATE): (
        r"(?:render\w*|view|include\w*|extends|template\w*|partial)\(,*_|(?:template\w*|partial|layout)=_",
    ),
    Verdict(Usage.READ, NameKind.COLUMN): (
        r"(?:where\w*|order\w*|(?:add)?select|pluck|values(?:_list)?|group_?by|only|defer|sum)\(,*_",
    ),
    Verdict(Usage.SET): (r"(?:^|\W)(?:set|put|update)\w*\(_|setattr\(,_",),
    Verdict(Usage.READ): (
        r"(?:get|fetch|read|lookup|has|value|param|input|query)\w*\(_|[\w)]\[_$|(?:get|has)attr\(,_",
    ),
}

# These are searched in the text before the name.
TABLE_NAME, COLUMN_NAME = r"""\s+[\w."`\[]*\Z""", r"(?:\s+column)?(?:\s+if(?:\s+not)?\s+exists)?\s+\W?\Z"
SQL_CLAUSES: Rules = {
    Verdict(Usage.MENTIONED, NameKind.TABLE, drops=True): (rf"\bdrop\s+table(?:\s+if\s+exists)?{TABLE_NAME}",),
    Verdict(Usage.MENTIONED, NameKind.COLUMN, drops=True): (rf"\b(?:drop|rename|change){COLUMN_NAME}",),
    Verdict(Usage.DEFINED, NameKind.TABLE): (
        rf"\b(?:create\s+(?:\w+\s+)?(?:table|view)(?:\s+if\s+not\s+exists)?|rename\s+to){TABLE_NAME}",
    ),
    Verdict(Usage.DEFINED, NameKind.COLUMN): (
        rf"\b(?:add|rename\s+(?:column\s+)?\S+\s+to|change\s+(?:column\s+)?\S+){COLUMN_NAME}",
    ),
    Verdict(Usage.SET, NameKind.TABLE): (rf"\b(?:into|update|delete\s+from|truncate){TABLE_NAME}",),
    Verdict(Usage.MENTIONED, NameKind.TABLE): (rf"\b(?:alter\s+table|references|index\s+\S+\s+on){TABLE_NAME}",),
    Verdict(Usage.READ, NameKind.TABLE): (rf"\b(?:from|join){TABLE_NAME}",),
}


def first_fit(rules: Rules, text: str) -> Verdict | None:
    """A pattern is compiled when it is first needed, since most answers need none."""
    fitting = (verdict for verdict, patterns in rules.items() if re.search("|".join(patterns), text, re.IGNORECASE))
    return next(fitting, None)

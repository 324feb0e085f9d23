"""The values that stand apart from their names in configuration: on the next line, or under a key of their own."""

import re
from collections.abc import Iterator

from graphkeep.core.text import word_set
from graphkeep.masking import suffixes
from graphkeep.masking.document import Document, Span
from graphkeep.masking.expressions import value_secrets
from graphkeep.masking.names import Evidence
from graphkeep.masking.paths import Format

BLOCK_SUFFIXES = suffixes.JSON | word_set("tf hcl")

_VALUE = r"""(?:"([^"\n]{1,2000}+)"|'([^'\n]{1,2000}+)'|([^\s"'#{\[|>&*!<][^\s,]{0,2000}+)(?=[ \t]*+(?:[,#\n]|\Z)))"""
_KEY = r"""["']?(?i:value|default|defaultValue|example)["']?[ \t]*+[:=][ \t]*+"""
AFTER_NAME = tuple(
    map(
        re.compile,
        (
            # <password><![CDATA[x]]>, and <property name="password"><value>x
            r"""(?:"[^<>\n]{0,100}+)?>\s{0,80}+(?:<value>\s{0,80}+)?"""
            r"""(?:<!\[CDATA\[)?([^\s<>\]]{1,2000}+)\s{0,80}+(?:\]\]>|</)""",
            # variable "password" { default = "x" }, and {"name": "PASSWORD", "type": "text", "value": "x"}
            rf"""(?:":? ?\{{|",(?=\s*+"\w++":))(?:[^{{}}]{{0,400}}?[\s,])??{_KEY}{_VALUE}""",
            # The value alone on the next line, or after an anchor.
            r"(?:[ \t]*+[:=][ \t]*+\\\n[ \t]*+"
            rf"""|:[ \t]*+\n[ \t]++(?=\S*+(?<!:)[ \t]*+(?:\n|\Z))|: &[\w-]++ ){_VALUE}""",
        ),
    )
)
# The lines below a key that are indented further.
BLOCK = re.compile(r"""["']?:[ \t]*+\n(?=([ \t]++))(?>\1.*+\n?){1,30}+""")
IN_BLOCK = re.compile(rf"(?m)^[ \t]*+(?:- |{_KEY}){_VALUE}")
# <add value="x" key="password"/>, and the same order in a list's item.
BEFORE_NAME = re.compile(rf"""\b{_KEY}{_VALUE},?\s{{1,40}}["']?(?:name|key)["']?[ \t]*+[:=][ \t]*+["']?\Z""")
LEAD_CHARS = 300


def is_configuration(document: Document) -> bool:
    return document.format is Format.SETTINGS or document.suffix in BLOCK_SUFFIXES


def secrets_apart(document: Document, name: Span, evidence: Evidence) -> Iterator[Span]:
    text, (start, end) = document.text, name
    values = [pattern.match(text, end) for pattern in AFTER_NAME]
    values.append(BEFORE_NAME.search(text, max(start - LEAD_CHARS, 0), start))
    for value in filter(None, values):
        yield from value_secrets(document, value.span(value.lastindex or 0), '"', evidence, text[start:end])
    block = BLOCK.match(text, end)
    if block and len(block[1]) >= len(lead := document.before(start)) and "#" not in lead:
        for value in IN_BLOCK.finditer(text, *block.span()):
            # Such a list more often holds rules of validation, or the names of secrets.
            strength = Evidence.LIKELY if value[0].lstrip().startswith("-") else evidence
            yield from value_secrets(document, value.span(value.lastindex or 0), '"', strength, text[start:end])

"""Phoenix's HEEx and EEx: the templates that one renders, and the functions and fields that it names."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.core.text import word_set
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import TemplateBuilder, between, blanked
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.names import Family

_COMMENT = "|".join((between("<%!--", "--%>"), between("<%#", "%>")))
_EMBEDDED = between("<%=?", "%>")
# HEEx does not interpolate braces there.
_RAW_ELEMENT = between(r"<(?:script|style)\b", "</(?:script|style)>")
_BRACES = re.compile(r"\{(?>[^{}]|\{(?>[^{}]|\{[^{}]*+\})*+\})*+\}")
_COMPONENT = re.compile(r"<((?>[A-Z]\w*+\.)*+|\.)(?<=\.)([a-z_]\w*+)")
_RENDER = re.compile(r"""\brender\w*+[( ]\s*+(?:@?conn,\s*+)?(?:(?>\w++\.)*+(\w+)View,\s*+)?"([\w./-]++)\"""")
# A string with an interpolation is left to be read as code.
_PLAIN_STRING = r'(?<!\\)"(?>[^"\\#]|\\.|#(?!\{))*+"'
_NAME = re.compile(r"(?:(\.)|(?<![\w@:.]))([a-z_]\w*+[?!]?+)(?!:)(\(| ++@)?")
KEYWORDS = word_set("if unless for case cond with do end else fn when in and or not render")


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text, Family.ELIXIR)
    markup = blanked(_COMMENT, text)
    spans = [match.span(1) for match in re.finditer(_EMBEDDED, markup)]
    if path.endswith(".heex"):
        markup = blanked(_RAW_ELEMENT, blanked(_EMBEDDED, markup))
        spans += [match.span() for match in _BRACES.finditer(markup)]
    for match in _COMPONENT.finditer(markup):
        # A template that is embedded beside this one is a component too.
        sibling = b.named(names.TAIL, f"{path.rpartition('/')[0]}/{match[2]}") if match[1] == "." else UNKNOWN
        b.site_at(match.start(2), f.CALLS, sibling, match[2] if match[1] == "." else "." + match[2])
    for start, end in sorted(spans):
        _code(b, start, end)
    return b.template(Format.HEEX)


def _code(b: TemplateBuilder, start: int, end: int) -> None:
    for match in _RENDER.finditer(b.whole, start, end):
        folder = names.snake_case(match[1]) if match[1] else "."
        b.render(match.start(2), f"{folder}/{match[2]}", names.TAIL)
    for word in _NAME.finditer(blanked(_PLAIN_STRING, b.whole[start:end])):
        name, offset = word[2], start + word.start(2)
        if word[1]:
            b.site_at(offset, f.CALLS if word[3] else f.USES, UNKNOWN, "." + name)
        elif word[3] and name not in KEYWORDS:
            b.site_at(offset, f.CALLS, UNKNOWN, name)

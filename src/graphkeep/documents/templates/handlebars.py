"""Handlebars and Mustache: partials, helpers, and the members that a template names."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.core.text import word_set
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import TemplateBuilder, between
from graphkeep.languages import facts as f

_TAG = re.compile(between(r"\{\{~?!--", r"--~?\}\}") + "|" + between(r"\{\{\{?~?", r"~?\}\}"))
_CODE = 2
# Besides partials: Mustache's parents, and the layouts of express-hbs.
_PARTIAL = re.compile(r"""\s*+(?:#?>|!?<)\s*+["']?([\w./-]++)""")
_WORD = re.compile(r""""[^"]*+"?|'[^']*+'?|\|[^|]*+\|?|@[\w./]*+|[\w-]++=|([^\W\d][\w-]*+)""")
_HAS_ARGUMENT = re.compile(r"""\s++[^\s)]""")
BUILT_IN = word_set("if unless else each with lookup log this as true false null undefined yield")


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text)
    for match in _TAG.finditer(text):
        if match.lastindex != _CODE:
            continue
        start, end = match.span(_CODE)
        if partial := _PARTIAL.match(text, start, end):
            b.render(partial.start(1), partial[1], names.ROOTED, names.TAIL)
            _names(b, partial.end() + text.startswith(("'", '"'), partial.end()), end, may_start_with_helper=False)
        elif not text.startswith(("!", "/", "="), start):
            _names(b, start, end, may_start_with_helper=True)
    return b.template(Format.HANDLEBARS)


def _names(b: TemplateBuilder, start: int, end: int, *, may_start_with_helper: bool) -> None:
    for index, word in enumerate(_WORD.finditer(b.whole, start, end)):
        name, before = word[1], b.whole[word.start() - 1]
        if not name or name in BUILT_IN:
            continue
        may_be_helper = (may_start_with_helper and not index and before != ".") or before == "("
        if may_be_helper and _HAS_ARGUMENT.match(b.whole, word.end(), end):
            b.site_at(word.start(), f.CALLS, b.named(names.HELPER, name), name)
            continue
        if may_be_helper and not b.whole.startswith(".", word.end()):
            b.site_at(word.start(), f.CALLS, b.named(names.HELPER, name))
        b.may_use(word.start(), name)

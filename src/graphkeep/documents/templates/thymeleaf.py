"""Thymeleaf: the fragments that a page declares and takes in, and the members that it names."""

import re
from collections import defaultdict

from graphkeep.core.document_kinds import Format
from graphkeep.core.kinds import SymbolKind
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import TemplateBuilder, between, blanked
from graphkeep.documents.templates.java_expressions import read_expression
from graphkeep.languages import facts as f
from graphkeep.languages.names import Family

# A comment that starts with `/*/` is markup to the engine.
_COMMENT = between(r"<!--(?!/\*/)", "-->")
_ATTRIBUTE = re.compile(r"""\s(?:data-)?(?:th|layout)[:-]([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_TAG = re.compile(r"<(/?)([\w:-]++)")
_INLINED = re.compile(between(r"\[[\[(](?=[$*]\{)", r"[\])]\]"))
_EXPRESSION = re.compile(r"([$*])\{\{?([^{}]*+)")
_FRAGMENT = r"\s*+([\w./-]*+)\s*+(?:::\s*+([\w-]++)|(?=[:}(]|$))"
_WHOLE_FRAGMENT, _INNER_FRAGMENT = re.compile(_FRAGMENT), re.compile(r"~\{" + _FRAGMENT)
INCLUDING = ("replace", "insert", "include", "decorate", "decorator", "substituteby")


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text, Family.JAVA)
    markup = blanked(_COMMENT, text)
    ends = _element_ends(markup) if "fragment" in markup else {}
    for match in _ATTRIBUTE.finditer(markup):
        start, end = match.span(match.lastindex or 0)
        if match[1] == "fragment" and (name := re.match(r"[\w-]+", text[start:end])):
            b.close_part(
                b.open_part(name[0], SymbolKind.FUNCTION, start, f"fragment {name[0]}")[1],
                ends.get(markup.rfind("<", 0, start), start),
            )
        whole = _WHOLE_FRAGMENT.match(text, start, end) if match[1] in INCLUDING else None
        for fragment in filter(None, [whole, *_INNER_FRAGMENT.finditer(text, start, end)]):
            _include(b, fragment)
        _expressions(b, start, end)
    for match in _INLINED.finditer(markup):
        _expressions(b, *match.span(1))
    return b.template(Format.THYMELEAF)


def _element_ends(markup: str) -> dict[int, int]:
    """Where each element's end tag is, by where the element starts."""
    ends, still_open = {}, defaultdict(list)
    for tag in _TAG.finditer(markup):
        if not tag[1]:
            still_open[tag[2]].append(tag.start())
        elif still_open[tag[2]]:
            ends[still_open[tag[2]].pop()] = tag.start()
    return ends


def _include(b: TemplateBuilder, fragment: re.Match[str]) -> None:
    is_own = fragment[1] in ("", "this")
    template = b.defined(b.file) if is_own else b.render(fragment.start(1), fragment[1], names.ROOTED, names.TAIL)
    if fragment[2]:
        b.site_at(fragment.start(2), f.CALLS, b.add(f.Fallback(b.member(template, fragment[2]), f.UNKNOWN)))


def _expressions(b: TemplateBuilder, start: int, end: int) -> None:
    for match in _EXPRESSION.finditer(b.whole, start, end):
        read_expression(b, *match.span(2), on_selection=match[1] == "*")

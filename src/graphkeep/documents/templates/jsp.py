"""JSP pages and tag files: what they include or forward to, and the members that they name."""

import re

from graphkeep.core.document_kinds import Format
from graphkeep.documents.templates import Template, names
from graphkeep.documents.templates.builder import TemplateBuilder, between, blanked
from graphkeep.documents.templates.java_expressions import read_expression
from graphkeep.languages.names import Family

_COMMENT = between("<%--", "--%>")
_INCLUDE = re.compile(r"""<(?:%@\s*+include|jsp:(?:include|forward|directive\.include)|c:import)\s[^<>]*+""")
_PAGE = re.compile(r"""\b(?:file|page|url)\s*+=\s*+["']([^"'?]*+)""")
_TAG_LIBRARY = re.compile(r"<%@\s*+taglib\s([^<>]*+)")
_ATTRIBUTE = re.compile(r"""\b(\w++)\s*+=\s*+["']([^"']*+)""")
_EXPRESSION = re.compile(r"[$#]\{([^{}]*+)|" + between("<%(?![@!])", "%>"))
# Spring's form tags name a property of the form's object.
_BOUND_PROPERTY = re.compile(r"""<form:\w++\s[^<>]*+""")
_PATH = re.compile(r"""\bpath=["']([\w.]++)""")


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text, Family.JAVA)
    markup = blanked(_COMMENT, text)
    for tag in _INCLUDE.finditer(markup):
        if page := _PAGE.search(markup, *tag.span()):
            b.render(page.start(1), page[1] if page[1].startswith("/") else "./" + page[1], names.TAIL)
    _tag_files(b, markup)
    for match in _EXPRESSION.finditer(markup):
        read_expression(b, *match.span(match.lastindex or 0))
    for tag in _BOUND_PROPERTY.finditer(markup):
        if bound := _PATH.search(markup, *tag.span()):
            read_expression(b, *bound.span(1), on_selection=True)
    return b.template(Format.JSP)


def _tag_files(b: TemplateBuilder, markup: str) -> None:
    libraries = [dict(_ATTRIBUTE.findall(found)) for found in _TAG_LIBRARY.findall(markup)]
    folders = {library.get("prefix"): library["tagdir"] for library in libraries if "tagdir" in library}
    for tag in re.finditer(r"<(\w++):([\w-]++)", markup) if folders else ():
        if tag[1] in folders:
            b.render(tag.start(2), f"{folders[tag[1]]}/{tag[2]}.tag", names.TAIL)

"""The links and forms of templates and pages that are read as text: documents, Vue, Svelte and Razor."""

import re
from collections.abc import Iterator

from graphkeep.core.ids import symbol_id
from graphkeep.core.model import LINK
from graphkeep.frameworks.links import razor
from graphkeep.frameworks.links.attributes import Link, links_of
from graphkeep.frameworks.links.engines import markup_of
from graphkeep.frameworks.links.expressions import built_urls, urls_in
from graphkeep.frameworks.links.markup import FILLED
from graphkeep.frameworks.routing import model as m
from graphkeep.frameworks.routing.places import Numbered
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads, without_query
from graphkeep.frameworks.routing.texts import Parts
from graphkeep.worktree.sources import is_test

SUFFIXES = (".vue", ".svelte", ".cshtml", ".razor")
FRAMEWORK = "markup"

_ELSEWHERE = re.compile(r"/(?:docs?|vendor|node_modules)/(?<!templates/docs/)|\.(?:mdx?|rst|ya?ml)$")
_MAY_BUILD = re.compile(rb"(?i)url|route|path|reverse|Html\.")


@reads(FRAMEWORK)
def read(r: Reader) -> None:
    file = r.code.file
    for line, link in _links(file.path, file.source) if file.path.endswith(SUFFIXES) else ():
        r.link(link.method, link.url, symbol_id(file.path), line)


def may_have_links(path: str, *, is_template: bool) -> bool:
    """A page in a manual, or one that a test reads, is some other site's."""
    return (is_template or path.endswith((".html", ".htm"))) and not (is_test(path) or _ELSEWHERE.search(f"/{path}"))


def document_routes(path: str, text: str) -> bytes:
    """Empty for a document without links."""
    texts: Numbered[m.Text] = Numbered()
    requests = [
        m.Request(FRAMEWORK, m.TOP, link.method, texts[m.Text(without_query(link.url))], symbol_id(path), line, LINK)
        for line, link in _links(path, text.encode())
    ]
    facts = m.RouteFacts(m.Statements(requests=requests), [(SERVER,)], list(texts), [], [], {})
    return m.encode(facts) if requests else b""


def _links(path: str, source: bytes) -> Iterator[tuple[int, Link]]:
    """Each with its line."""
    markup = markup_of(path, source)
    evaluated: set[int] = set()

    def code_at(start: int, end: int) -> str:
        return markup.source[start:end].decode(errors="replace")

    def evaluate(start: int, end: int) -> list[Parts]:
        evaluated.add(start)
        code = code_at(start, end)
        return razor.built_urls(path, code) or urls_in(code)

    links = []
    for target in markup.targets():
        links += [*links_of(markup, target, evaluate), *razor.tag_helper(path, markup, target)]
    # Elsewhere, as in a script, nothing shows what is done with a URL.
    for tag in FILLED.finditer(markup.text):
        if tag.start() not in evaluated and _MAY_BUILD.search(markup.source, *tag.span()):
            code = code_at(*tag.span())
            links += [Link(tag.start(), "", url) for url in razor.built_urls(path, code) or built_urls(code)]
    return ((markup.line_at(link.offset), link) for link in dict.fromkeys(links))

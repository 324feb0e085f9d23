"""Spring's redirects, which a handler returns in place of a view's name."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import Reader, reads

PREFIX = "redirect:"


@reads("link")
def read(r: Reader) -> None:
    for term in r.code.all(t.TEXT, t.SUM):
        first, *rest = r.code.parts(term) or ("",)
        if term.parent.kind != t.SUM and isinstance(first, str) and first.startswith(f"{PREFIX}/"):
            r.link("GET", (first.removeprefix(PREFIX), *rest), r.code.id_of(term), term.line)

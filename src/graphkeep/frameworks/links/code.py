"""The links of code that is read as terms: redirects, URLs that are only built, and the markup of Blade and ERB."""

import re
from bisect import bisect_left

from graphkeep.core.ids import symbol_id
from graphkeep.core.urls import by_name
from graphkeep.frameworks.links.attributes import is_own, links_of
from graphkeep.frameworks.links.engines import markup_of
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.branches import branches
from graphkeep.frameworks.routing.built_urls import built_url, path_given
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import Parts
from graphkeep.worktree.sources import is_test

REDIRECT = re.compile(
    r"(?:HttpResponse(?:Permanent)?|Local|HTML|send)?[rR]edirect(?:_to|To|Response|Permanent)?|intended"
)
WITH_MARKUP = (".blade.php", ".erb")


@reads("link")
def read(r: Reader) -> None:
    Links(r).read()


class Links:
    """A URL is stated once, by the first who knows what is done with it."""

    def __init__(self, r: Reader) -> None:
        self._r, self._code = r, r.code
        self._stated: set[Term] = set()

    def read(self) -> None:
        if self._code.file.path.endswith(WITH_MARKUP):
            self._markup()
        in_test = is_test(self._code.file.path)
        for call in () if in_test else self._code.all(t.CALL):
            if call not in self._stated:
                self._redirect(call)
        requested = self._r.requested()
        for term in self._code.all(t.CALL, t.NAME):
            is_callee = term.parent.kind == t.CALL and term.parent.head is term
            if is_callee or term in self._stated:
                continue
            # A test spells a path to compare it. A name ties it to the route.
            is_named = (url := built_url(self._code, term)) and (self._code.id_of(term), url) not in requested
            if is_named or (not in_test and path_given(self._code, term) and term.parent.kind != t.RETURN):
                self.state("", _whole(term))

    def state(self, method: str, value: Term, *, to_page: bool = False) -> None:
        for url in self._urls(value):
            self._r.link(method, url, self._code.id_of(value), value.line, to_page=to_page)

    def state_name(self, method: str, name: str, at: Term) -> None:
        self._r.link(method, (by_name(name),), self._code.id_of(at), at.line)

    def _urls(self, value: Term) -> list[Parts]:
        found = branches(self._code, value)
        for term in found:
            self._stated.update(term.walk(), self._code.literal(term).walk())
        return [url for url in map(self._code.parts, found) if is_own(url)]

    def _redirect(self, call: Term) -> None:
        if call.name != "to_route" and "redirect" not in f"{call.receiver.name}.{call.name}".lower():
            return
        if built_url(self._code, call) or path_given(self._code, call):
            self.state("GET", call)
        elif REDIRECT.fullmatch(call.name) and call.receiver.name != "Route":
            # Go gives the response and the request first, and Express may give a status.
            for argument in [*call.items[:3], call.get("url", "to", "location")]:
                self.state("GET", argument)

    def _markup(self) -> None:
        file = self._code.file
        markup = markup_of(file.path, file.source)
        values = sorted(
            self._code.all(t.CALL, t.NAME, t.MEMBER, t.TEXT, t.SUM, t.LIST), key=lambda v: (v.start, -v.end)
        )
        starts = [value.start for value in values]

        def evaluate(start: int, end: int) -> list[Parts]:
            index = bisect_left(starts, start)
            is_output = index < len(values) and values[index].end <= end and file.source[start] != ord("@")
            return self._urls(values[index]) if is_output else []

        for target in markup.targets():
            for link in links_of(markup, target, evaluate):
                self._r.link(link.method, link.url, symbol_id(file.path), markup.line_at(link.offset))


def _whole(term: Term) -> Term:
    """With what is joined to its end."""
    while term.parent.kind == t.SUM and term.parent.item(0) is term:
        term = term.parent
    return term

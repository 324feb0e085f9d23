"""The links and forms of JSX, and the calls that navigate to a page."""

from graphkeep.core.urls import METHODS
from graphkeep.frameworks.links.code import Links
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.reader import Reader, reads

ROUTERS = ("router", "history", "Router")


@reads("link")
def read(r: Reader) -> None:
    links = Links(r)
    for element in r.code.all(t.ELEMENT):
        method = r.code.string(element.get("method")).upper() or "GET"
        method = method if method in METHODS else ""
        url = element.get("action") if element.name in ("form", "Form") else element.get("href", "to")
        links.state(method, r.code.literal(url).get("pathname") or url, to_page=bool(element.get("to")))
    for call in r.code.calls("navigate", "goto", "push", "replace"):
        if call.receiver.name in (ROUTERS if call.name in ("push", "replace") else ("",)):
            links.state("GET", call.item(0), to_page=True)
    links.read()

"""Razor Pages. A page's place and its `@page` line give the path, and the methods of its model serve it."""

import re

from graphkeep.core.ids import symbol_id
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.aspnet_names import area_of, own_page, page_name
from graphkeep.frameworks.routing.model import Handler
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER, Reader, reads

DIRECTIVE = re.compile(rb'(?m)^[^\w\n]*@page\b(?:[ \t]+"([^"\n]*)")?')
HANDLER = re.compile(r"On(Get|Post|Put|Patch|Delete|Head)(\w*?)(?:Async)?")


@reads("asp.net", "braces")
def read(r: Reader) -> None:
    path, source = r.code.file.path, r.code.file.source
    if not (page := own_page(path)):
        return
    router = named(path.removesuffix(".cs") + "#page")
    if path.endswith(".cs"):
        for method in r.code.all(t.FUNCTION):
            if (handler := HANDLER.fullmatch(method.name)) and method.mark("public"):
                r.endpoint(router, [handler[1]], "", method, method, names=[page_name(path, handler=handler[2])])
    elif directive := DIRECTIVE.search(source):
        template = (directive[1] or b"").decode(errors="replace").removeprefix("~")
        r.group(router, SERVER, r.text(*([] if template.startswith("/") else [area_of(path), _url(page)]), template))
        if b"@model" not in source:
            line = source.count(b"\n", 0, directive.end()) + 1
            r.endpoint(router, ["GET"], "", Handler((), symbol_id(path)), line, names=[page_name(path)])


def _url(page: str) -> str:
    return page.removesuffix("/Index")

"""React Router: `<Route>` elements, route objects, and the `routes.ts` of its framework mode."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.handlers import handler_of
from graphkeep.frameworks.routing.model import ANCHOR, INNER, PART, RESTART, Choice, Handler, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages import facts as f

PACKAGE = r"react-router(?:-dom|-native)?"
CONFIG = r"@react-router/dev/routes"
# The place of the routes that a component renders, which continue the path of a route that ends in a star.
RENDERED = "#routes"


@reads("react-router", "colons")
def read(r: Reader) -> None:
    code = r.code
    elements = [element for element in code.all(t.ELEMENT) if code.is_library(element, rf"{PACKAGE}\.Route")]
    for element in elements:
        _element(r, element, elements)
    for entry in code.all(t.MAP):
        if entry.get("path", "index", "element") and entry.get("element", "Component", "lazy", "children"):
            _route(r, entry, INNER, code.elements(entry.get("children")))
            r.mount(entry, entry.get("children"))
    for call in code.library_calls(rf"{PACKAGE}\.(?:create(?:Browser|Hash|Memory)Router|useRoutes)"):
        r.router(call, PART, r.text(code.literal(call.item(1)).get("basename"), ANCHOR))
        r.mount(call, call.item(0))
        r.places.flow(call, named(code.id_of(call) + RENDERED))
    for call in code.library_calls(rf"{PACKAGE}\.createRoutesFromElements"):
        r.same(call, [r.places.own(term) for term in call.walk() if term in elements and not _parent(term, elements)])
    for call in code.library_calls(rf"{CONFIG}\.(?:route|index|layout|prefix)"):
        _configured(r, call)
    r.places.pass_on()


def _element(r: Reader, element: Term, elements: list[Term]) -> None:
    _route(r, element, PART, [child for child in element.items if child in elements])
    if parent := _parent(element, elements):
        r.mount(parent, element)
    else:
        r.places.flow(element, named(r.code.id_of(element) + RENDERED))


def _parent(element: Term, elements: list[Term]) -> Term:
    return next((term for term in element.around() if term in elements), t.ABSENT)


def _route(r: Reader, route: Term, kind: int, children: list[Term]) -> None:
    path, component = route.get("path"), _component(r, route)
    spelled = r.code.string(path)
    takes_rest = spelled.endswith("*")
    start = RESTART if spelled.startswith("/") else ""
    r.router(route, kind, r.text(start, spelled[:-1] if takes_rest else path))
    has_index = any(_is_index(r, r.code.literal(child)) for child in children)
    if component and (path or route.get("index")) and not has_index:
        r.endpoint(route, ["GET"], "*" if takes_rest else "", _handler(r, component, route), route, is_page=True)
    if takes_rest and (node := r.code.node(component)):
        r.mount(route, Ref(node, RENDERED), ANCHOR)


def _is_index(r: Reader, route: Term) -> bool:
    return bool(route.get("index")) or (bool(route.get("path")) and r.code.string(route.get("path")) in ("", "/"))


def _component(r: Reader, route: Term) -> Term:
    """The innermost one, since those around it are guards and layouts."""
    given = route.get("element", "Component", "component", "lazy") or route.get("render").item(0).item(0)
    if not given and route.kind == t.ELEMENT and route.item(0).name != route.name and len(route.items) == 1:
        given = route.item(0) if route.item(0).kind == t.ELEMENT else t.ABSENT
    while given.kind == t.ELEMENT and len(given.items) == 1 and given.items[0].head.name[:1].isupper():
        given = given.items[0]
    return given.head if given.kind == t.ELEMENT else given


def _handler(r: Reader, component: Term, route: Term) -> Handler:
    """A component that is loaded lazily is found in the module that is loaded."""
    loads = [term for term in r.code.literal(component).walk() if term.kind == t.CALL and term.name == "import"]
    is_lazy = len(loads) == 1 and (r.code.literal(component).kind == t.CALL or component is route.get("lazy"))
    plain = handler_of(r.code, component)
    if not is_lazy:
        return plain
    return Handler((*_exports(r, loads[0].item(0).name), *plain.choices), plain.otherwise)


def _exports(r: Reader, specifier: str) -> list[Choice]:
    return [Choice(r.code.file.add(f.Imported(specifier, name))) for name in ("Component", "default")]


def _configured(r: Reader, call: Term) -> None:
    path = call.item(0) if call.name in ("route", "prefix") else t.ABSENT
    module = {"route": call.item(1), "index": call.item(0)}.get(call.name, t.ABSENT)
    children = call.item(-1) if len(call.items) > 1 else t.ABSENT
    r.router(call, PART, path)
    r.mount(call, children)
    if module and not any(child.name == "index" for child in r.code.elements(children)):
        handler = Handler(tuple(_exports(r, "./" + r.code.string(module))))
        r.endpoint(call, ["GET"], "", handler, call, is_page=True)

"""NestJS. A module is two routers: one for the modules that it imports, and under it one for its own controllers.

`RouterModule` mounts only the second, since a module's path does not reach the modules that it imports.
"""

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART, Ref, slot
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

CONTROLLERS = "#controllers"
VERBS_BY_DECORATOR = {verb.title(): verb for verb in (*VERBS, "all")} | {"Sse": "get"}
GLOBAL_PREFIX, VERSION = range(2)
OF_A_CONTEXT = ("get", "select", "resolve", "close")


@reads("nestjs", "colons")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        if defined.mark("Module"):
            _module(r, defined)
        _controller(r, defined)
    for call in r.code.library_calls(r"@nestjs/core\.NestFactory\.create"):
        if not _is_only_asked(r, call):
            r.router(call, APP)
            r.mount(call, _module_named(r, call.item(0)))
    for call in r.code.calls("setGlobalPrefix"):
        exempt = [r.code.literal(entry) for entry in r.code.elements(r.code.literal(call.item(1)).get("exclude"))]
        r.prefix(call.receiver, call.item(0), GLOBAL_PREFIX, [entry.get("path") or entry for entry in exempt])
    for call in r.code.calls("enableVersioning"):
        options = r.code.literal(call.item(0))
        if options.get("type").name in ("", "URI"):
            default = next(iter(_versions(r, options.get("defaultVersion"))), "")
            r.prefix(call.receiver, HOLE if options.get("prefix") else slot("version", default), VERSION)
    r.places.pass_on()


def _is_only_asked(r: Reader, app: Term) -> bool:
    """An application that is made only for its providers, as to read settings, serves nothing."""
    names = [name for name in r.code.all(t.NAME) if name.name == app.parent.head.name and name.start > app.end]
    uses = [name for name in names if r.code.literal(name) is app]
    return bool(uses) and all(use.next_call.name in OF_A_CONTEXT for use in uses)


def _module(r: Reader, module: Term) -> None:
    whole = Ref(r.code.node(module))
    own = Ref(whole.node, CONTROLLERS)
    r.router(whole, PART)
    r.group(own, whole)
    for term in module.walk():
        for controller in r.code.elements(term.get("controllers")):
            r.mount(own, controller)
        for imported in r.code.elements(term.get("imports")):
            r.mount(whole, _module_named(r, imported))
        if term.receiver.name == "RouterModule":
            _module_paths(r, whole, term.item(0), [])


def _module_named(r: Reader, term: Term) -> list[Ref]:
    """`Module`, `Module.forRoot()` or `forwardRef(() => Module)`."""
    if term.kind == t.CALL:
        term = term.item(0).item(0).item(0) if term.name == "forwardRef" else term.receiver
    return r.places.of(term)


def _module_paths(r: Reader, host: Ref, routes: Term, above: list[Term]) -> None:
    for route in map(r.code.literal, r.code.elements(routes)):
        paths = [*above, route.get("path")]
        if module := r.code.node(route.get("module") if route.kind == t.MAP else route):
            r.mount(host, Ref(module, CONTROLLERS), r.text(*paths))
        if route not in routes.around():
            _module_paths(r, host, route.get("children"), paths)


def _controller(r: Reader, controller: Term) -> None:
    """A base class without `@Controller` has routes too, which each subclass serves under its own path."""
    mark = controller.mark("Controller")
    options = r.code.literal(mark.item(0))
    marked = [(method, verb) for method in controller.items for verb in method.marks if verb.name in VERBS_BY_DECORATOR]
    if not mark and not marked:
        return
    own = r.inheritable_routes(controller, serves=bool(mark))
    if mark:
        for path in _paths(r, options.get("path") if options.kind == t.MAP else options):
            r.router(Ref(own.node), PART, path)
    for method, verb in marked:
        versions = _versions(r, method.mark("Version").item(0) or options.get("version"))
        for slots in [{"version": version} for version in versions] or [{}]:
            for path in _paths(r, verb.item(0)):
                r.endpoint(own, [VERBS_BY_DECORATOR[verb.name]], path, method, verb, slots=slots)


def _paths(r: Reader, given: Term) -> list[Term]:
    """A decorator takes one path, a list of them, or none."""
    return r.code.elements(given) or [t.ABSENT]


def _versions(r: Reader, given: Term) -> list[str]:
    return ["" if each.name == "VERSION_NEUTRAL" else "v" + r.code.string(each) for each in r.code.elements(given)]

"""ASP.NET Core: controllers, by attribute or by convention, and minimal APIs."""

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.aspnet_names import action_name
from graphkeep.frameworks.routing.code import Parts
from graphkeep.frameworks.routing.model import APP, INNER, PART, Constant
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import SERVER, VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term

HTTP_MARKS = {f"Http{verb.title()}": verb for verb in VERBS}
MAPS = {f"Map{verb.title()}": [verb] for verb in VERBS}
DEFAULT_PATTERN = "{controller}/{action}/{id?}"
# Constants that subclasses inherit from a class with `[Route]`: its template, and a hole that rules conventions out.
TEMPLATE, BY_ATTRIBUTE = "<template>", "<by attribute>"


@reads("asp.net", "tokens")
def read(r: Reader) -> None:
    for defined in r.code.all(t.CLASS):
        _controller(r, defined)
    _minimal_api(r)
    for call in r.code.calls("MapControllerRoute", "MapRoute", "MapDefaultControllerRoute", "UseMvcWithDefaultRoute"):
        pattern = r.code.string(call.item(1, "pattern", "template")) or DEFAULT_PATTERN
        if "{controller" in pattern and "{action" in pattern:
            r.mount(SERVER, named(f"#conventions {'{area' in pattern}"), pattern)


def _controller(r: Reader, defined: Term) -> None:
    templates = [mark.item(0, "template") for mark in defined.marks if mark.name == "Route"]
    if templates:
        r.constant(defined, TEMPLATE, templates[0])
        r.constant(defined, BY_ATTRIBUTE, HOLE)
    is_controller = defined.name.endswith("Controller") or any(
        b.name.endswith("Controller") for b in defined.head.items
    )
    for method in [] if defined.mark("abstract", "NonController") else defined.items:
        is_action = method.mark("public") and not method.mark("NonAction", "static") and method.name != defined.name
        is_marked = method.mark("Route", *HTTP_MARKS)
        if method.kind == t.FUNCTION and is_action and (is_marked or (is_controller and not method.mark("override"))):
            _action(r, defined, method, templates)


def _action(r: Reader, defined: Term, method: Term, templates: list[Term]) -> None:
    area = r.code.string(defined.mark("Area").item(0))
    action = r.code.string(method.mark("ActionName").item(0)) or method.name.removesuffix("Async")
    slots = {"controller": defined.name.removesuffix("Controller"), "action": action, "area": area}
    names = [action_name(r.code.file.path, action, slots["controller"], area)]
    names += [r.code.string(mark.get("Name")) for mark in method.marks if mark.name in ("Route", *HTTP_MARKS)]
    for methods, template in _routes_of(method):
        inherited: Parts = (Constant(r.code.member(defined, TEMPLATE), "" if template else HOLE),)
        is_absolute = r.code.string(template).startswith(("/", "~/"))
        starts: list[Term | Parts] = [()] if is_absolute else [*templates] or [inherited]
        for start in starts:
            r.endpoint(SERVER, methods, r.text(start, template), method, method, slots=slots, names=names)
        if not template and defined.name.endswith("Controller"):
            router = named(f"{r.code.id_of(defined)}#conventions")
            r.router(router, INNER)
            r.places.flow(router, named(f"#conventions {bool(area)}"))
            unless_attributed = (Constant(r.code.member(defined, BY_ATTRIBUTE), ""),)
            r.endpoint(router, methods, unless_attributed, method, method, slots=slots, names=names)


def _routes_of(method: Term) -> list[tuple[list[str], Term]]:
    """The verbs and the template of each route that an action's attributes give it."""
    verbs = [(HTTP_MARKS[mark.name], mark.item(0, "template")) for mark in method.marks if mark.name in HTTP_MARKS]
    # A verb without a template of its own applies to those of `[Route]`, or else to the class's.
    bare = [verb for verb, template in verbs if not template]
    routes = [(bare, mark.item(0, "template")) for mark in method.marks if mark.name == "Route"]
    routes += [([verb], template) for verb, template in verbs if template]
    if not method.mark("Route") and (bare or not routes):
        routes.append((bare, t.ABSENT))
    return routes


def _minimal_api(r: Reader) -> None:
    for call in r.code.all(t.CALL):
        builder = r.code.literal(call.receiver)
        if (call.name, builder.name) == ("Create", "WebApplication") or (
            call.name == "Build" and r.code.file.mentions(b"WebApplication")
        ):
            r.router(call, APP)
        elif call.name == "UseEndpoints":
            r.router(call, APP)
            r.hand_over(call, call.item(0))
        elif call.name == "MapGroup":
            r.group(call, call.receiver, call.item(0, "prefix"))
        elif call.name in (*MAPS, "Map", "MapMethods") and len(call.items) + len(call.named) > 1:
            methods = r.code.words(call.item(1)) if call.name == "MapMethods" else MAPS.get(call.name, [])
            r.endpoint(call.receiver, methods, call.item(0, "pattern"), call.item(-1, "handler"), call)
        elif call.receiver and not call.name.startswith("Map"):
            # A group's settings, of which any library may add more, all give the group back.
            r.same(call, call.receiver)
    r.assume_by_type("WebApplication", APP)
    r.assume_by_type("IEndpointRouteBuilder|RouteGroupBuilder", PART)
    r.places.pass_on()

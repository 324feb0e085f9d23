"""Django REST framework's routers, which give a route for each action that a viewset has."""

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import INNER, PART, RETURNED, Choice, Constant, Handler, Ref
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term

ROUTERS = r"rest_framework\.routers\.(?:Default|Simple)Router"
WRITABLE = "(?<!ReadOnly)ModelViewSet"
# The method, whether it is about one object, and the library's classes that bring the action.
ACTIONS = {
    "list": ("GET", False, r"List\w*(?:Mixin|APIView)|ModelViewSet"),
    "create": ("POST", False, rf"Create\w*(?:Mixin|APIView)|{WRITABLE}"),
    "retrieve": ("GET", True, r"Retrieve\w*(?:Mixin|APIView)|ModelViewSet"),
    "update": ("PUT", True, rf"Update\w*(?:Mixin|APIView)|{WRITABLE}"),
    "partial_update": ("PATCH", True, rf"Update\w*(?:Mixin|APIView)|{WRITABLE}"),
    "destroy": ("DELETE", True, rf"Destroy\w*(?:Mixin|APIView)|{WRITABLE}"),
}
EXTRA_ACTIONS = {False: "#list", True: "#detail"}
NAME_ENDINGS = {False: "-list", True: "-detail"}
MODEL_NAME = "#model"


@reads("django", "regex")
def read(r: Reader) -> None:
    for call in r.code.library_calls(ROUTERS):
        r.router(call, PART)
    for defined in r.code.all(t.CLASS):
        if any(r.code.is_library(base, ROUTERS) for base in defined.head.items):
            r.router(Ref(r.code.node(defined), RETURNED), PART)
        for method in defined.items:
            if action := method.mark("action"):
                _extra_action(r, defined, method, action)
            elif method.kind == t.ASSIGN and method.head.name == "queryset":
                r.constant(defined, MODEL_NAME, _model_name(method.item(0)))
    for call in r.code.calls("register"):
        if viewset := r.code.node(call.item(1, "viewset")):
            _register(r, call, viewset)
    r.places.pass_on()


def _register(r: Reader, call: Term, viewset: int) -> None:
    member = r.code.file.member
    lookup = Constant(member(viewset, "lookup_url_kwarg"), Constant(member(viewset, "lookup_field"), "pk"))
    prefix = call.item(0, "prefix")
    paths = {False: r.text(prefix), True: r.text(prefix, ("(?P<", lookup, ">)"))}
    given = call.item(2, "basename", "base_name")
    basename = r.code.parts(given) if given else (Constant(member(viewset, MODEL_NAME), HOLE),)
    for name, (method, is_detail, bases) in ACTIONS.items():
        handler = Handler((Choice(member(viewset, name), must_be_callable=True), Choice(viewset, library_base=bases)))
        r.endpoint(
            call.receiver, [method], paths[is_detail], handler, call, names=[(*basename, NAME_ENDINGS[is_detail])]
        )
    for is_detail, suffix in EXTRA_ACTIONS.items():
        r.mount(call.receiver, Ref(viewset, suffix, inherits=True), paths[is_detail], names=[basename])


def _model_name(queryset: Term) -> str:
    """Routes that are given no basename are named after the model of `Ticket.objects.all()`."""
    start = queryset.chain()[0].receiver if queryset.kind == t.CALL else queryset
    return start.head.name.lower() or HOLE


def _extra_action(r: Reader, viewset: Term, method: Term, action: Term) -> None:
    place = Ref(r.code.node(viewset), EXTRA_ACTIONS[action.item(1, "detail").name == "True"])
    path = action.get("url_path") or method.name
    names = ["-" + (r.code.string(action.get("url_name")) or method.name.replace("_", "-"))]
    r.router(place, INNER)
    r.endpoint(place, r.code.words(action.item(0, "methods")) or ["GET"], path, method, action, names=names)
    for other in viewset.items:
        for mark in other.marks:
            if mark.receiver.name == "mapping" and mark.receiver.head.name == method.name:
                r.endpoint(place, [mark.name], path, other, mark, names=names)

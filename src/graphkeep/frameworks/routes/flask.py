"""Flask and Quart, with the resources of Flask-RESTful."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART, Choice, Handler
from graphkeep.frameworks.routing.reader import VERBS, Reader, reads
from graphkeep.frameworks.routing.terms import Term


@reads("flask", "angles")
def read(r: Reader) -> None:
    _routers(r)
    _views(r)
    r.assume_by_type(r"(?:flask\.)?Flask", APP)
    r.places.pass_on()


def _routers(r: Reader) -> None:
    for call in r.code.library_calls(r"flask(?:\.app)?\.Flask|quart\.Quart"):
        r.router(call, APP)
    for call in r.code.library_calls(r"(?:flask(?:\.blueprints)?|quart)\.Blueprint"):
        r.router(call, PART, call.get("url_prefix"))
    for call in r.code.library_calls(r"flask_rest(?:ful|x)\.Api"):
        r.group(call, call.item(0, "app"), call.get("prefix"))
    for call in r.code.calls("init_app"):
        r.mount(call.item(0), call.receiver)
    for call in r.code.calls("register_blueprint"):
        prefix = call.get("url_prefix")
        prefix = t.ABSENT if prefix.name == "None" else prefix
        r.mount(call.receiver, call.item(0, "blueprint"), prefix, replaces_prefix=bool(prefix))


def _views(r: Reader) -> None:
    for call in r.code.calls("route", *VERBS):
        methods = _listed_methods(r, call) if call.name == "route" else [call.name]
        if call.decorated.kind == t.CLASS:
            _class_view(r, call, call.item(0, "rule"), call.decorated)
        elif call.decorated:
            r.endpoint(call.receiver, methods, call.item(0, "rule"), call.decorated, call)
    for call in r.code.calls("add_url_rule"):
        rule, view = call.item(0, "rule"), r.code.literal(call.item(2, "view_func"))
        if view.name == "as_view":
            _class_view(r, call, rule, view.receiver)
        elif view:
            r.endpoint(call.receiver, _listed_methods(r, call), rule, view, call)
    for call in r.code.calls("add_resource"):
        for rule in call.items[1:]:
            _class_view(r, call, rule, call.item(0))


def _listed_methods(r: Reader, call: Term) -> list[str]:
    return r.code.words(call.get("methods")) or ["GET"]


def _class_view(r: Reader, call: Term, rule: Term, view: Term) -> None:
    listed = [word.lower() for word in r.code.words(call.get("methods"))]
    for verb in listed or VERBS:
        names = [verb, "dispatch_request"] if listed or verb == "get" else [verb]
        r.endpoint(call.receiver, [verb], rule, Handler(tuple(Choice(r.code.member(view, n)) for n in names)), call)

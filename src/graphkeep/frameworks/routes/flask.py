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
        r.name_prefix(call, call.item(0, "name"), ".")
    for call in r.code.library_calls(r"flask_rest(?:ful|x)\.Api"):
        r.group(call, call.item(0, "app"), call.get("prefix"))
    for call in r.code.library_calls(r"flask_restx\.Namespace"):
        r.router(call, PART, call.get("path") or call.item(0, "name"))
    for call in r.code.calls("namespace"):
        r.group(call, call.receiver, call.get("path") or call.item(0, "name"))
    for call in r.code.calls("add_namespace"):
        path = call.item(1, "path")
        r.mount(call.receiver, call.item(0, "ns"), path, replaces_prefix=bool(path))
    for call in r.code.calls("init_app"):
        r.mount(call.item(0), call.receiver)
    for call in r.code.calls("register_blueprint"):
        prefix = call.get("url_prefix")
        prefix = t.ABSENT if prefix.name == "None" else prefix
        blueprint, names = call.item(0, "blueprint"), [call.get("name")]
        r.mount(call.receiver, blueprint, prefix, replaces_prefix=bool(prefix), names=names, separator=".")


def _views(r: Reader) -> None:
    for call in r.code.calls("route", *VERBS):
        methods = _listed_methods(r, call) if call.name == "route" else [call.name]
        if call.decorated.kind == t.CLASS:
            _class_view(r, call, call.item(0, "rule"), call.decorated, call.get("endpoint"))
        elif call.decorated:
            name = call.get("endpoint") or call.decorated.name
            r.endpoint(call.receiver, methods, call.item(0, "rule"), call.decorated, call, names=[name])
    for call in r.code.calls("add_url_rule"):
        rule, view = call.item(0, "rule"), r.code.literal(call.item(2, "view_func"))
        name = t.ABSENT if call.item(1, "endpoint").name == "None" else call.item(1, "endpoint")
        if view.name == "as_view":
            _class_view(r, call, rule, view.receiver, name or view.item(0, "name"))
        elif view:
            r.endpoint(call.receiver, _listed_methods(r, call), rule, view, call, names=[name or view.name])
    for call in r.code.calls("add_resource"):
        for rule in call.items[1:]:
            _class_view(r, call, rule, call.item(0), call.get("endpoint"))


def _listed_methods(r: Reader, call: Term) -> list[str]:
    return r.code.words(call.get("methods")) or ["GET"]


def _class_view(r: Reader, call: Term, rule: Term, view: Term, name: Term) -> None:
    listed = [word.lower() for word in r.code.words(call.get("methods"))]
    for verb in listed or VERBS:
        methods = [verb, "dispatch_request"] if listed or verb == "get" else [verb]
        handler = Handler(tuple(Choice(r.code.member(view, method)) for method in methods))
        r.endpoint(call.receiver, [verb], rule, handler, call, names=[name or view.name.lower()])

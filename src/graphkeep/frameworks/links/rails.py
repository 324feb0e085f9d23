"""Rails' helpers that make a link, a form or a redirect, from a URL, a record, or a controller and an action."""

import re

from inflection import pluralize, singularize, underscore

from graphkeep.core.urls import HOLE, METHODS
from graphkeep.frameworks.links.code import Links
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.built_urls import built_url
from graphkeep.frameworks.routing.dialect import spelled
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term

# Each helper's method, and the position of its URL unless a block gives the label.
HELPERS = {
    "link_to": ("GET", 1),
    "link_to_unless_current": ("GET", 1),
    "link_to_if": ("GET", 2),
    "link_to_unless": ("GET", 2),
    "button_to": ("POST", 1),
    "form_tag": ("POST", 0),
    "redirect_to": ("GET", 0),
    "redirect_back_or_to": ("GET", 0),
}
RECORD_FORMS = ("form_with", "form_for", "simple_form_for", "labelled_form_for", "semantic_form_for")
OWN_CONTROLLER = re.compile(r"/app/(?:controllers/(.+)_controller\.rb|views/(.+)/[^/]+)$")


@reads("link")
def read(r: Reader) -> None:
    links = Links(r)
    for call in r.code.calls(*HELPERS):
        method, position = HELPERS[call.name]
        given = [item for item in call.items if item.kind != t.FUNCTION]
        position -= bool(position) and len(given) < len(call.items)
        _lead_to(r, links, _method(r, call, method), given[position] if position < len(given) else call)
    for call in r.code.calls(*RECORD_FORMS):
        _record_form(r, links, call)
    for options in r.code.all(t.CALL, t.MAP):
        if fallback := options.get("fallback_location"):
            _lead_to(r, links, "GET", fallback)
    links.read()


def _lead_to(r: Reader, links: Links, method: str, target: Term) -> None:
    if target.get("action") and (target.kind == t.MAP or target.name in (*HELPERS, "url_for")):
        links.state_name(method, _action(r, target), target)
    elif not built_url(r.code, target) and (record := _record(r, target)):
        links.state_name(method, record, target)
    elif target.name not in HELPERS:
        links.state(method, target)


def _method(r: Reader, call: Term, default: str) -> str:
    options = [call, *(item for item in map(r.code.literal, call.items) if item.kind == t.MAP)]
    options += [option.get(key) for option in options for key in ("data", "html")]
    given = next(filter(None, (option.get("method", "turbo_method", "data-method") for option in options)), None)
    if given is None:
        return default
    method = r.code.string(given).upper()
    return method if method in METHODS else ""


def _record_form(r: Reader, links: Links, call: Term) -> None:
    model = call.get("model") or (call.item(0) if call.name != "form_with" else t.ABSENT)
    folder, _, name = r.code.file.path.rpartition("/")
    view = name.partition(".")[0]
    # The form of a resource's own record is as in `edit` where it is shown, and as in `new` where all are listed.
    if pluralize(_model(r, model.item(-1) if model.kind == t.LIST else model)) == folder.rpartition("/")[2]:
        view = {"show": "edit", "index": "new"}.get(view, view) if not model.enclosing(t.LOOP) else view
    methods = dict.fromkeys(_method(r, call, usual) for usual in _usual_methods(view, model))
    # Only a partial is likely to do both.
    record = _record(r, model) if len(methods) == 1 or view.startswith("_") else ""
    for method in filter(None, methods):
        if call.get("url"):
            _lead_to(r, links, method, call.get("url"))
        elif record:
            links.state_name(method, pluralize(record) if method == "POST" else record, model)


def _usual_methods(view: str, model: Term) -> list[str]:
    """A form creates a new record and updates a stored one. The view's name may tell which."""
    if not model or model.kind == t.TEXT or "new" in (view, model.name, model.item(-1).name):
        return ["POST"]
    return ["PATCH"] if view == "edit" else ["POST", "PATCH"]


def _record(r: Reader, term: Term) -> str:
    """The name of the route to `@story` or `[:mod, @story]`, if the variable is named after its model."""
    items = term.items if term.kind == t.LIST and spelled(term.node).startswith("[") else [term]
    words = [item.name if item.kind == t.TEXT and item is not term else _model(r, item) for item in items]
    return "_".join(words) if all(words) else ""


def _model(r: Reader, term: Term) -> str:
    if term.kind == t.CALL and term.name == "new":
        return underscore(term.receiver.name)
    name, value = term.name.lstrip("@"), r.code.literal(term)
    is_url = value.kind in (t.TEXT, t.SUM) or built_url(r.code, value)
    return name if term.kind in (t.NAME, t.OTHER) and not is_url and singularize(name) == name else ""


def _action(r: Reader, options: Term) -> str:
    """A controller's name goes on from the namespace of the present one."""
    own = "".join(next(iter(OWN_CONTROLLER.findall(f"/{r.code.file.path}")), (HOLE,)))
    given = r.code.string(options.get("controller"))
    controller = given[1:] if given.startswith("/") else f"{own.rpartition('/')[0]}/{given}".lstrip("/")
    return f"{controller if given else own}#{r.code.string(options.get('action'))}"

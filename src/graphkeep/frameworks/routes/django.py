"""Django's URL patterns. Each `path(...)` is a router of its own, which lists and includes carry upwards."""

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART, Choice, Handler, Ref
from graphkeep.frameworks.routing.reader import Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.languages import facts as f

URLS = r"django\.(?:conf\.)?urls(?:\.conf)?"


@reads("django", "angles")
def read(r: Reader) -> None:
    for style, names in (("angles", "path"), ("regex", "re_path|url")):
        for call in r.code.library_calls(rf"{URLS}\.(?:{names})"):
            _pattern(r, call, style)
    _lists_of_patterns(r)
    for setting in r.code.all(t.ASSIGN):
        if setting.head.name == "ROOT_URLCONF":
            patterns = _included(r, setting.item(0))
            root = [Ref(ref.node, "#root") for ref in patterns if ref.node]
            r.router(root, APP)
            r.mount(root, patterns)
    r.places.pass_on()


def _pattern(r: Reader, call: Term, style: str) -> None:
    r.router(call, PART)
    path, view = r.text(call.item(0, "route"), style=style), r.code.literal(call.item(1, "view"))
    if r.code.is_library(view, rf"{URLS}\.include"):
        r.mount(call, _included(r, view.item(0, "arg")), path)
    elif view.kind == t.LIST or (view.kind == t.MEMBER and view.name == "urls"):
        r.mount(call, view, path)
    elif view.name == "as_view" and (actions := r.code.literal(view.item(0, "actions")).named):
        for method, action in actions.items():
            own = Choice(r.code.member(view.receiver, r.code.string(action)), must_be_callable=True)
            handler = Handler((own, Choice(r.code.node(view.receiver))), r.code.id_of(call))
            r.endpoint(call, [method], path, handler, call)
    else:
        r.endpoint(call, [], path, call.item(1, "view"), call)


def _lists_of_patterns(r: Reader) -> None:
    """The ways in which a list is wrapped, added to, or taken from a router."""
    for call in r.code.calls("i18n_patterns"):
        r.router(call, PART, "" if call.get("prefix_default_language").name == "False" else "<language>")
        r.mount(call, [ref for item in call.items for ref in r.places.of(item)])
    for call in r.code.calls("format_suffix_patterns"):
        r.same(call, call.item(0))
    for call in r.code.calls("append", "extend", "insert"):
        if call.receiver.name == "urlpatterns":
            r.places.flow(call.item(-1), Ref(r.code.node(call.receiver)))
    for member in r.code.all(t.MEMBER):
        if member.name == "urls":
            r.places.flow(member.head, member)


def _included(r: Reader, argument: Term) -> list[Ref]:
    """Patterns, a module, a module's name, or a pair of any of these and an application's name."""
    value = r.code.literal(argument)
    if value.kind == t.LIST and value.item(1).kind in (t.TEXT, t.NAME) and r.code.literal(value.item(1)).kind == t.TEXT:
        argument = value.item(0)
    name = r.code.string(argument)
    module = r.code.file.add(f.Imported(name)) if name.replace(".", "").isidentifier() else r.code.node(argument)
    patterns = r.code.file.member(module, "urlpatterns")
    return [*r.places.of(argument), *([Ref(patterns)] if patterns else [])]

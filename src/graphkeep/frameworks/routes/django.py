"""Django's URL patterns. Each `path(...)` is a router of its own, which lists and includes carry upwards."""

from graphkeep.core.ids import symbol_id
from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.model import APP, PART, Choice, Constant, Handler, Ref
from graphkeep.frameworks.routing.places import named
from graphkeep.frameworks.routing.reader import Name, Reader, reads
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import OneOf, Parts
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
        elif setting.head.name == "app_name" and not setting.enclosing(t.FUNCTION, t.CLASS):
            r.name_prefix(named(symbol_id(r.code.file.path, "urlpatterns")), setting.item(0), ":")
    r.places.pass_on()


def _pattern(r: Reader, call: Term, style: str) -> None:
    r.router(call, PART)
    path, view = (
        r.text(_by_default(r.code.parts(call.item(0, "route"))), style=style),
        r.code.literal(call.item(1, "view")),
    )
    names = [call.item(3, "name")]
    if r.code.is_library(view, rf"{URLS}\.include"):
        r.mount(call, _included(r, view.item(0, "arg")), path, names=_namespaces(r, view), separator=":")
    elif view.kind == t.LIST or (view.kind == t.MEMBER and view.name == "urls"):
        r.mount(call, view, path, names=view.items[1:3] if _is_named(r, view) else (), separator=":")
    elif view.name == "as_view" and (actions := r.code.literal(view.item(0, "actions")).named):
        for method, action in actions.items():
            own = Choice(r.code.member(view.receiver, r.code.string(action)), must_be_callable=True)
            handler = Handler((own, Choice(r.code.node(view.receiver))), r.code.id_of(call))
            r.endpoint(call, [method], path, handler, call, names=names)
    else:
        r.endpoint(call, [], path, call.item(1, "view"), call, names=names)


def _by_default(path: Parts) -> Parts:
    """A prefix that is empty unless a setting gives one is left out."""
    return tuple("" if isinstance(part, OneOf) and part.options[0] == ("",) else part for part in path)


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
    argument = value.item(0) if _is_named(r, value) else argument
    patterns = r.code.file.member(_module(r, argument), "urlpatterns")
    return [*r.places.of(argument), *([Ref(patterns)] if patterns else [])]


def _is_named(r: Reader, value: Term) -> bool:
    """Whether patterns come with their application's name."""
    return value.kind == t.LIST and r.code.literal(value.item(1)).kind == t.TEXT


def _module(r: Reader, argument: Term) -> int:
    name = r.code.string(argument)
    return r.code.file.add(f.Imported(name)) if name.replace(".", "").isidentifier() else r.code.node(argument)


def _namespaces(r: Reader, include: Term) -> list[Name]:
    """A route answers to the namespace of its instance, and to that of its application."""
    given, instance = r.code.literal(include.item(0, "arg")), r.code.literal(include.item(1, "namespace"))
    instance = t.ABSENT if instance.name == "None" else instance
    if _is_named(r, given):
        return [instance, given.item(1)]
    return [instance, (Constant(r.code.file.member(_module(r, given), "app_name"), HOLE),)] if instance else []

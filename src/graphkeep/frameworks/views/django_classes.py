"""Django's class-based views, forms and widgets: the class renders the template that it names, or its default one."""

from collections.abc import Callable

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.views.rendering import Views
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition

# The member through which a class passes its context on to those that extend it.
CONTEXT_MEMBER = "<context>"
SUFFIXES = {
    "ListView": "_list",
    "FilterView": "_filter",
    "DetailView": "_detail",
    "CreateView": "_form",
    "UpdateView": "_form",
    "DeleteView": "_confirm_delete",
}
LISTING = ("_list", "_filter")


def read_class(views: Views, defined: Term, is_for_template: Callable[[str], bool]) -> None:
    definition = views.code.definition(defined)
    if definition is None:
        return
    settings = {item.head.name: item.item(0) for item in defined.items if item.kind == t.ASSIGN}
    methods = {item.name: item for item in defined.items if item.kind == t.FUNCTION}
    suffix = next(
        (found for base in defined.head.items for end, found in SUFFIXES.items() if base.name.endswith(end)), ""
    )
    model = _model(views, settings)
    templates = [value for name, value in settings.items() if is_for_template(name)]
    templates += views.results(methods.get("get_template_names", t.ABSENT))
    if not (templates or suffix or "get_context_data" in methods):
        return

    own = views.context(
        settings.get("extra_context", t.ABSENT), *views.results(methods.get("get_context_data", t.ABSENT))
    )
    for call in views.code.calls("render_to_response", "get_context_data"):
        if call.receiver.name in ("self", "super") and call.enclosing(t.CLASS) is defined:
            views.fill(own, call.item(0, "context"))
            views.set_all(own, call.named)
    _add_objects(views, own, settings, model, suffix)
    own.bases += [views.file.member(base, CONTEXT_MEMBER) for base in definition.bases]
    definition.members[CONTEXT_MEMBER] = views.file.defined(own)
    context = names.new_context(views.file)
    context.bases.append(views.file.defined(own))
    names.set_variable(views.file, context, "view", _instance(views, defined))

    source = f.qualified_name(definition.key)
    for template in templates:
        views.render(template, context, names.ROOTED, source=source)
    if suffix and model and "template_name" not in settings and "get_template_names" not in methods:
        suffix = settings["template_name_suffix"].name if "template_name_suffix" in settings else suffix
        name = f"{_application(views, model)}/{model.name.lower()}{suffix}.html"
        views.render_name(name, model, context, (names.ROOTED,), source)


def _model(views: Views, settings: dict[str, Term]) -> Term:
    queryset = settings.get("queryset", t.ABSENT)
    manager = queryset.chain()[0].receiver if queryset.kind == t.CALL else queryset
    return settings.get("model") or manager.head


def _application(views: Views, model: Term) -> str:
    """Its label is the name of the package that has the model's module."""
    spelled = model.head if model.kind == t.MEMBER else model
    node = views.file.nodes[f.alternatives(views.file.nodes, views.code.node(spelled))[0]]
    steps = f"{node.specifier}.{node.name}".split(".") if isinstance(node, f.Imported) else []
    if "models" in steps[1:] and (package := steps[steps.index("models", 1) - 1]):
        return package
    return next((folder for folder in reversed(views.file.path.split("/")[:-1]) if folder != "views"), "")


def _instance(views: Views, named: Term) -> int:
    node = views.code.node(named)
    return node and views.file.add(f.InstanceOf(node))


def _add_objects(views: Views, context: Definition, settings: dict[str, Term], model: Term, suffix: str) -> None:
    """A base of the project's does not show whether the view lists objects. The names of the variables do."""
    file, instance = views.file, _instance(views, model)
    if "form_class" in settings:
        names.set_variable(file, context, "form", _instance(views, settings["form_class"]))
    if instance == UNKNOWN:
        return
    stem, own_name = model.name.lower(), settings.get("context_object_name", t.ABSENT).name
    for name in (own_name or f"{stem}_list", "object_list", "page_obj") if suffix in ("", *LISTING) else ():
        names.set_variable(file, context, name, file.builtin("list", instance))
    for name in (own_name or stem, "object") if suffix not in LISTING else ():
        names.set_variable(file, context, name, instance)

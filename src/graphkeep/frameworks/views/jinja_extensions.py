"""The filters, tags, tests and globals that Python code gives to Django's templates and to Jinja."""

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import Views

OF_LIBRARY = {
    "filter": names.FILTER,
    **dict.fromkeys(("tag", "simple_tag", "simple_block_tag", "inclusion_tag", "assignment_tag"), names.TAG),
}
OF_FLASK = {
    f"{adds}{of_app}template_{kind}": space
    for adds in ("", "add_")
    for of_app in ("", "app_")
    for kind, space in (("filter", names.FILTER), ("global", names.GLOBAL), ("test", names.TEST))
}
REGISTERING = OF_LIBRARY | OF_FLASK
TABLES = {"filters": names.FILTER, "globals": names.GLOBAL, "tests": names.TEST}
PROCESSORS = ("context_processor", "app_context_processor")


def read(file: TracedFile) -> None:
    views = file.shared(Views)
    for call in views.code.calls(*REGISTERING):
        if call.name in OF_FLASK or _is_library(views, call.receiver):
            _registration(views, call)
    _tables(views)
    _processors(views)


def _tables(views: Views) -> None:
    for call in views.code.calls("update"):
        if space := _table(call.receiver):
            for name, value in {**views.code.literal(call.item(0)).named, **call.named}.items():
                views.share(space, name, value)
    for assignment in views.code.all(t.ASSIGN):
        table, name = views.subscript(assignment.head)
        if space := _table(table):
            views.share(space, name, assignment.item(0))


def _processors(views: Views) -> None:
    file = views.file
    for function in views.code.all(t.FUNCTION):
        if function.mark(*PROCESSORS) or (file.path.endswith("context_processors.py") and function.parameters):
            for name, value in views.context(*views.results(function)).members.items():
                file.share(names.GLOBAL, name, value)


def _is_library(views: Views, receiver: Term) -> bool:
    return receiver.name == "register" or views.code.literal(receiver).name == "Library"


def _table(term: Term) -> str:
    return TABLES.get(term.name, "") if term.kind == t.MEMBER else ""


def _registration(views: Views, call: Term) -> None:
    """As a decorator, or as a call that is given the function."""
    arguments = call.items[1:] if call.name == "inclusion_tag" else call.items
    named = call.get("name") or next((item for item in arguments if item.kind == t.TEXT), t.ABSENT)
    given = call.get("filter_func", "compile_function", "func")
    function = call.decorated or given or next((item for item in arguments if item.kind != t.TEXT), t.ABSENT)
    views.share(REGISTERING[call.name], views.code.string(named) if named else function.name, function)

"""The Python code that renders a template of Django or Jinja, and what it gives it."""

import re
from functools import partial

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.django_classes import read_class
from graphkeep.frameworks.views.rendering import Views
from graphkeep.languages.facts import UNKNOWN, Definition, qualified_name

# Django looks only in its folders of templates. An environment of Jinja has its own loader.
OF_DJANGO = ("render", "render_to_string", "render_to_response", "TemplateResponse", "SimpleTemplateResponse")
LOADERS = ("get_template", "select_template", "get_or_select_template")
RENDERERS = (*OF_DJANGO, *LOADERS, "render_template", "stream_template", "get_template_attribute", "inclusion_tag")
CONTEXT_KEYWORDS = ("context", "dictionary", "extra_context", "ctx")

_NAMES_TEMPLATE = re.compile(r"template(?:_name|_path|_file)?s?$|^template_name_(?!suffix|field)|^name$", re.I)
_FILE_NAME = re.compile(r"\.[a-zA-Z][a-zA-Z0-9]*$")
_TEMPLATE_NAME = re.compile(r"\.(?:html?|txt|xml|json|md|j2|jinja2?|tmpl|tpl|mjml|eml)$")
# What is given a file's name for another purpose than to render it.
_HANDLES_FILES = re.compile(
    r"(?i)open|join|path|route|url|redirect|reverse|static|file|assert|exist|read|write|with$|replace|remove|split"
    r"|^(?:get|post|put|patch|delete|head|print|debug|info|warning|error|_|append|add|pop|r?strip|r?find|glob)$"
)
_FILE_LIBRARIES = r"(?:os|shutil|pathlib|io|re|logging|importlib|pkgutil|mimetypes|subprocess|tempfile)\..*"


def read(file: TracedFile) -> None:
    views = file.shared(Views)
    views.other_type = partial(_other_type, views)
    for call in views.code.calls(*RENDERERS):
        _rendering_call(views, call)
    for call in views.code.all(t.CALL):
        if call.name not in RENDERERS:
            _wrapper_call(views, call)
    for binding in views.code.all(t.ASSIGN):
        # A class has its own rules, and a local variable counts where it is rendered.
        if binding.head.kind == t.MEMBER and _is_for_template(binding.head.name):
            views.render(binding.item(0), None, names.ROOTED)
    for mapping in views.code.all(t.MAP):
        for key, value in mapping.named.items():
            if _is_for_template(key):
                views.render(value, None, names.ROOTED)
    for defined in views.code.all(t.CLASS):
        read_class(views, defined, _is_for_template)


def _other_type(views: Views, value: Term) -> int:
    """The parameter of a tag has the type of what templates pass."""
    function = value.enclosing(t.FUNCTION)
    tag = function.mark("inclusion_tag")
    parameters = function.parameters[1:] if tag.get("takes_context").name == "True" else function.parameters
    bindings = views.code.variables.bindings(value) if tag and value.kind == t.NAME else []
    if len(bindings) == 1 and bindings[0] in parameters:
        name = tag.get("name").name or function.name
        return names.argument(views.file, name, parameters.index(bindings[0]), value.name)
    return UNKNOWN


def _is_for_template(name: str) -> bool:
    return name != "name" and _NAMES_TEMPLATE.search(name) is not None


def _rendering_call(views: Views, call: Term) -> None:
    keyword = next((key for key in call.named if _NAMES_TEMPLATE.search(key)), "")
    takes_request = call.name in ("render", "TemplateResponse") and call.item(0).name.endswith(("request", "req"))
    position = 1 if takes_request else 0
    name = call.get(keyword) if keyword and len(call.items) <= position else call.item(position)
    spaces = (names.ROOTED,) if call.name in OF_DJANGO and not call.receiver else (names.ROOTED, names.TAIL)
    if any(_FILE_NAME.search(string) for string, _ in views.strings(name)):
        views.render(name, _context(views, call, name), *spaces, source=_decorated(views, call))
    for outer in views.through_wrapper(name):
        for string, spelled in views.strings(name):
            at = spelled if outer.start <= spelled.start < outer.end else outer
            if _FILE_NAME.search(string):
                views.render_name(string, at, _context(views, call, name), spaces)


def _decorated(views: Views, call: Term) -> str | None:
    """What a decorator renders, the function under it does."""
    definition = views.code.definition(views.code.literal(call.decorated))
    return qualified_name(definition.key) if definition else None


def _context(views: Views, call: Term, name: Term) -> Definition:
    if call.decorated:
        return views.context(*views.results(call.decorated))
    calls = _renderings_of(views, call) if call.name in LOADERS else [call]
    mappings = [item for found in calls for item in found.items if item is not name]
    mappings += [found.get(*CONTEXT_KEYWORDS) for found in calls]
    keywords = {key: value for found in calls for key, value in found.named.items() if value is not name}
    return views.context(*mappings, keywords=keywords)


def _renderings_of(views: Views, loading: Term) -> list[Term]:
    """The calls of `render` on what a loader gave."""
    if loading.parent.kind != t.ASSIGN:
        return [loading.next_call]
    calls = views.code.calls("render", "render_async", "stream", "generate")
    return [call for call in calls if loading in views.values(call.receiver)]


def _wrapper_call(views: Views, call: Term) -> None:
    """Whatever else is given the name of a template is taken to render it."""
    by_keyword = [value for key, value in call.named.items() if _is_for_template(key)]
    literals = [item for item in call.items if item.kind == t.TEXT and _TEMPLATE_NAME.search(item.name)]
    if literals and (_HANDLES_FILES.search(call.name) or views.code.is_library(call, _FILE_LIBRARIES)):
        literals = []
    for name in (*by_keyword, *literals):
        views.render(name, _context(views, call, name), names.ROOTED, source=_decorated(views, call))

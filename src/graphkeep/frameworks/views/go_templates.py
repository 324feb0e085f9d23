"""The Go code that parses and executes templates, the data that it gives them, and their functions."""

import posixpath
import re
from collections.abc import Sequence
from itertools import takewhile

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import Views, render_at, source_at
from graphkeep.languages import facts as f
from graphkeep.languages.facts import UNKNOWN, Definition

PARSERS = ("ParseFiles", "ParseFS", "LoadHTMLFiles", "AddFromFiles", "Parse")
GLOB_PARSERS = ("ParseGlob", "ParseFS", "LoadHTMLGlob")
# What these are given is no template to render.
LIBRARIES = ("template", "os", "fs", "ioutil", "path", "filepath", "http", "strings", "fmt", "log", "errors")
_IS_TEMPLATE = re.compile(r"\.(?:html|tmpl|tpl|gohtml|gotmpl)$|^[tT]m?pl[A-Z]")
_HANDLES_FILES = re.compile(r"Parse|Load|File|Open|Read|Static|Redirect|Handle|^(?:New|append|Get|GET|Set|Write)$")
_EMBEDDED = r"//go:embed (\S+)\s+(?:var\s+)?{} "
# The library's own calls, those of gin, echo and their like, and what projects call their wrappers.
_RENDERS = re.compile(r"(?i)render|^html$|te?mpl(?:ate)?$|^exec\w*te?mpl|^(?:show|serve|write)?(?:page|view)$")
_MAP_TYPES = re.compile(r"map\[|^(?:\w+\.)?(?:H|M|Map|Data)$")
SPACES = (names.DEFINED, names.ROOTED, names.TAIL)


def read(file: TracedFile) -> None:
    views = file.shared(Views)
    for call in views.code.calls(*PARSERS):
        _parsing(views, call)
    for call in views.code.calls(*GLOB_PARSERS):
        _globbing(views, call)
    for call in views.code.all(t.CALL):
        if call.receiver.name not in LIBRARIES and not _HANDLES_FILES.search(call.name):
            _rendering(views, call)
    _functions(views)


def _functions(views: Views) -> None:
    for mapping in views.code.all(t.MAP):
        if mapping.head.name == "FuncMap" or mapping.parent.name in ("Funcs", "SetFuncMap"):
            for name, value in mapping.named.items():
                views.share(names.FUNCTION, name, value)
    for assignment in views.code.all(t.ASSIGN):
        table, name = views.subscript(assignment.head)
        if table and ("func" in table.name.lower() or views.code.literal(table).head.name == "FuncMap"):
            views.share(names.FUNCTION, name, assignment.item(0))


def _rendering(views: Views, call: Term) -> None:
    is_renderer = _RENDERS.search(call.name) is not None
    may_name = [item for item in call.items if is_renderer or _names_template(views, call, item)]
    name = next((item for item in may_name if any(names.is_name(text) for text, _ in views.strings(item))), None)
    if name is None:
        return
    # A wrapper may collect the data first, as in `view.Set("user", user)` or `c.Data["user"] = user`.
    receiver = call.chain()[0].receiver
    context = views.context(receiver)
    views.fill_with_additions(context, call.enclosing(t.FUNCTION), f"{receiver.name}.Data")
    if not context.members:
        context = _data(views, call.items[call.items.index(name) + 1 :][:1])
    views.render(name, context, *(SPACES if is_renderer or "." in name.name else (names.ROOTED,)))


def _names_template(views: Views, call: Term, argument: Term) -> bool:
    """A template's file name, a constant that is named for one, or a path that a request's context is given."""
    if _IS_TEMPLATE.search(argument.name):
        return True
    is_constant = argument.kind == t.NAME and argument.name.isupper() and call.receiver.kind == t.NAME
    return is_constant and "/" in views.code.literal(argument).name


def _data(views: Views, arguments: Sequence[Term]) -> Definition:
    context = names.new_context(views.file)
    for data in arguments:
        value = views.code.literal(data)
        is_map = _MAP_TYPES.search(views.file.text((value.item(0) if value.name == "make" else value.head).node))
        if is_map or value.kind == t.CALL:
            views.fill(context, data)
        if not is_map and not context.members and (node := views.code.node(data)) != UNKNOWN:
            context.bases.append(node)
    return context


def _parsing(views: Views, call: Term) -> None:
    """The parsed files get the data of each `Execute` on the result."""
    paths = _embedded(views, call) if call.name == "Parse" else [p for item in call.items for p in _paths(views, item)]
    calls = views.code.calls("Execute", "ExecuteTemplate") if paths else ()
    executions = [found for found in calls if _holds(views, found.receiver, call)]
    for path, at in paths:
        if at.node is None:
            continue
        template = render_at(views.file, at.node, path, names.TAIL)
        for execution in executions:
            names.give(views.file, _data(views, execution.items[-1:]), path, template)
    for execution in executions:
        if execution.name == "Execute" and execution.enclosing(t.FUNCTION) is not call.enclosing(t.FUNCTION):
            views.render_name(paths[0][0], execution, None, (names.TAIL,))


def _globbing(views: Views, call: Term) -> None:
    """Loading a folder refers to its templates. The pattern starts at the package, or at a folder above it."""
    file = views.file
    folders = [file.path[: match.end()] for match in re.finditer("^|/", file.path)]
    for pattern, at in [found for item in call.items for found in _paths(views, item)]:
        if at.node is None or "*" not in pattern or not names.is_name(pattern.replace("*", "_")):
            continue
        for folder in folders[-1:] if call.name == "ParseFS" else folders:
            fitting = f.Named(names.GLOB, posixpath.normpath(folder + pattern.replace("**", "*")), takes_all=True)
            file.site(f.REFERENCES, file.add(fitting), at.node).source = source_at(file, at.node)


def _embedded(views: Views, call: Term) -> list[tuple[str, Term]]:
    """The file behind the variable whose text is parsed."""
    text = call.item(0).item(0) if call.item(0).name == "string" else call.item(0)
    found = text.kind == t.NAME and re.search(_EMBEDDED.format(re.escape(text.name)).encode(), views.file.source)
    return [(posixpath.join(posixpath.dirname(views.file.path), found[1].decode()), text)] if found else []


def _paths(views: Views, term: Term) -> list[tuple[str, Term]]:
    if term.kind == t.CALL and term.name == "Join":
        known = takewhile(lambda item: item.kind == t.TEXT, reversed(term.items))
        return [("/".join(reversed([item.name for item in known])), term)]
    listed = term.item(0) if term.kind == t.OTHER else term
    return [(path, at if term.start <= at.start < term.end else term) for path, at in views.strings(listed)]


def _holds(views: Views, receiver: Term, parsing: Term) -> bool:
    return any(value.start <= parsing.start < value.end for value in (receiver, *views.values(receiver)))

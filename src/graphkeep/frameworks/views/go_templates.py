"""The Go code that parses and executes templates, the data that it gives them, and their functions."""

import re

from graphkeep.documents.templates import names
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import Views, render_at
from graphkeep.languages.facts import UNKNOWN, Definition

PARSERS = ("ParseFiles", "ParseFS", "LoadHTMLFiles", "AddFromFiles")
# The library's own calls, those of gin, echo and their like, and what projects call their wrappers.
_RENDERS = re.compile(r"(?i)render|^html$|te?mpl(?:ate)?$|^exec\w*te?mpl|^(?:show|serve|write)?(?:page|view)$")
_MAP_TYPES = re.compile(r"map\[|^(?:\w+\.)?(?:H|M|Map|Data)$")
SPACES = (names.DEFINED, names.ROOTED, names.TAIL)


def read(file: TracedFile) -> None:
    views = file.shared(Views)
    for call in views.code.calls(*PARSERS):
        _parsing(views, call)
    for call in views.code.all(t.CALL):
        if _RENDERS.search(call.name) and not (call.name == "HTML" and call.receiver.name == "template"):
            _rendering(views, call)
    for mapping in views.code.all(t.MAP):
        if mapping.head.name == "FuncMap" or mapping.parent.name in ("Funcs", "SetFuncMap"):
            for name, value in mapping.named.items():
                views.share(names.FUNCTION, name, value)
    for assignment in views.code.all(t.ASSIGN):
        table, name = views.subscript(assignment.head)
        if table and ("func" in table.name.lower() or views.code.literal(table).head.name == "FuncMap"):
            views.share(names.FUNCTION, name, assignment.item(0))


def _rendering(views: Views, call: Term) -> None:
    name = next((item for item in call.items if any(views.strings(item))), None)
    if name is None:
        return
    context = _data(views, call.items[call.items.index(name) + 1 :][:1])
    # A wrapper may collect the data first, as in `view.Set("user", user)`.
    views.fill(context, call.chain()[0].receiver)
    views.render(name, context, *SPACES)


def _data(views: Views, arguments: list[Term]) -> Definition:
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
    paths = [(path, at) for item in call.items for path, at in _paths(views, item)]
    executions = [found for found in views.code.calls("Execute") if _holds(views, found.receiver, call)]
    for path, at in paths:
        if at.node is None:
            continue
        template = render_at(views.file, at.node, path, names.TAIL)
        for execution in executions:
            names.give(views.file, _data(views, execution.items[1:]), path, template)
    for execution in executions if paths else ():
        if execution.enclosing(t.FUNCTION) is not call.enclosing(t.FUNCTION):
            views.render_name(paths[0][0], execution, None, (names.TAIL,))


def _paths(views: Views, term: Term) -> list[tuple[str, Term]]:
    if term.kind == t.CALL and term.name == "Join":
        known = [item.name if item.kind == t.TEXT else "\0" for item in term.items]
        return [("/".join(known).rpartition("\0/")[2], term)]
    listed = term.item(0) if term.kind == t.OTHER else term
    return [(path, at if term.start <= at.start < term.end else term) for path, at in views.strings(listed)]


def _holds(views: Views, receiver: Term, parsing: Term) -> bool:
    return any(value.start <= parsing.start < value.end for value in (receiver, *views.values(receiver)))

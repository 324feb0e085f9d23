"""The Java and Kotlin code that names a view: what a controller returns, a `ModelAndView`, a servlet's forward."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from graphkeep.documents.templates import names
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import is_secret, render_at
from graphkeep.languages.syntax import child_of_type, first_part, parts

METHODS = ("method_declaration", "function_declaration")
RETURNS = ("return_statement", "return_expression", "function_body")
CHOICES = ("ternary_expression", "if_expression", "parenthesized_expression", "value_argument")
_TAKES_VIEW = re.compile(rb"(?:ModelAndView|setViewName|getRequestDispatcher|ngine\.process|Rendering\.view)$")
_CONTROLLER = re.compile(r"@(?:[\w.]+\.)?Controller(?:Advice)?\b")
LOOK_BEHIND_BYTES = 30


def read(file: TracedFile) -> None:
    nodes = file.nodes_of_type(
        *RETURNS, "argument_list", "value_arguments", "variable_declarator", "property_declaration"
    )
    constants: dict[str, list[Node]] = {}
    for node in nodes:
        if node.type in ("variable_declarator", "property_declaration") and len(pieces := parts(node)) > 1:
            declared = child_of_type(node, "variable_declaration")
            constants.setdefault(file.text(first_part(declared or node)), []).append(pieces[-1])
    for node in nodes:
        if _returns_view(file, node) if node.type in RETURNS else _takes_view(file, node):
            for at, name in _names(file, first_part(node), constants):
                # `redirect:` and `forward:` name a route, and `::` a fragment of the view.
                view = name.partition("::")[0].strip()
                render_at(file, at, view, names.TAIL if view.endswith(".jsp") else names.ROOTED, names.ROOTED)


def _takes_view(file: TracedFile, arguments: Node) -> bool:
    start = arguments.start_byte
    return _TAKES_VIEW.search(file.source, max(0, start - LOOK_BEHIND_BYTES), start) is not None


def _returns_view(file: TracedFile, statement: Node) -> bool:
    marks = []
    node = statement.parent
    while node is not None and node.type != "lambda_expression":
        if node.type in (*METHODS, "class_declaration"):
            marks.append(file.text(child_of_type(node, "modifiers")))
        node = node.parent
    return any(map(_CONTROLLER.search, marks)) and not any("ResponseBody" in mark for mark in marks)


def _names(file: TracedFile, value: Node | None, constants: dict[str, list[Node]]) -> Iterator[tuple[Node, str]]:
    if value is None:
        return
    if value.type in CHOICES:
        for part in parts(value):
            yield from _names(file, part, constants)
        return
    assigned = constants.get(file.text(value), []) if value.type == "identifier" else [value]
    if len(assigned) == 1 and assigned[0].type == "string_literal" and not is_secret(file, assigned[0]):
        yield value, file.text(assigned[0])[1:-1]

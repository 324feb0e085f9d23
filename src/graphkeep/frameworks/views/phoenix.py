"""Phoenix finds a template by the name of the controller, view or LiveView that renders it."""

import posixpath
import re

from tree_sitter import Node

from graphkeep.documents.templates import names
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import render_at
from graphkeep.languages import facts as f
from graphkeep.languages.syntax import child_of_type, parts

_VIEW = re.compile(r"(?:\w+\.)*(\w+?)(?:View|HTML)")


def read(file: TracedFile) -> None:
    stem = posixpath.splitext(file.path)[0]
    for call in file.nodes_of_type("call"):
        name = file.text(call.child_by_field_name("target")).rpartition(".")[2]
        arguments = parts(child_of_type(call, "arguments"))
        if name in ("render", "render_to_string", "render_body"):
            _render(file, re.sub(r"_(?:controller|view|html)$", "", posixpath.basename(stem)), arguments)
        elif name == "use" and arguments and re.search(r":live_(?:view|component)$|\.Live", file.text(arguments[-1])):
            render_at(file, call, f"{stem}.html.heex", names.TAIL)


def _render(file: TracedFile, owner: str, arguments: list[Node]) -> None:
    for argument in arguments[:2]:
        text = file.text(argument)
        if argument.type == "alias" and (view := _VIEW.fullmatch(text)):
            owner = names.snake_case(view[1])
        elif argument.type in ("atom", "string"):
            name = text.strip(':"')
            embedded = names.template_named(file, f"{owner}_html/{name}", names.TAIL)
            template = file.fallback(embedded, names.template_named(file, f"{owner}/{name}", names.TAIL))
            file.site(f.CALLS, template, argument).source = file.symbol_around(argument)
            return

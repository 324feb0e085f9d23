"""Phoenix finds a template by the name of the controller, view or LiveView that renders it."""

import posixpath
import re

from tree_sitter import Node

from graphkeep.documents.templates import names
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import render_at, source_at
from graphkeep.languages import facts as f
from graphkeep.languages.syntax import child_of_type, parts

RENDERERS = ("render", "render_to_string", "render_body")
_ROLE = re.compile(r"(?:Controller|View|HTML)$")
_MODULE = re.compile(rb"defmodule ([\w.]+)")
# A mailer names its view, and a controller may choose another than its own.
_CHOSEN_VIEW = re.compile(rb"(?:\bview: |put_view\((?:html: )?)([\w.]+)")


def read(file: TracedFile) -> None:
    owners = [
        _folder_of(name.decode()) for name in _MODULE.findall(file.source)[:1] + _CHOSEN_VIEW.findall(file.source)
    ]
    for node in file.nodes_of_type("call", "tuple"):
        name = file.text(node.child_by_field_name("target")).rpartition(".")[2]
        arguments = parts(child_of_type(node, "arguments"))
        if name in RENDERERS:
            _render(file, owners, arguments[:2])
        elif name == "use" and arguments and re.search(r":live_(?:view|component)$|\.Live", file.text(arguments[-1])):
            render_at(file, node, posixpath.splitext(file.path)[0] + ".html.heex", names.TAIL)
        elif node.type == "tuple" and len(pair := parts(node)) == 2 and "Layout" in file.text(pair[0]):
            _render(file, [], pair)


def _folder_of(module: str) -> str:
    return names.snake_case(_ROLE.sub("", module.rpartition(".")[2]))


def _render(file: TracedFile, owners: list[str], arguments: list[Node]) -> None:
    for argument in arguments:
        if argument.type == "alias":
            owners = [_folder_of(file.text(argument))]
        elif argument.type in ("atom", "string"):
            # An atom leaves the format open, and a mail has both.
            name = file.text(argument).strip(':"')
            for spelled in (name, f"{name}.text") if argument.type == "atom" else (name,):
                file.site(f.CALLS, _template(file, owners, spelled), argument).source = source_at(file, argument)
            return


def _template(file: TracedFile, owners: list[str], name: str) -> int:
    found = f.UNKNOWN
    for folder in [folder for owner in dict.fromkeys(owners) for folder in (f"{owner}_html", owner)]:
        found = file.fallback(found, names.template_named(file, f"{folder}/{name}", names.TAIL))
    return found

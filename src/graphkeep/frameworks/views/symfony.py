"""The PHP code that renders Twig's templates, and that gives them filters and functions."""

import re

from tree_sitter import Node

from graphkeep.documents.templates import names
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import render_at
from graphkeep.languages import facts as f

SPACES = {"Filter": names.FILTER, "Function": names.GLOBAL, "Test": names.TEST}
_STRING = r"""\s*+["']([\w-]++)["']"""
# `new TwigFilter('price', [$this, 'formatPrice'])`, or the same with `$this->formatPrice(...)`.
_EXTENSION = re.compile(
    rf"new [\w\\]*?Twig\w*?(Filter|Function|Test)\({_STRING},\s*+(?:\[\$this,{_STRING}|\$this->(\w+))"
)
_ATTRIBUTE = re.compile(rf"AsTwig(Filter|Function|Test)\((?:name:)?{_STRING}")
_INSPECTS = re.compile(r"assert|exists|^file_|^is_")


def read(file: TracedFile) -> None:
    for node in file.nodes_of_type("string", "encapsed_string", "object_creation_expression", "attribute"):
        text = file.text(node)
        if extension := _EXTENSION.match(text):
            owner = file.symbol_around(node).rpartition(".")[0]
            _share(file, extension[1], extension[2], f"{owner}.{extension[3] or extension[4]}")
        elif attribute := _ATTRIBUTE.match(text):
            _share(file, attribute[1], attribute[2], file.symbol_around(node))
        elif text.endswith((".twig'", '.twig"')) and not _is_inspected(file, node):
            render_at(file, node, names.without_namespace(text[1:-1]), names.ROOTED, names.TAIL)


def _share(file: TracedFile, kind: str, name: str, key: str) -> None:
    if key in file.facts.definitions:
        file.share(SPACES[kind], name, file.add(f.Defined(key)))


def _is_inspected(file: TracedFile, string: Node) -> bool:
    call = string.parent and string.parent.parent and string.parent.parent.parent
    callee = call and (call.child_by_field_name("name") or call.child_by_field_name("function"))
    return _INSPECTS.search(file.text(callee)) is not None

"""The Rust code that renders a template with Jinja's syntax: Tera, Rocket's templates and Askama."""

import re

from graphkeep.documents.templates import names
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.views.rendering import render_at

_BEFORE_NAME = re.compile(rb"(?:(?:\.|Template::)render\(\s*|#\[template\(\s*path\s*=\s*)$")
LOOK_BEHIND_BYTES = 80


def read(file: TracedFile) -> None:
    for string in file.nodes_of_type("string_literal"):
        if _BEFORE_NAME.search(file.source, max(0, string.start_byte - LOOK_BEHIND_BYTES), string.start_byte):
            render_at(file, string, file.text(string)[1:-1], names.ROOTED)

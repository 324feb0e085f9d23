"""Templates whose engine their text tells, since their suffix does not. This module is the table of those engines."""

import re
from importlib import import_module
from typing import NamedTuple

from graphkeep.core.model import Symbol
from graphkeep.documents.kinds import Format
from graphkeep.languages.facts import FileFacts


class Template(NamedTuple):
    format: Format
    symbols: list[Symbol]
    facts: FileFacts


class Engine(NamedTuple):
    module: str  # in this package; it defines `read(path: str, text: str) -> Template`
    path_sign: str  # a pattern to find in the path, which has a slash put before it
    text_sign: str = ""  # and one to find in the text


# The first that fits reads the file.
TABLE: tuple[Engine, ...] = (
    Engine("angular", r"\.(?:component|page|ng)\.html$"),
    Engine("angular", r"\.html$", r"""\s(?:\*ng\w+|\([a-z][\w.]*\)|\[\(?[a-z][\w.-]*\)?\])="|@(?:if|for) \(.*\) \{"""),
)


def read_template(path: str, text: str) -> Template | None:
    for engine in TABLE:
        if re.search(engine.path_sign, "/" + path) and re.search(engine.text_sign, text):
            template: Template = import_module(f"{__name__}.{engine.module}").read(path, text)
            return template
    return None

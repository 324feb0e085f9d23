"""The named parts of a document. This module is the table of the readers.

Invariant: a reader sees only the masked text, and gives what it can read of a broken file.
"""

from importlib import import_module
from typing import NamedTuple

from graphkeep.core.document_kinds import Format
from graphkeep.core.model import Symbol
from graphkeep.documents.readers.parts import Page
from graphkeep.documents.readers.symbols import Comments, symbols_of

HASH = Comments(("#",))
SLASH = Comments(("//",), ("/*", "*/"))
MARKUP = Comments((), ("<!--", "-->"))


class Reader(NamedTuple):
    module: str  # in this package; it defines `read(page: Page) -> list[Part]`
    comments: Comments = Comments()


TABLE = {
    Format.YAML: Reader("yaml_tree", HASH),
    Format.JSON: Reader("json_tree", SLASH),
    Format.TOML: Reader("grammars", HASH),
    Format.INI: Reader("grammars", Comments(("#", ";"))),
    Format.PROPERTIES: Reader("grammars", Comments(("#", "!"))),
    Format.ENV: Reader("grammars", HASH),
    Format.XML: Reader("markup", MARKUP),
    Format.SQL: Reader("sql", Comments(("--",), SLASH.block)),
    Format.CSS: Reader("styles", SLASH),
    Format.SCSS: Reader("styles", SLASH),
    Format.LESS: Reader("styles", SLASH),
    Format.HTML: Reader("markup", MARKUP),
    Format.MARKDOWN: Reader("prose"),
    Format.RST: Reader("prose"),
    Format.ASCIIDOC: Reader("prose"),
    Format.DOCKERFILE: Reader("grammars", HASH),
    Format.MAKEFILE: Reader("grammars", HASH),
    Format.JUSTFILE: Reader("grammars", HASH),
    Format.PROTOBUF: Reader("grammars", SLASH),
    Format.GRAPHQL: Reader("grammars", Comments(("#", '"'), ('"""', '"""'))),
    Format.PRISMA: Reader("grammars", SLASH),
    Format.HCL: Reader("grammars", Comments(("#", "//"), SLASH.block)),
    Format.GETTEXT: Reader("grammars", HASH),
}


def read_parts(path: str, text_format: Format, masked_lines: list[str]) -> list[Symbol]:
    reader = TABLE.get(text_format)
    if reader is None:
        return []
    page = Page(path, text_format, masked_lines)
    return symbols_of(page, import_module(f"{__name__}.{reader.module}").read(page), reader.comments)

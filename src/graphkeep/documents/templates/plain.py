"""A file in a folder of templates that has no tags, or those of an engine that is not read. It can still be rendered."""

from graphkeep.documents.kinds import Format
from graphkeep.documents.templates import Template
from graphkeep.documents.templates.builder import TemplateBuilder


def read(path: str, text: str) -> Template:
    return TemplateBuilder(path, text).template(Format.NONE)

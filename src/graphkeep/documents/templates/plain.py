"""A file in a folder of templates with no tags, or with those of an unknown engine. It can still be rendered."""

from graphkeep.core.document_kinds import Format
from graphkeep.documents.templates import Template
from graphkeep.documents.templates.builder import TemplateBuilder


def read(path: str, text: str) -> Template:
    return TemplateBuilder(path, text).template(Format.NONE)

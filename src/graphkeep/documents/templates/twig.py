"""Twig. `order.total` may be a property or any of its getters, so members are only named."""

from graphkeep.core.document_kinds import Format
from graphkeep.documents.templates import Template, jinja, names
from graphkeep.documents.templates.builder import TemplateBuilder
from graphkeep.languages.names import Family


class _Reader(jinja.Reader):
    def template_name(self, spelled: str) -> str:
        return names.without_namespace(spelled)


def read(path: str, text: str) -> Template:
    b = TemplateBuilder(path, text, Family.PHP)
    _Reader(b, ("get", "is", "has")).read()
    return b.template(Format.TWIG)

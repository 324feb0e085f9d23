"""Read one document: its format and role, its named parts and, for a template or a schema, its facts."""

from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.document_kinds import Format, Role
from graphkeep.core.model import Symbol
from graphkeep.documents.formats import format_of
from graphkeep.documents.graphql.facts import document_facts
from graphkeep.documents.readers import read_parts
from graphkeep.documents.roles import has_words, role_of
from graphkeep.documents.templates import read_template
from graphkeep.languages.facts import FileFacts


class Document(NamedTuple):
    format: Format
    role: Role
    is_searched: bool  # its words go into the index
    symbols: list[Symbol]
    facts: FileFacts | None = None


def read_document(path: str, text: str, masked_lines: list[str]) -> Document:
    """Symbols and facts are made from the masked lines alone."""
    role, text_format = role_of(path, text), format_of(path, text)
    if not has_words(path, role):
        return Document(text_format, role, False, [])
    parts = read_parts(path, text_format, masked_lines)
    if reader := languages.schema_reader(path):
        return Document(text_format, role, True, parts, reader.schema_facts(path, parts, masked_lines))
    if text_format is Format.GRAPHQL:
        return Document(text_format, role, True, parts, document_facts(path, parts, masked_lines))
    if template := read_template(path, "\n".join(masked_lines)):
        # A block and the element that it fills often have one name.
        taken = {symbol.qualified_name for symbol in template.symbols}
        symbols = [*template.symbols, *(part for part in parts if part.qualified_name not in taken)]
        return Document(template.format or text_format, role, True, symbols, template.facts)
    return Document(text_format, role, True, parts)

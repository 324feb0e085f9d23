"""The named parts of a document."""

from graphkeep.core.model import Symbol
from graphkeep.documents.kinds import Format


def read_parts(path: str, text: str, masked_lines: list[str]) -> tuple[Format, list[Symbol]]:
    return Format.TEXT, []

"""Angular's templates."""

from graphkeep.documents.kinds import Format
from graphkeep.documents.templates import Template
from graphkeep.languages.facts import FileFacts


def read(path: str, text: str) -> Template:
    return Template(Format.ANGULAR, [], FileFacts())

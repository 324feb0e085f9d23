"""What sort of text a file is, as far as its place in an answer goes."""

import re
from enum import Enum, auto

from graphkeep.core.document_kinds import Role
from graphkeep.documents.purposes import is_history, is_prose
from graphkeep.store.graph import File, Graph

# Whatever their format.
PROSE_FOLDERS = re.compile(r"(?:^|/)(?:docs?|documentation|man|ISSUE_TEMPLATE)/")
# Programs read these, though they end in `.txt`.
LISTS = re.compile(r"(?:requirements|constraints|CMakeLists|robots)[\w/-]{0,40}\.txt$")
LEGAL_NAMES = ("license", "licence", "copying", "notice", "authors")


class Genre(Enum):
    CODE = auto()  # templates too
    STRUCTURED = auto()  # what else a program reads: configuration, a schema, a style sheet
    PROSE = auto()
    HISTORY = auto()  # it tells of every feature that there has been, and of nothing as it is now
    TRANSLATION = auto()
    GENERATED = auto()


def genre_of(graph: Graph, file: File) -> Genre:
    if file.key in graph.code_files:
        return Genre.CODE
    if file.role is Role.GENERATED:
        return Genre.GENERATED
    path = file.path
    if path.partition(".")[0].lower() in LEGAL_NAMES:
        return Genre.HISTORY
    if PROSE_FOLDERS.search(path) or (is_prose(path) and not LISTS.search(path)):
        return Genre.HISTORY if is_history(path) else Genre.PROSE
    return Genre.TRANSLATION if file.role else Genre.STRUCTURED


def is_manual_page(file: File) -> bool:
    """Of the files that count as code, a template that is a page of the manual."""
    return not file.language and PROSE_FOLDERS.search(file.path) is not None

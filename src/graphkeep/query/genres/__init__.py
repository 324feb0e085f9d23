"""What sort of text a file is, as far as its place in an answer goes."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from graphkeep.core.document_kinds import Role
from graphkeep.documents.purposes import is_history, is_prose
from graphkeep.documents.translations import is_main_locale, text_of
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


def text_name(file: File) -> str:
    """The same for all locales of one text, and different for any other two files."""
    return (text_of(file.path) if file.role is Role.TRANSLATION else "") or file.path


def is_other_locale(file: File) -> bool:
    return file.role is Role.TRANSLATION and not is_main_locale(file.path)


def by_text(files: Iterable[File]) -> dict[File, list[File]]:
    """One file for each text, which is its main locale or else its first, with the other locales."""
    locales: dict[str, list[File]] = {}
    for file in sorted(files, key=is_other_locale):
        locales.setdefault(text_name(file), []).append(file)
    return {first: others for first, *others in locales.values()}

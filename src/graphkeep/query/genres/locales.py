"""The files that hold one text in several languages."""

from collections.abc import Iterable

from graphkeep.core.document_kinds import Role
from graphkeep.documents.translations import is_main_locale, text_of
from graphkeep.store.graph import File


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

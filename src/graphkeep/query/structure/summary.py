"""What the graph holds, and what it had to leave out."""

from collections import Counter
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.document_kinds import Format, Role
from graphkeep.documents.formats import SUFFIXES, format_of
from graphkeep.masking import is_secret_file
from graphkeep.store.graph import File, Graph
from graphkeep.worktree.sources import TOO_LARGE, has_binary_suffix


class Summary(NamedTuple):
    files: dict[str, int]  # by language
    symbols: int
    edges: dict[str, int]  # by kind
    unresolved_calls: int
    skipped: dict[str, str]  # the reason, by path
    syntax_errors: dict[str, int]  # the first line, by path


class Documents(NamedTuple):
    templates: dict[str, int]  # by engine
    with_parts: dict[str, int]  # by format
    plain: int
    generated: int
    translations: int


class Unread(NamedTuple):
    binary: int
    secret: tuple[str, ...]
    too_large: tuple[str, ...]


def summarise(graph: Graph) -> Summary:
    files = list(graph.files.values())
    indexed = [file for file in files if file.language and not file.skipped]
    return Summary(
        dict(Counter(file.language for file in indexed).most_common()),
        graph.symbol_total(),
        graph.edge_counts(),
        graph.unresolved_count(),
        {file.path: file.skipped for file in files if file.skipped and _is_missed(file)},
        {file.path: file.error_line for file in files if file.error_line},
    )


def documents_of(graph: Graph) -> Documents:
    files = [file for file in graph.files.values() if file.format]
    roles = Counter(file.role for file in files)
    formats = dict(Counter(file.format for file in files if file.role is Role.ORDINARY).most_common())
    plain = formats.pop(Format.TEXT, 0)
    return Documents(
        {name: number for name, number in formats.items() if name not in SUFFIXES},
        {name: number for name, number in formats.items() if name in SUFFIXES},
        plain,
        roles[Role.GENERATED],
        roles[Role.TRANSLATION],
    )


def left_out_of(graph: Graph, listed: list[str]) -> Unread:
    """Of the listed files, those whose text is in no answer."""
    files = {file.path: file for file in graph.files.values()}
    others = [path for path in dict.fromkeys(listed) if path not in files and not graph.is_hidden(path)]
    binary = set(filter(has_binary_suffix, others))
    binary.update(path for path, file in files.items() if _is_binary(file) and not _is_missed(file))
    return Unread(
        len(binary),
        tuple(sorted(path for path in others if path not in binary and is_secret_file(path))),
        tuple(path for path, file in files.items() if file.skipped == TOO_LARGE),
    )


def _is_binary(file: File) -> bool:
    return file.skipped.startswith("binary")


def _is_missed(file: File) -> bool:
    """Whether a user would expect a skipped file to be read, and so wants the reason."""
    if languages.is_indexed(file.path):
        return True
    if file.skipped == TOO_LARGE or file.skipped.endswith("link"):
        return False
    return not _is_binary(file) or format_of(file.path, "") is not Format.TEXT

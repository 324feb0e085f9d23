"""The log of what files were before a refresh. It tells which names an edit has removed."""

import json
from typing import NamedTuple

from graphkeep.core.document_kinds import Format, Role
from graphkeep.core.kinds import SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.names import LanguageName
from graphkeep.store.graph import File, Graph


class Former(NamedTuple):
    file: File
    text: str  # masked, and empty for a file that is new
    symbols: list[Symbol]  # without their signatures and docs


def former_files(graph: Graph, revision: int) -> list[Former]:
    """Of each file that has changed after that revision, the earliest state. A refresh of very many logs only some."""
    earliest: dict[str, Former] = {}
    for path, language, text_format, role, text, symbols in graph.former_rows(revision):
        if path not in earliest and not graph.is_hidden(path):
            file = File(0, path, LanguageName(language), "", 0, False, 0, Format(text_format), Role(role))
            earliest[path] = Former(file, text, [_symbol(path, *row) for row in json.loads(symbols)])
    return list(earliest.values())


def _symbol(path: str, qualified_name: str, name: str, kind: str, line: int, end_line: int, local: int) -> Symbol:
    return Symbol(path, qualified_name, name, SymbolKind(kind), line, end_line, line, "", "", bool(local))

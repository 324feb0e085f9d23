"""Extract one file, and let each framework that it shows a sign of add to its facts."""

import re
from functools import cache
from importlib import import_module
from typing import NamedTuple, cast

from graphkeep import languages
from graphkeep.frameworks import Entry
from graphkeep.frameworks.table import TABLE
from graphkeep.frameworks.trace import TracedFile
from graphkeep.frameworks.wiring.reader import Wiring
from graphkeep.languages.extract import Extraction, extract
from graphkeep.languages.names import Family
from graphkeep.worktree.sources import is_test


class _Signs(NamedTuple):
    entry: Entry
    in_text: list[re.Pattern[str]]
    in_path: re.Pattern[str]


@cache
def _signs(family: Family, in_test: bool) -> list[_Signs]:
    return [
        _Signs(entry, [re.compile(sign) for sign in entry.signs], re.compile(entry.path_sign or "(?!)"))
        for entry in TABLE
        if family in entry.families and (entry.reads_tests or not in_test)
    ]


def extract_with_frameworks(path: str, text: str) -> Extraction:
    shown = [
        entry
        for entry, in_text, in_path in _signs(languages.family_of(path), is_test(path))
        if in_path.search("/" + path) or any(sign.search(text) for sign in in_text)
    ]
    if not shown:
        return extract(path, text)
    extraction = extract(path, text, TracedFile)
    file = cast(TracedFile, extraction.builder)
    file.root, file.top_level = extraction.root, extraction.top_level
    for name in dict.fromkeys(entry.module for entry in shown):
        module = import_module(f"graphkeep.frameworks.{name}")
        if hasattr(module, "RULES"):
            Wiring(file).apply(module.RULES)
        if hasattr(module, "read"):
            module.read(file)
    file.close()
    return extraction._replace(error_line=extraction.error_line or file.error_line)

"""Extract one file, and let each framework that it shows a sign of add to its facts."""

from functools import partial
from importlib import import_module
from typing import cast

from graphkeep.frameworks.reading.signs import readers_for
from graphkeep.frameworks.trace import TracedFile
from graphkeep.languages.extract import Extraction, extract
from graphkeep.worktree.sources import is_test


def extract_with_frameworks(path: str, text: str) -> Extraction:
    readers = readers_for(path, text)
    if not readers:
        return extract(path, text)
    extraction = extract(path, text, partial(TracedFile, is_test=is_test(path)))
    file = cast(TracedFile, extraction.builder)
    file.root, file.top_level = extraction.root, extraction.top_level
    for name in readers:
        module = import_module(f"graphkeep.frameworks.{name}")
        if hasattr(module, "RULES"):
            from graphkeep.frameworks.wiring.reader import Wiring

            Wiring(file).apply(module.RULES)
        if hasattr(module, "read"):
            module.read(file)
    file.close()
    return extraction._replace(error_line=extraction.error_line or file.error_line)

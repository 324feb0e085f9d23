"""The store as the linker sees it, and the conditions that linking runs under."""

import gc
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from graphkeep.languages.facts import FileFacts, decode_facts
from graphkeep.languages.language import Layout
from graphkeep.languages.names import Family
from graphkeep.link.linker import Answers, Linker
from graphkeep.link.values import is_prelude
from graphkeep.store.facts import FactsReader, encode_answers

# Enough to follow a type through several hundred definitions, and well within the C stack.
RECURSION_LIMIT = 10_000


class StoredProject:
    def __init__(self, reader: FactsReader) -> None:
        self._reader = reader
        self._layout: Layout | None = None

    def facts(self, path: str) -> FileFacts | None:
        if is_prelude(path):
            from graphkeep.languages.extract import prelude_facts

            return prelude_facts(Family(path[1:]))
        encoded = self._reader.encoded_facts(path)
        return decode_facts(encoded) if encoded else None

    def files_in(self, group: str) -> list[str]:
        return self._reader.files_in(group)

    def layout(self) -> Layout:
        self._layout = self._layout or Layout(self._reader.source_paths(), self._reader.manifests())
        return self._layout

    def answers_given_by(self, owner: str) -> Iterable[tuple[str, Answers]]:
        return self._reader.answers_given_by(owner)


def answer_rows(linker: Linker) -> Iterator[tuple[str, str, bytes]]:
    return ((asker, owner, encode_answers(answers)) for asker, owner, answers in linker.answers_received())


@contextmanager
def bulk_work() -> Iterator[None]:
    """Millions of small objects live until the end, and looking for garbage among them finds none."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        sys.setrecursionlimit(limit)

"""The store as the linker sees it."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from graphkeep.languages.facts import FileFacts, decode_facts
from graphkeep.languages.language import Layout
from graphkeep.link.engine.values import described_by, is_prelude
from graphkeep.store.facts import FactsReader, encode_answers

if TYPE_CHECKING:
    from graphkeep.link.engine.questions import Answers
    from graphkeep.link.linker import Linker


class StoredProject:
    def __init__(self, reader: FactsReader) -> None:
        self._reader = reader
        self._layout: Layout | None = None

    def facts(self, path: str) -> FileFacts | None:
        if is_prelude(path):
            from graphkeep.languages.extract import prelude_facts

            return prelude_facts(*described_by(path))
        encoded = self._reader.encoded_facts(path)
        return decode_facts(encoded) if encoded else None

    def files_in(self, group: str) -> list[str]:
        return self._reader.files_in(group)

    def layout(self) -> Layout:
        self._layout = self._layout or Layout(self._reader.source_paths(), self._reader.manifests())
        return self._layout

    def answers_given_by(self, owner: str) -> Iterable[tuple[str, "Answers"]]:
        return self._reader.answers_given_by(owner)


def answer_rows(linker: "Linker") -> Iterator[tuple[str, str, bytes]]:
    return ((asker, owner, encode_answers(answers)) for asker, owner, answers in linker.answers_received())

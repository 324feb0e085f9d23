"""What a session is working on, against which a follow-up is read.

Invariant: it holds ids, and words that those ids spell. So it holds nothing that was only typed, and no secret.
"""

from collections.abc import Iterable, Sequence

from graphkeep.core.ids import SymbolId
from graphkeep.core.name_words import singular
from graphkeep.core.words import searchable_prose

MAX_EDITED = 8
MAX_SENT = 4
MAX_WORDS = 12


class Conversation:
    """Its attributes are what is stored of it."""

    def __init__(self, words: Sequence[str] = (), sent: Sequence[SymbolId] = (), edited: Sequence[SymbolId] = ()):
        self.words = list(words)  # of the request that began the topic
        self.sent = list(sent)  # for that request, the best first
        self.edited = list(edited)  # since then, the latest first

    def begin(self, words: Iterable[str], sent: Iterable[SymbolId]) -> None:
        self.sent, self.edited = list(dict.fromkeys(sent))[:MAX_SENT], []
        spelled = stems_of(" ".join(self.sent))
        self.words = [word for word in dict.fromkeys(words) if singular(word) in spelled][:MAX_WORDS]

    def add_edits(self, symbols: Iterable[SymbolId]) -> None:
        self.edited = list(dict.fromkeys([*symbols, *self.edited]))[:MAX_EDITED]


def stems_of(text: str) -> set[str]:
    return {singular(word) for word in set(searchable_prose(text).split())}

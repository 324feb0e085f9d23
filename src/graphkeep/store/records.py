"""What a worker hands to the store for one file."""

from msgspec import Struct

from graphkeep.core.document_kinds import Format, Role
from graphkeep.core.kinds import PART_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.names import Family, LanguageName

# A worker that spends this much of the processor's time on one file ends itself.
MAX_PARSE_SECONDS = 30


def shape_of(kind: SymbolKind, signature: str) -> str:
    """The part of a signature that users rest on. The value of a field or a document's part is its body."""
    if kind in PART_KINDS:
        return ""
    return signature.partition("=")[0].rstrip() if kind is SymbolKind.FIELD else signature


class Entry(Struct, array_like=True):
    """A symbol, a digest of its own text, and the words that find it. A field has none: its owner's hold them."""

    symbol: Symbol
    digest: int
    name_words: str = ""
    owner_words: str = ""  # empty only where there are no words at all
    doc_words: str = ""
    body_words: str = ""


class FileRecord(Struct, array_like=True):
    path: str
    digest: str
    skipped: str = ""
    error_line: int = 0
    manifest: str | None = None
    facts: bytes = b""
    groups: list[str] = []
    entries: list[Entry] = []
    masked_lines: dict[int, str] = {}
    scan: bytes = b""
    format: Format = Format.NONE
    role: Role = Role.ORDINARY
    # Where the path does not tell them.
    language: LanguageName = LanguageName.NONE
    family: Family = Family.NONE
    text: str | None = None  # masked, where an edit may remove a name that other files spell
    has_long_lines: bool = False  # whose ends are not in the word index

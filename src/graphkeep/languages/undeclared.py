"""The members that a language or a library gives a class, and that no code declares."""

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder


def method_giving(b: Builder, result: int) -> int:
    method = b.anonymous(SymbolKind.METHOD)
    method.signatures.append(b.add(f.Signature((), result)))
    return b.defined(method)

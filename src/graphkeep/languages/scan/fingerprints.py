"""The fingerprints of a file's functions, by winnowing over their masked tokens."""

import zlib
from array import array
from collections.abc import Iterator
from functools import cache

from graphkeep.core.kinds import CALLABLE_KINDS, SymbolKind
from graphkeep.core.model import Symbol
from graphkeep.languages.scan.prints import FunctionPrint, grams_of
from graphkeep.languages.scan.tokens import LITERAL, NAME, Tokens

# Shorter functions are alike by chance. A rule's own `min_tokens` can only ask for more.
MIN_TOKENS = 30
# A body with fewer different 4-grams holds no logic: it hands its parameters on, or stores them.
MIN_VARIETY = 24
CODE_BYTES = array("I").itemsize
GRAM_BYTES = 4 * CODE_BYTES
WINDOW = 4

COMPARED_KINDS = CALLABLE_KINDS | {SymbolKind.PROPERTY}
SIGNATURE_HOLDERS = (SymbolKind.INTERFACE, SymbolKind.TYPE)
ASYNC = frozenset({zlib.crc32(b"async"), zlib.crc32(b"await")})
COMMA, SEMICOLON, *CLOSERS = (array("I", [zlib.crc32(mark)]).tobytes() for mark in b", ; ) ] }".split())


def function_prints(symbols: list[Symbol], tokens: Tokens) -> Iterator[FunctionPrint]:
    types = {symbol.qualified_name for symbol in symbols if symbol.kind in SIGNATURE_HOLDERS}
    for symbol in symbols:
        name, span = symbol.qualified_name, (symbol.line, symbol.end_line)
        if symbol.in_test or symbol.kind not in COMPARED_KINDS or len(codes := tokens.between(*span)) < MIN_TOKENS:
            continue
        if (inner := tokens.body_of(*span)) is None:
            # A member of a type may be all signature.
            inner = [] if name.partition(".")[0] in types else codes
        body = bytes(map(_byte_of, array("I", _unformatted(inner))))
        if _is_varied(body):
            is_async, digests = not ASYNC.isdisjoint(codes), tokens.digests(*span, inner)
            yield FunctionPrint(name, *span, len(codes), _fingerprints_of(codes), body, is_async, *digests)


def shape_digest(codes: list[int]) -> int:
    return zlib.crc32(_unformatted(codes))


def _unformatted(codes: list[int]) -> bytes:
    """Packed, and without the punctuation that is a matter of style."""
    packed = array("I", codes).tobytes()
    for closer in CLOSERS:
        packed = packed.replace(COMMA + closer, closer)
    return packed.replace(SEMICOLON, b"")


@cache
def _byte_of(code: int) -> int:
    """Rarely, two kinds of token get one byte. That only makes two functions look a little more alike."""
    return code if code in (NAME, LITERAL) else 3 + code % 251


def _is_varied(body: bytes) -> bool:
    """The start of nearly any body settles it."""
    return any(len(set(grams_of(part))) >= MIN_VARIETY for part in (body[: 2 * MIN_VARIETY], body))


def _fingerprints_of(codes: list[int]) -> bytes:
    """The least hash in each window of 4-grams, so that a shared run of code shares fingerprints."""
    packed, digest = _unformatted(codes), zlib.crc32
    grams = [digest(packed[at : at + GRAM_BYTES]) for at in range(0, len(packed) - GRAM_BYTES + 1, CODE_BYTES)]
    # The lesser of each two, twice over, is the least of four. Calling `min` would take three times as long.
    for step in (1, WINDOW // 2):
        grams = [one if one < other else other for one, other in zip(grams, grams[step:], strict=False)]
    return array("I", sorted(set(grams))).tobytes()

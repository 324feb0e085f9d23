"""The words of a text as short digests. They tell whether it may spell a name, and cannot be read back."""

import zlib
from array import array
from collections.abc import Iterable

from graphkeep.languages.pointers import DIGEST_BITS

_IN_WORDS = bytes(byte if byte > 127 or chr(byte).isalnum() or chr(byte) == "_" else ord(" ") for byte in range(256))


def _digests(text: bytes) -> Iterable[int]:
    return map(DIGEST_BITS.__and__, map(zlib.crc32, set(text.translate(_IN_WORDS).split())))


def packed_words(text: bytes) -> bytes:
    return array("I", sorted(_digests(text))).tobytes()


def unpacked(words: bytes) -> "array[int]":
    return array("I", words)


def digest_of(name: str) -> int:
    """Of its last word, since `valid?`, `#count` and `Cart.total` are spelled by that."""
    words = name.encode().translate(_IN_WORDS).split()
    return zlib.crc32(words[-1] if words else b"") & DIGEST_BITS


def without_words(words: bytes, unwanted: Iterable[str]) -> bytes:
    return array("I", sorted(set(unpacked(words)).difference(_digests(" ".join(unwanted).encode())))).tobytes()

"""What is stored of a function to find its copies."""

from collections.abc import Iterator

from msgspec import Struct


class FunctionPrint(Struct, array_like=True, gc=False):
    """Of a function that is long enough to count as a copy."""

    name: str
    line: int
    end_line: int
    tokens: int
    fingerprints: bytes  # 32-bit numbers
    body: bytes  # a byte for each token
    is_async: bool
    wording: int  # a digest of its body, unmasked
    table: int  # a digest of its labels and literals if it only lists values, else 0


def grams_of(body: bytes) -> Iterator[tuple[int, ...]]:
    return zip(body, body[1:], body[2:], body[3:], strict=False)

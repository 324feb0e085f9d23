"""Messages on a pipe, each after its length."""

from collections.abc import Iterator
from typing import IO

HEADER_BYTES = 4
# A worker that spends this much of the processor's time on one file ends itself.
MAX_PARSE_SECONDS = 30


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(HEADER_BYTES, "big") + payload


def frames(stream: IO[bytes]) -> Iterator[bytes]:
    """The whole ones. A writer that dies may leave half of one."""
    while size := int.from_bytes(stream.read(HEADER_BYTES), "big"):
        if len(payload := stream.read(size)) == size:
            yield payload

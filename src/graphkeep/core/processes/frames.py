"""What a worker writes: replies on a pipe, each after its length."""

from collections.abc import Iterator
from typing import IO

HEADER_BYTES = 4
# Stands before a worker's own account of its failure, on its stderr.
FAILURE_MARK = "graphkeep: "


def frame(payload: bytes) -> bytes:
    return len(payload).to_bytes(HEADER_BYTES, "big") + payload


def frames(stream: IO[bytes]) -> Iterator[bytes]:
    """The whole ones. A writer that dies may leave half of one."""
    while size := int.from_bytes(stream.read(HEADER_BYTES), "big"):
        if len(payload := stream.read(size)) == size:
            yield payload

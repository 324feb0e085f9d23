"""The process that parses. It reads a root and paths on stdin, and writes one record for each path in turn.

A parser can crash or stall on hostile input, so no other process runs one on the repository's files.
"""

import gc
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path

import msgspec

from graphkeep import languages
from graphkeep.core.processes.attempts import OUT_OF_MEMORY, time_limit
from graphkeep.core.processes.frames import MAX_PARSE_SECONDS, frame
from graphkeep.frameworks.extract import extract_with_frameworks
from graphkeep.index.entries import entries_for
from graphkeep.index.secrets import mask, without_secrets
from graphkeep.languages.facts import encode_facts
from graphkeep.languages.manifest_errors import manifest_error_line
from graphkeep.store.records import FileRecord
from graphkeep.workspace.sources import read_source

RECURSION_LIMIT = 12_000


def index_file(root: Path, path: str) -> FileRecord:
    source = read_source(root, path)
    if source.skipped:
        return FileRecord(path, source.digest, source.skipped)
    masked = mask(path, source.text)
    manifest = "\n".join(masked.lines) if languages.is_manifest(path) else None
    if languages.entry_for(path) is None:
        error_line = manifest_error_line(path, source.text)
        return FileRecord(path, source.digest, "", error_line, manifest, masked_lines=masked.changed)
    try:
        extraction = extract_with_frameworks(path, source.text)
        facts = extraction.facts
        symbols, facts.routes = without_secrets(path, extraction, masked)
        entries = entries_for(path, source.text, symbols, masked.changed)
    except RecursionError:
        return FileRecord(path, source.digest, "nested too deeply")
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        return FileRecord(path, source.digest, f"graphkeep failed on it ({error!r:.200})")
    groups = [*facts.groups, facts.namespace] if facts.namespace else facts.groups
    return FileRecord(
        path, source.digest, "", extraction.error_line, manifest, encode_facts(facts), groups, entries, masked.changed
    )


def serve(read: Callable[[Path, str], FileRecord]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.set_threshold(50_000)
    root, paths = msgspec.msgpack.decode(sys.stdin.buffer.read(), type=tuple[bytes, list[str]])
    for path in paths:
        try:
            with time_limit(MAX_PARSE_SECONDS):
                message = frame(msgspec.msgpack.encode(read(Path(os.fsdecode(root)), path)))
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        sys.stdout.buffer.write(message)
        sys.stdout.buffer.flush()


def serve_facts(facts_of: Callable[[Path, str, str], bytes]) -> None:
    """For a worker that makes something else of each file, from the root, the path and the text."""

    def read(root: Path, path: str) -> FileRecord:
        source = read_source(root, path)
        if source.skipped:
            return FileRecord(path, source.digest, source.skipped)
        try:
            return FileRecord(path, source.digest, facts=facts_of(root, path, source.text))
        except (ImportError, MemoryError):
            raise
        except Exception as error:
            return FileRecord(path, source.digest, repr(error))

    serve(read)


if __name__ == "__main__":
    serve(index_file)

"""The worker that parses. It is given a root and paths, and replies with one record for each path in turn.

A parser can crash or stall on hostile input, so no other process runs one on the repository's files.
"""

import gc
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from graphkeep import languages
from graphkeep.core.processes.attempts import time_limit
from graphkeep.core.processes.serving import serve
from graphkeep.documents.document import read_document
from graphkeep.documents.purposes import is_prose
from graphkeep.documents.roles import has_words, role_of
from graphkeep.frameworks.reading.extract import extract_with_frameworks
from graphkeep.index.entries import MAX_LINE_CHARS, entries_for, entry_without_words
from graphkeep.index.scan_secrets import remove_secrets
from graphkeep.index.secrets import Masked, mask, without_secrets
from graphkeep.languages.extract import Extraction
from graphkeep.languages.facts import FileFacts, encode_facts
from graphkeep.languages.manifest_errors import manifest_error_line
from graphkeep.languages.scan.file_names import file_names_in
from graphkeep.languages.scan.packages import read_packages
from graphkeep.languages.scan.record import Mentions, Scan, Scanned, encode_scanned
from graphkeep.languages.scan.source import scan_source
from graphkeep.languages.scan.text import read_as_text
from graphkeep.store.records import MAX_PARSE_SECONDS, FileRecord
from graphkeep.worktree.sources import is_notebook, is_test, read_source

RECURSION_LIMIT = 12_000


def index_file(root: Path, path: str) -> FileRecord:
    source = read_source(root, path)
    if source.skipped:
        return FileRecord(path, source.digest, source.skipped)
    is_source = languages.entry_told_by(path, source.text) is not None
    is_quoted = is_source or languages.is_manifest(path) or has_words(path, role_of(path, source.text))
    # Nothing is stored of any other file's text, so it is masked when it is asked for.
    masked = mask(path, source.text) if is_quoted else Masked([], {}, [], [], [])
    manifest = "\n".join(masked.lines) if languages.steers_imports(path, source.text) else None
    try:
        read = _source_record if is_source else _document_record
        record = read(FileRecord(path, source.digest, masked_lines=masked.changed), source.text, masked)
    except RecursionError:
        return FileRecord(path, source.digest, "nested too deeply")
    except (ImportError, MemoryError):
        raise
    except Exception as error:
        return FileRecord(path, source.digest, f"graphkeep failed on it ({error!r:.200})")
    record.manifest = manifest
    if has_words(path, record.role) and not is_test(path) and (record.facts or not is_prose(path)):
        record.text = "\n".join(masked.lines) if masked.changed else source.text
    record.has_long_lines = max(map(len, masked.lines), default=0) > MAX_LINE_CHARS
    return record


def _source_record(record: FileRecord, text: str, masked: Masked) -> FileRecord:
    path = record.path
    extraction = extract_with_frameworks(path, text)
    # The debt rules read a script without a suffix, or a notebook, as text.
    told = None if languages.entry_for(path) else languages.entry_told_by(path, text)
    scanned = Scanned(Scan(), Mentions()) if told else _scan(path, extraction, text)
    if masked.secrets:
        remove_secrets(scanned, text.split("\n"), masked.lines)
    symbols, facts = without_secrets(path, extraction, masked)
    if told:
        record.language = told.name
    else:
        facts.mentions, record.scan = encode_scanned(scanned.mentions), encode_scanned(scanned.scan)
    record.error_line = 0 if is_notebook(path) else extraction.error_line
    record.entries, record.role = entries_for(path, text, symbols, masked.changed), role_of(path, text)
    return _with_facts(record, facts)


def _document_record(record: FileRecord, text: str, masked: Masked) -> FileRecord:
    # It loads the readers of routes, which the refresh of most source files does without.
    from graphkeep.frameworks.links.templates import document_routes, may_have_links

    path = record.path
    document = read_document(path, text, masked.lines)
    record.format, record.role = document.format, document.role
    record.error_line = manifest_error_line(path, text) if languages.is_manifest(path) else 0
    if document.is_searched:
        record.entries = entries_for(path, text, document.symbols, masked.changed)
    else:
        record.entries = [entry_without_words(path, text)]
    facts = document.facts
    is_markup = document.is_searched and may_have_links(path, is_template=facts is not None)
    if is_markup and (routes := document_routes(path, "\n".join(masked.lines))):
        facts = facts or FileFacts()
        facts.routes = routes
    return _with_facts(record, facts) if facts else record


def _with_facts(record: FileRecord, facts: FileFacts) -> FileRecord:
    record.facts, record.family = encode_facts(facts), facts.family
    record.groups = [*facts.groups, facts.namespace] if facts.namespace else facts.groups
    return record


def _scan(path: str, extraction: Extraction, text: str) -> Scanned:
    """A fault in the scan must not cost the graph its file. As text, the file still keeps alive what it names."""
    try:
        return scan_source(extraction, text, is_test=is_test(path))
    except (ImportError, MemoryError):
        raise
    except Exception:
        scanned = Scanned(Scan(), Mentions())
        read_as_text(path, text, *scanned)
        scanned.scan.file_names = file_names_in(path, text)
        read_packages(path, text, scanned.scan)
        return scanned


def serve_records(read: Callable[[Path, str], FileRecord]) -> None:
    def records(root: str, paths: list[str]) -> Iterator[FileRecord]:
        for path in paths:
            with time_limit(MAX_PARSE_SECONDS):
                record = read(Path(root), path)
            yield record
            # The next file then finds this one's memory free, and still in the processor's cache.
            gc.collect(0)

    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.disable()
    serve(records)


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

    serve_records(read)


if __name__ == "__main__":
    serve_records(index_file)

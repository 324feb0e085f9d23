"""The process that scans. It speaks as the one that parses for the graph does, and is as free to crash."""

from pathlib import Path

from graphkeep.debt.scan.record import encode_scan
from graphkeep.debt.scan.source import scan_source
from graphkeep.index.worker import serve
from graphkeep.store.records import FileRecord
from graphkeep.workspace.sources import read_source


def scan_file(root: Path, path: str) -> FileRecord:
    source = read_source(root, path)
    if source.skipped:
        return FileRecord(path, source.digest, source.skipped)
    try:
        return FileRecord(path, source.digest, facts=encode_scan(scan_source(path, source.text)))
    except ImportError:
        raise
    except Exception as error:
        return FileRecord(path, source.digest, repr(error))


if __name__ == "__main__":
    serve(scan_file)

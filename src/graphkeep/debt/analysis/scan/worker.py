"""The process that scans. It speaks as the one that parses for the graph does, and is as free to crash."""

from graphkeep.debt.analysis.scan.record import encode_scan
from graphkeep.debt.analysis.scan.secrets import without_secrets
from graphkeep.debt.analysis.scan.source import scan_source
from graphkeep.index.worker import serve_facts

if __name__ == "__main__":
    serve_facts(lambda root, path, text: encode_scan(without_secrets(path, text, scan_source(path, text))))

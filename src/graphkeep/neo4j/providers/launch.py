"""One run of a server, as its owner, its watchdog and a later clean-up all read it."""

from pathlib import Path
from typing import NamedTuple

LOG_NAME = "server.log"
# Enough for a server that keeps its data to write it out.
STOP_SECONDS = 30


class Launch(NamedTuple):
    provider: str  # "local", or a container runtime's name
    program: str  # that runtime, or Neo4j's folder of libraries
    folder: str  # the run's own, which also names its container
    port: int
    heap: str
    kept: str  # the folder of the data to keep; empty for none

    @property
    def place(self) -> Path:
        return Path(self.folder)

    def settings(self) -> dict[str, str]:
        return {
            "server.http.enabled": "false",
            "server.memory.pagecache.size": "256m",
            "dbms.usage_report.enabled": "false",
            "dbms.security.allow_csv_import_from_file_urls": "false",
            # The logs would take 256 MB each from the start, and be kept for days.
            "db.tx_log.preallocate": "false",
            "db.tx_log.rotation.retention_policy": "keep_none",
            # A server that keeps its data would idle for ten seconds as it stops. A runtime kills it after as many.
            "internal.dbms.bolt.netty_server_shutdown_quiet_period": "0",
        }

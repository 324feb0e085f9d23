"""What `init` did, so that `uninstall` can tell it from what was there. It holds none of the settings' values.

A later release must be able to read it: add fields with defaults, and rename none.
"""

from pathlib import Path

import msgspec

RECORD_NAME = "graphkeep-wiring.json"


class FileRecord(msgspec.Struct, omit_defaults=True):
    is_new: bool = False
    seed: str = ""  # the empty document that a file without one was given
    empty: dict[str, str] = {}  # by place: how a container was spelt while it was still empty
    added: dict[str, list[str]] = {}  # by piece: the agents that need it


class Record(msgspec.Struct, omit_defaults=True):
    agents: list[str] = []
    files: dict[str, FileRecord] = {}
    new_folders: list[str] = []
    scope: tuple[str | None, str] | None = None  # the config before and after `--scope`


def read_record(file: Path) -> Record:
    """Without one, `uninstall` goes by what the entries look like."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=Record)
    except (OSError, msgspec.DecodeError):
        return Record()


def record_text(record: Record) -> str | None:
    return None if record == Record(new_folders=record.new_folders) else msgspec.json.encode(record).decode()

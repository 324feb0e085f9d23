"""The data that outlives a started server: a folder for each repository, and with a container also its volumes."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.config import user_folders
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import write_atomically
from graphkeep.neo4j.naming import key_of
from graphkeep.neo4j.providers import container, local
from graphkeep.store.database import writer_lock

RECORD_NAME = "kept.json"


class Kept(NamedTuple):
    name: str
    provider: str
    program: str
    folder: str

    def size(self) -> int | None:
        """In bytes. A runtime's volumes cannot be measured from here."""
        files = (path for path in Path(self.folder).rglob("*") if path.is_file())
        return sum(path.stat().st_size for path in files) if self.provider == local.NAME else None


def _shelf() -> Path:
    return user_folders.data_folder() / "neo4j"


def all_kept() -> list[Kept]:
    return sorted(Kept(*json.loads(record.read_bytes())) for record in _shelf().glob(f"*/{RECORD_NAME}"))


@contextmanager
def claimed(name: str, provider: str, program: str) -> Iterator[str]:
    """Yields the folder, or an empty string while another command's server has it."""
    folder = _shelf() / f"{key_of(name)}_{provider}"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with writer_lock(folder, 0) as is_held:
        if is_held:
            write_atomically(folder / RECORD_NAME, json.dumps(Kept(name, provider, program, str(folder))).encode())
        yield str(folder) if is_held else ""


def delete_kept(kept: Kept) -> None:
    folder = _shelf() / Path(kept.folder).name
    with writer_lock(folder, 0) as is_held:
        if not is_held:
            raise GraphkeepError(f"A running graphkeep command is using the data of {kept.name}. End it first.")
        if kept.provider != local.NAME and not container.remove_volumes(kept.program, kept.folder):
            raise GraphkeepError(f"{kept.provider} did not remove the volumes of {kept.name}. Check that it runs.")
        if (folder / "data").exists():
            shutil.rmtree(folder / "data")
    shutil.rmtree(folder)

"""Give one file another content, and keep all else about it."""

import os
import shutil
from contextlib import suppress
from functools import partial
from pathlib import Path

from graphkeep.core.files import flush_file, once_closed


def put(file: Path, content: bytes, spare_name: str) -> None:
    """A reader sees the old content or the new, unless the file has hard links: a swap would part it from those."""
    if has_other_names(file):
        with file.open("r+b") as stream:
            stream.write(content)
            stream.truncate()
            flush_file(stream)
        return
    spare = file.with_name(spare_name)
    try:
        with open(spare, "xb", opener=partial(os.open, mode=0o600)) as stream:
            if hasattr(os, "chown"):
                with suppress(PermissionError):
                    os.chown(spare, file.stat().st_uid, file.stat().st_gid)
            shutil.copystat(file, spare)
            stream.write(content)
            flush_file(stream)
        once_closed(partial(os.replace, spare, file))
    finally:
        spare.unlink(missing_ok=True)


def has_other_names(file: Path) -> bool:
    return file.stat().st_nlink > 1


def is_torn(content: bytes, old: bytes, new: bytes) -> bool:
    """Whether it is what a write in place leaves half-way: it has no byte that is not one of theirs at that offset."""
    shorter, longer = sorted((old, new), key=len)
    if not len(shorter) <= len(content) <= len(longer):
        return False
    choices = zip(longer, shorter + longer[len(shorter) :], strict=True)
    return all(byte in pair for byte, pair in zip(content, choices, strict=False))

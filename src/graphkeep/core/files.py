"""Files and input, handled so that a crash, a loop of links or an endless stream does no harm."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from graphkeep.core.errors import GraphkeepError

# An agent sends a hook the whole of the file that it edited, which may be a notebook with pictures.
MAX_INPUT_BYTES = 64_000_000
OPEN_FILE_SECONDS = 5


def read_stdin() -> bytes:
    content = sys.stdin.buffer.read(MAX_INPUT_BYTES + 1)
    if len(content) > MAX_INPUT_BYTES:
        raise GraphkeepError(f"The input on stdin is larger than {MAX_INPUT_BYTES // 1_000_000} MB.")
    return content


def real_path(path: str | Path) -> Path:
    """`Path.resolve` raises on a loop of links before Python 3.13."""
    return Path(os.path.realpath(path))


def path_from(root: Path, path: str | Path) -> str:
    """Relative, unless it is on another of Windows' drives."""
    try:
        return os.path.relpath(path, root)
    except ValueError:
        return str(path)


def paths_inside(root: Path, files: Iterable[Path]) -> list[str]:
    """From the root, of those that lie below it once links are followed."""
    return [file.relative_to(root).as_posix() for file in map(real_path, files) if file.is_relative_to(root)]


def folders_up_to(top: Path, folder: Path) -> list[Path]:
    """The folder itself comes first."""
    return [above for above in (folder, *folder.parents) if above.is_relative_to(top)]


def prefix_from(top: Path, folder: Path) -> str:
    """What turns a path from the folder into one from `top`."""
    return "".join(f"{part}/" for part in folder.relative_to(top).parts)


def common_ending(one: str, other: str) -> int:
    """How many of their last names two paths share."""
    pairs = list(zip(reversed(one.split("/")), reversed(other.split("/")), strict=False))
    return next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))


def read_if_file(file: Path) -> bytes:
    """Empty for one that cannot be read. A link is followed, and a pipe or a device is not opened."""
    with suppress(OSError, ValueError):
        if file.is_file():
            return file.read_bytes()
    return b""


def write_atomically(path: Path, content: bytes) -> None:
    """A reader, or a crash, sees the old content or the new. Permissions are kept, and a link is not followed."""
    temporary = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with temporary.open("xb") as file:
            if path.exists():
                os.chmod(temporary, path.stat().st_mode & 0o777)
            file.write(content)
        once_closed(lambda: os.replace(temporary, path))
    finally:
        temporary.unlink(missing_ok=True)


def flush_file(stream: IO[bytes]) -> None:
    """To the disk, so that a power cut cannot lose it while keeping what is written next."""
    stream.flush()
    _flush(stream.fileno())


@contextmanager
def flushing(path: Path) -> Iterator[None]:
    """Starts a file on its way to the disk, so that a later flush has little to wait for. That one tells any error."""
    from threading import Thread

    def flush() -> None:
        with suppress(OSError):
            os.fsync(stream.fileno())

    with path.open("r+b") as stream:
        thread = Thread(target=flush)
        thread.start()
        try:
            yield
        finally:
            thread.join()


def flush_folder(folder: Path) -> None:
    """The same for the names in it. Windows and some network file systems have no such call."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _flush(descriptor)
        finally:
            os.close(descriptor)


def _flush(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # There, `fsync` leaves the data in the drive's cache.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def is_own(entry: os.stat_result) -> bool:
    """Windows gives each user temporary and data folders of their own."""
    return sys.platform == "win32" or entry.st_uid == os.geteuid()


def wipe(path: Path) -> None:
    """Some tools leave folders, and git on Windows files, that cannot be deleted as they are."""
    # A query never gets here, and the import would delay it.
    import shutil

    with suppress(OSError):
        path.unlink()
    shutil.rmtree(path, ignore_errors=True)
    if path.exists() and not path.is_symlink():
        with suppress(OSError):
            path.chmod(stat.S_IRWXU)
            for entry in path.iterdir() if path.is_dir() else ():
                wipe(entry)
            (path.rmdir if path.is_dir() else path.unlink)()


def once_closed(change: Callable[[], None]) -> None:
    """Windows neither replaces nor deletes a file that is open, as it is for moments in a reader or a virus scanner."""
    give_up = time.monotonic() + OPEN_FILE_SECONDS
    while sys.platform == "win32" and time.monotonic() < give_up:
        with suppress(PermissionError):
            return change()
        time.sleep(0.02)
    return change()

"""The one family of errors that each front end catches at its edge. A message names the way out."""

import errno

CHECK_THE_DISK = "Check that the disk has free space and can be written."


class GraphkeepError(Exception):
    exit_code = 2


class ConfigError(GraphkeepError):
    """A file that the user wrote cannot be used as it is."""


class NotFoundError(GraphkeepError):
    """The graph has no such symbol or file."""

    exit_code = 1


class FindingsError(GraphkeepError):
    """The command did its work, and found debt that it was asked to fail on."""

    exit_code = 1


class NotReadyError(GraphkeepError):
    """The first build is still running."""


def is_expected(error: BaseException) -> bool:
    """It is the user's or the machine's, and no fault of graphkeep's own."""
    return isinstance(error, GraphkeepError | OSError | MemoryError) or hasattr(error, "sqlite_errorname")


def explained(error: BaseException) -> str:
    """Any failure as every front end tells it. Only a fault of graphkeep's own is left in Python's words."""
    if isinstance(error, GraphkeepError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory. Free some, or narrow `scope` in .graphkeep.yml."
    of_store = getattr(error, "sqlite_errorname", "")
    if of_store == "SQLITE_FULL" or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)):
        return "The disk is full. Free some space, and try again."
    if isinstance(error, OSError):
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error}."
    if of_store.startswith(("SQLITE_IOERR", "SQLITE_CANTOPEN", "SQLITE_READONLY")):
        return f"The store cannot be used ({error}). {CHECK_THE_DISK}"
    if of_store == "SQLITE_BUSY":
        return "Another graphkeep process keeps the store locked. Try again in a moment."
    return f"The store cannot be used ({error}). Run `graphkeep build --rebuild`." if of_store else repr(error)

"""The command line. It parses, calls one function and prints; errors become exit codes here and nowhere else."""

import errno
import gc
import io
import os
import sys
from contextlib import suppress
from importlib import import_module

INTERRUPTED = 130
CLOSED_PIPE = 141
# Imports alone make enough objects for dozens of collections at Python's default, and none is garbage.
NEW_OBJECTS_PER_COLLECTION = 50_000


def main() -> int:
    arguments = sys.argv[1:]
    if sys.platform == "win32":
        # Otherwise a `git.exe` at the root of a clone would be run in the place of git.
        os.environ["NODEFAULTCURRENTDIRECTORYINEXEPATH"] = "1"
    # Before argparse, whose exit status 2 would make an agent drop the user's prompt.
    if arguments[:1] == ["hook"] and arguments[1:] not in (["-h"], ["--help"]):
        return _hook(arguments[1:])
    # Python leaves None in place of a stream that the caller has closed.
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    gc.set_threshold(NEW_OBJECTS_PER_COLLECTION)
    from graphkeep.core.processes.signals import unwinding

    with unwinding():
        try:
            return run(arguments)
        except KeyboardInterrupt:
            return INTERRUPTED
        finally:
            _drop_unwritable_output()
            # Python would search all of them for garbage on its way out.
            gc.freeze()


def run(arguments: list[str]) -> int:
    # A hook needs none of these.
    from graphkeep.cli.commands import COMMANDS, command_parser
    from graphkeep.core.errors import GraphkeepError, explained
    from graphkeep.core.text import harmless
    from graphkeep.store.database import FAILURES

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    # Describing every command would delay the one that is meant.
    parser = command_parser(arguments[0] if arguments else "")
    options = parser.parse_args(arguments)
    if options.command is None or not COMMANDS[options.command].module:
        parser.print_help(sys.stderr)
        return GraphkeepError.exit_code
    try:
        getattr(import_module(f"graphkeep.cli.{COMMANDS[options.command].module}"), options.command)(options)
        sys.stdout.flush()
    except FAILURES as error:
        if _is_closed_pipe(error):
            return CLOSED_PIPE
        with suppress(OSError):
            print(f"graphkeep: {harmless(explained(error))}", file=sys.stderr)
        return error.exit_code if isinstance(error, GraphkeepError) else GraphkeepError.exit_code
    return 0


def _is_closed_pipe(error: BaseException) -> bool:
    """Windows calls a write to one an invalid argument."""
    is_invalid = isinstance(error, OSError) and error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (is_invalid and sys.platform == "win32")


def _drop_unwritable_output() -> None:
    """Python flushes once more on its way out, and would report a closed pipe or a full disk in its own words."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _hook(arguments: list[str]) -> int:
    # A hook is over in moments, and collecting would only walk a large repository's tables again and again.
    gc.disable()
    with suppress(BaseException):
        from graphkeep.hooks.run import run_hook

        run_hook(arguments)
    return 0

"""The command line. It parses, calls one function and prints; errors become exit codes here and nowhere else."""

import sys


def main() -> int:
    arguments = sys.argv[1:]
    # Before argparse, whose exit status 2 would make an agent drop the user's prompt.
    if arguments[:1] == ["hook"] and arguments[1:] not in (["-h"], ["--help"]):
        return _hook(arguments[1:])
    from graphkeep.cli.run import run

    return run(arguments)


def _hook(arguments: list[str]) -> int:
    import gc
    from contextlib import suppress

    # A hook is over in moments, and collecting would only walk a large repository's tables again and again.
    gc.disable()
    with suppress(BaseException):
        from graphkeep.agents.hooks import run_hook

        run_hook(arguments)
    return 0

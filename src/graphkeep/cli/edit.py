"""The commands that change code."""

import io
import sys
from argparse import Namespace

from graphkeep.api.edits import rename_choices, rename_result, replace_result
from graphkeep.cli.answering import accessed, argument_text
from graphkeep.cli.console import print_note, print_text
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.core.text import harmless
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.render.edits import edit_ending
from graphkeep.results.data import as_json
from graphkeep.results.edits import EditResult


def rename(options: Namespace) -> None:
    name, new = argument_text(options.symbol), argument_text(options.new)
    also, leave = map(argument_text, options.also), map(argument_text, options.leave)
    with accessed(options) as access:
        choices = rename_choices(access, also, leave, possible=options.possible, leave_rest=options.leave_rest)
        result = rename_result(
            access, name, new, choices, assume_own=options.assume_own, limit=options.limit, write=options.write
        )
    _print_edit(options, result)


def replace(options: Namespace) -> None:
    if sys.stdin.isatty():
        raise GraphkeepError("Give the new source on stdin, as in `graphkeep replace SYMBOL < new.py`.")
    try:
        source = read_stdin().decode()
    except UnicodeDecodeError:
        raise GraphkeepError("The new source is not UTF-8. Save it as UTF-8.") from None
    with accessed(options) as access:
        result = replace_result(access, argument_text(options.symbol), source, write=options.write)
    _print_edit(options, result)


def _print_edit(options: Namespace, result: EditResult) -> None:
    if MASK in result.diff:
        print_note(MASK_NOTE)
    if options.format == "json":
        print(as_json(result))
        return
    if sys.stdout.isatty() or not isinstance(sys.stdout, io.TextIOWrapper):
        print(harmless(result.diff.replace("\r\n", "\n")), end="")
    else:
        sys.stdout.buffer.write(result.patch)
    print_text(edit_ending(result))

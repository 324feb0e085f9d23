"""`note`."""

import os
from argparse import Namespace

from graphkeep.api.notes import added_note, moved_note, removed_note
from graphkeep.cli.answering import accessed, argument_text, opened, print_answer
from graphkeep.cli.console import print_note
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.render.notes import added_note_text, moved_note_text, notes_text, removed_note_text


def note(options: Namespace) -> None:
    target = None if options.target is None else argument_text(options.target).strip()
    text = _note_text(options.text)
    if (options.remove and (target or options.move)) or (options.move and (not target or options.text)):
        raise GraphkeepError("Use `note --remove NUMBER` or `note --move NUMBER TARGET`, with nothing more.")
    if options.remove:
        with accessed(options) as access:
            change = removed_note(access, options.remove)
        print_answer(options, change, removed_note_text)
    elif options.move:
        with accessed(options) as access:
            change = moved_note(access, options.move, target or "")
        print_answer(options, change, moved_note_text)
    elif target is not None and options.text:
        _add(options, target, text)
    else:
        with opened(options) as repository:
            result = repository.note(target)
        print_answer(options, result, notes_text)


def _add(options: Namespace, target: str, text: str) -> None:
    with accessed(options) as access:
        change = added_note(access, target, text)
    if change.text != text:
        print_note(f"Agents get every note, so what looks like a secret is not kept: {change.text}")
    print_answer(options, change, added_note_text)


def _note_text(words: list[str]) -> str:
    given = read_stdin() if words == ["-"] else os.fsencode(" ".join(words))
    try:
        return "\n".join(given.decode("utf-8-sig").strip().splitlines())
    except UnicodeDecodeError:
        raise GraphkeepError("The note is not UTF-8 text. Save it as UTF-8.") from None

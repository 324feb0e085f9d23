"""`note`."""

import os
from argparse import Namespace
from pathlib import Path

from graphkeep.cli.answering import Answer, argument_text, print_answer
from graphkeep.cli.console import print_note, root_of
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.files import read_stdin
from graphkeep.deep import notes
from graphkeep.index.refresh import query
from graphkeep.query.notes.annotations import Note, annotations_of
from graphkeep.query.notes.annotations_text import note_data
from graphkeep.store.anchors import Anchors
from graphkeep.store.annotations import require_readable
from graphkeep.store.graph import Graph
from graphkeep.workspace.workspace import open_workspace


def note(options: Namespace) -> None:
    target = None if options.target is None else argument_text(options.target).strip()
    text = _note_text(options.text)
    if (options.remove and (target or options.move)) or (options.move and (not target or options.text)):
        raise GraphkeepError("Use `note --remove NUMBER` or `note --move NUMBER TARGET`, with nothing more.")
    workspace = open_workspace(root_of(options))
    require_readable(workspace.root)
    # A note from another worktree may be on code that has another name here.
    query(workspace, lambda graph: Anchors(graph).follow())

    def answer(graph: Graph) -> Answer:
        if options.remove:
            gone = notes.remove_note(graph, options.remove)
            return _done(options, "Removed note {} from {}", gone.number, gone.subject, f": {gone.text}")
        if options.move:
            return _done(
                options,
                "Moved note {} to {}",
                options.move,
                notes.move_note(graph, options.move, target or "", Path.cwd()),
            )
        if target is not None and options.text:
            number, subject, kept = notes.add_note(graph, target, text, Path.cwd())
            if kept != text:
                print_note(f"Agents get every note, so what looks like a secret is not kept: {kept}")
            return _done(options, "Kept note {} on {}", number, subject)
        annotations = annotations_of(graph)
        found = (
            annotations.notes
            if target is None
            else annotations.notes_on(notes.subjects_meant(graph, target, Path.cwd()))
        )
        return {"notes": list(map(note_data, found))} if options.format == "json" else _listed(found)

    print_answer(options, answer)


def _note_text(words: list[str]) -> str:
    given = read_stdin() if words == ["-"] else os.fsencode(" ".join(words))
    try:
        return "\n".join(given.decode("utf-8-sig").strip().splitlines())
    except UnicodeDecodeError:
        raise GraphkeepError("The note is not UTF-8 text. Save it as UTF-8.") from None


def _done(options: Namespace, told: str, number: int, subject: str, ending: str = ".") -> Answer:
    target = subject or "./"
    return {"number": number, "target": target} if options.format == "json" else told.format(number, target) + ending


def _listed(found: list[Note]) -> str:
    lines = []
    for one in map(note_data, found):
        lines.append(f"{one['number']}  {one['written']}  {'ORPHANED, was on ' * one['orphaned']}{one['target']}")
        lines += [f"    {line}" for line in one["text"].splitlines()]
    if any(one.is_orphaned for one in found):
        lines.append("An orphan's code is not in this tree. Use `note --move NUMBER TARGET` or `note --remove NUMBER`.")
    return "\n".join(lines) or 'No notes. Add one with: graphkeep note TARGET "TEXT"'

"""The commands that change code."""

import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from graphkeep.agents.denied import denial
from graphkeep.agents.table import calling_agents
from graphkeep.agents.writing import require_leave
from graphkeep.cli.answering import argument_text
from graphkeep.cli.console import print_json, print_note, print_text, progress_line, root_of
from graphkeep.cli.masked_diff import masked_patch
from graphkeep.core.errors import GraphkeepError, NotReadyError
from graphkeep.core.files import read_stdin, real_path
from graphkeep.core.model import Symbol
from graphkeep.core.text import count, harmless
from graphkeep.edit.choices import Choices, Selection
from graphkeep.edit.rename import Request, plan_rename
from graphkeep.edit.replace import plan_replace
from graphkeep.edit.report import decision_lines, leftover_lines, patch
from graphkeep.edit.target import several
from graphkeep.edit.texts import FileEdit
from graphkeep.edit.transaction import UNTOUCHED, write_all
from graphkeep.index import refresh
from graphkeep.masking import MASK, MASK_NOTE
from graphkeep.query.lookup import PATH_AND_LINE, find
from graphkeep.query.text import heading, hidden_note
from graphkeep.store import database
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.workspace import Workspace, open_workspace

PLACE = re.compile(r"(.+?)(?::(\d{1,9})(?::(\d{1,9}))?)?")


@contextmanager
def _current(options: Namespace) -> Iterator[tuple[Workspace, WholeGraph, list[list[Symbol]], Callable[[str], bool]]]:
    """An edit waits for any other build, since it cannot rest on a graph that is behind."""
    workspace = open_workspace(root_of(options))
    with progress_line() as progress:
        refresh.build(workspace, progress)
    is_denied = denial(workspace.root, Path.cwd(), calling_agents()) or (lambda path: False)
    with _opened(workspace) as shown:
        shown.hide(is_denied)
        found = find(shown, argument_text(options.symbol), Path.cwd())
    with _opened(workspace) as graph:
        try:
            yield workspace, graph, found, is_denied
        except GraphkeepError as error:
            if any(is_denied(file.path) for file in graph.files.values() if file.path in str(error)):
                raise GraphkeepError("A file that the agent's settings deny stands in the way of this edit.") from None
            raise


def _opened(workspace: Workspace) -> "closing[WholeGraph]":
    built = database.open_built(workspace.store)
    if built is None:
        raise NotReadyError("The graph is being built anew. Run the command again.")
    return closing(WholeGraph(built, workspace.root))


def _place(root: Path, argument: str) -> Selection:
    match = PLACE.fullmatch(argument_text(argument).replace("\\", "/"))
    if not match:
        raise GraphkeepError("--also or --leave is empty. Give PATH:LINE.")
    file = real_path(match[1] if os.path.exists(match[1]) else root / match[1])
    path = file.relative_to(root).as_posix() if file.is_relative_to(root) else match[1]
    return Selection(path, int(match[2] or 0), int(match[3] or 0))


def _choices(root: Path, options: Namespace) -> Choices:
    also, leave = ([_place(root, text) for text in texts] for texts in (options.also, options.leave))
    for place in also:
        if not place.line:
            raise GraphkeepError(f"--also takes PATH:LINE or PATH:LINE:CHARACTER, not {place.path!r}.")
    return Choices(also, leave, options.possible, options.leave_rest)


def rename(options: Namespace) -> None:
    with _current(options) as (workspace, graph, found, is_denied):
        request = Request(
            found, argument_text(options.new).strip(), _choices(workspace.root, options), options.assume_own
        )
        plan = plan_rename(workspace, graph, request)
    left = [leftover for leftover in plan.left if not is_denied(leftover.path)]
    hidden = len(plan.left) - len(left)
    blocking, shown = ([leftover for leftover in rows if leftover.blocks] for rows in (plan.left, left))
    needs = list(decision_lines(blocking, len(blocking) - len(shown))) if blocking else []
    if needs and options.write:
        raise GraphkeepError("\n".join([UNTOUCHED, *leftover_lines(shown, options.limit), *needs]))
    notes = [f"  {heading(symbol)}" for symbol in plan.family] if len(plan.family) > 1 else []
    lines = [
        f"{found[0][0].name} becomes {request.new} at {count(plan.places, 'place')}" + (", as:" if notes else "."),
        *notes,
        *plan.notes,
        *leftover_lines(left, options.limit),
        *([hidden_note(hidden)] if hidden else []),
        *needs,
    ]
    data = {
        "symbols": sorted({symbol.id for symbol in plan.family}),
        "notes": plan.notes,
        "left": [leftover._asdict() for leftover in left],
        "hidden": hidden,
        "undecided": len(blocking),
    }
    _finish(options, workspace.root, f"The rename of `{found[0][0].name}` to `{request.new}`", plan.edits, lines, data)


def replace(options: Namespace) -> None:
    if sys.stdin.isatty():
        raise GraphkeepError("Give the new source on stdin, as in `graphkeep replace SYMBOL < new.py`.")
    try:
        source = io.TextIOWrapper(io.BytesIO(read_stdin()), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise GraphkeepError("The new source is not UTF-8. Save it as UTF-8.") from None
    with _current(options) as (workspace, graph, found, _):
        parts = [part for parts in found for part in parts]
        if at := PATH_AND_LINE.fullmatch(options.symbol.strip()):
            parts = [part for part in parts if part.first_line <= int(at[2]) <= part.end_line]
        if len(parts) != 1:
            raise several([part] for part in parts)
        edit = plan_replace(graph, parts[0], source)
    edits = [edit] if edit.before != edit.after else []
    _finish(options, workspace.root, f"The replacement of `{parts[0].name}`", edits, [], {"symbols": [parts[0].id]})


def _finish(
    options: Namespace, root: Path, title: str, edits: list[FileEdit], lines: list[str], data: dict[str, Any]
) -> None:
    require_leave(root, Path.cwd(), edits, will_write=options.write)
    if options.write:
        write_all(root, edits, title)
    # A replacement changes only the symbol that was asked for by name.
    diff = masked_patch(edits, only_context=options.command == "replace") if calling_agents() else patch(edits)
    if MASK.encode() in diff:
        print_note(MASK_NOTE)
    if options.format == "json":
        files = [{"path": edit.path, "new_path": edit.new_path} for edit in edits]
        print_json(data | {"files": files, "diff": diff.decode(errors="replace"), "written": options.write})
        return
    if sys.stdout.isatty() or not isinstance(sys.stdout, io.TextIOWrapper):
        print(harmless(diff.decode(errors="replace").replace("\r\n", "\n")), end="")
    else:
        sys.stdout.buffer.write(diff)
    files_changed = count(len(edits), "file")
    outcome = (
        f"Wrote {files_changed}." if options.write else f"Nothing is written yet: --write changes {files_changed}."
    )
    print_text("\n".join(["", *lines, outcome]) if edits else "The source is the same.")

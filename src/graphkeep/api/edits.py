"""`rename` and `replace`: their plans, and for the command line their writing."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import NamedTuple

from graphkeep.agents.writing import require_permission
from graphkeep.api.access import Access
from graphkeep.core.errors import GraphkeepError, NotReadyError
from graphkeep.core.files import real_path
from graphkeep.core.model import Symbol
from graphkeep.edit.choices import Choices, Selection
from graphkeep.edit.leftovers import Leftover
from graphkeep.edit.rename import Request, plan_rename
from graphkeep.edit.replace import plan_replace
from graphkeep.edit.report import patch
from graphkeep.edit.target import several
from graphkeep.edit.texts import FileEdit
from graphkeep.edit.transaction import UNTOUCHED, write_all
from graphkeep.index import refresh
from graphkeep.query.lookup import PATH_AND_LINE, find
from graphkeep.render.diffs import masked_patch
from graphkeep.render.edits import undecided_lines
from graphkeep.results.edits import ChangedFile, EditResult, RenamePlan, RenameResult, ReplaceResult
from graphkeep.store import database
from graphkeep.store.whole_graph import WholeGraph
from graphkeep.workspace.workspace import Workspace, open_workspace

PLACE = re.compile(r"(.+?)(?::(\d{1,9})(?::(\d{1,9}))?)?")


class _Target(NamedTuple):
    workspace: Workspace
    graph: WholeGraph  # with the denied files, which an edit must not break
    found: list[list[Symbol]]
    is_denied: Callable[[str], bool]


def rename_choices(
    access: Access, also: Iterable[str], leave: Iterable[str], *, possible: bool, leave_rest: bool
) -> Choices:
    renamed, left = ([_place(access, text) for text in texts] for texts in (also, leave))
    for place in renamed:
        if not place.line:
            raise GraphkeepError(f"--also takes PATH:LINE or PATH:LINE:CHARACTER, not {place.path!r}.")
    return Choices(renamed, left, possible, leave_rest)


def rename_result(
    access: Access, name: str, new: str, choices: Choices, *, assume_own: bool, limit: int, write: bool = False
) -> RenameResult:
    new = new.strip()
    with _current(access, name) as (workspace, graph, found, is_denied):
        planned = plan_rename(workspace, graph, Request(found, new, choices, assume_own))
    left = tuple(place for place in planned.left if not is_denied(place.path))
    blocking = tuple(_unnamed(place) if is_denied(place.path) else place for place in planned.left if place.blocks)
    plan = RenamePlan(
        symbols=tuple(sorted({symbol.id for symbol in planned.family})),
        notes=tuple(planned.notes),
        left=left,
        hidden=len(planned.left) - len(left),
        undecided=len(blocking),
        old=found[0][0].name,
        new=new,
        places=planned.places,
        family=tuple(planned.family),
        blocking=blocking,
        limit=limit,
    )
    if blocking and write:
        raise GraphkeepError("\n".join([UNTOUCHED, *undecided_lines(plan)]))
    done = _carried_out(access, f"The rename of `{plan.old}` to `{new}`", planned.edits, write=write)
    return RenameResult(**vars(plan), **vars(done))


def replace_result(access: Access, name: str, source: str, *, write: bool = False) -> ReplaceResult:
    source = io.StringIO(source.removeprefix("\ufeff"), newline=None).read()
    with _current(access, name) as (_, graph, found, _):
        parts = [part for parts in found for part in parts]
        if at := PATH_AND_LINE.fullmatch(name.strip()):
            parts = [part for part in parts if part.first_line <= int(at[2]) <= part.end_line]
        if len(parts) != 1:
            raise several([part] for part in parts)
        edit = plan_replace(graph, parts[0], source)
    edits = [edit] if edit.before != edit.after else []
    # A replacement changes only the symbol that was asked for by name.
    done = _carried_out(access, f"The replacement of `{parts[0].name}`", edits, write=write, masks_only_context=True)
    return ReplaceResult(symbols=(parts[0].id,), **vars(done))


def _carried_out(
    access: Access, title: str, edits: list[FileEdit], *, write: bool, masks_only_context: bool = False
) -> EditResult:
    require_permission(access.root, access.standing, edits, will_write=write)
    if write:
        write_all(access.root, edits, title)
    diff = masked_patch(edits, only_context=masks_only_context) if access.readers else patch(edits)
    files = tuple(ChangedFile(path=edit.path, new_path=edit.new_path) for edit in edits)
    return EditResult(files=files, diff=diff.decode(errors="replace"), written=write, patch=diff)


@contextmanager
def _current(access: Access, name: str) -> Iterator[_Target]:
    """An edit waits for any other build, since it cannot rest on a graph that is behind."""
    workspace = open_workspace(access.root)
    refresh.build(workspace, access.progress)
    is_denied = access.denial() or (lambda path: False)
    with _opened(workspace) as shown:
        shown.hide(is_denied)
        found = find(shown, name, access.folder)
    with _opened(workspace) as graph:
        try:
            yield _Target(workspace, graph, found, is_denied)
        except GraphkeepError as error:
            if any(is_denied(file.path) for file in graph.files.values() if file.path in str(error)):
                raise GraphkeepError("A file that the agent's settings deny stands in the way of this edit.") from None
            raise


def _opened(workspace: Workspace) -> "closing[WholeGraph]":
    built = database.open_built(workspace.store)
    if built is None:
        raise NotReadyError("The graph is being built anew. Run the command again.")
    return closing(WholeGraph(built, workspace.root))


def _place(access: Access, text: str) -> Selection:
    match, root = PLACE.fullmatch(text.replace("\\", "/")), access.root
    if not match:
        raise GraphkeepError("--also or --leave is empty. Give PATH:LINE.")
    nearby = access.folder / match[1]
    file = real_path(nearby if os.path.exists(nearby) else root / match[1])
    path = file.relative_to(root).as_posix() if file.is_relative_to(root) else match[1]
    return Selection(path, int(match[2] or 0), int(match[3] or 0))


def _unnamed(place: Leftover) -> Leftover:
    """Of a place in a denied file, only its kind, and whether it is a line."""
    return place._replace(path="", line=min(place.line, 1), character=0, text="")

"""Bring the store up to date with a survey: parse what changed, relink what that affects, commit."""

import gc
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import NamedTuple

from graphkeep import languages
from graphkeep.index.pool import index_files
from graphkeep.index.survey import UNPRINTABLE, Survey
from graphkeep.languages.facts import FileFacts, decode_facts
from graphkeep.languages.language import Layout
from graphkeep.link.linker import Answers, Linker
from graphkeep.link.values import is_prelude
from graphkeep.store.records import FileRecord
from graphkeep.store.writer import Writer
from graphkeep.workspace.workspace import Workspace

# The step's name, how many files it has done, and of how many.
Progress = Callable[[str, int, int], None]

# Enough to follow a type through several hundred definitions, and well within the C stack.
RECURSION_LIMIT = 10_000


class Update(NamedTuple):
    parsed: int = 0
    removed: int = 0
    linked: int = 0


class _StoredProject:
    """The store, as the linker sees it."""

    def __init__(self, writer: Writer) -> None:
        self._writer = writer
        self._layout: Layout | None = None

    def facts(self, path: str) -> FileFacts | None:
        if is_prelude(path):
            from graphkeep.languages.extract import prelude_facts

            return prelude_facts(path[1:])
        encoded = self._writer.encoded_facts(path)
        return decode_facts(encoded) if encoded else None

    def files_in(self, group: str) -> list[str]:
        return self._writer.files_in(group)

    def layout(self) -> Layout:
        self._layout = self._layout or Layout(self._writer.source_paths(), self._writer.manifests())
        return self._layout

    def answers_given_by(self, owner: str) -> Iterable[tuple[str, Answers]]:
        return self._writer.answers_given_by(owner)


def update(workspace: Workspace, found: Survey, *, from_nothing: bool, progress: Progress) -> Update:
    with closing(Writer(workspace.store, from_nothing=from_nothing)) as writer, _bulk_work():
        groups = {group for path in found.stale for group in writer.groups_of(path)}
        sources = [path for path in found.stale if languages.entry_for(path)]
        layout_changed = (
            bool(found.removed) or len(sources) < len(found.stale) or not all(map(writer.has_file, sources))
        )
        for path in found.removed:
            writer.remove_file(path)
        for done, record in enumerate(_records(workspace, found), 1):
            writer.put_file(record, found.changed[record.path])
            groups.update(record.groups)
            progress("Parsing", done, len(found.changed))

        linker, linked = Linker(_StoredProject(writer)), 0
        for path, links in linker.relink(sources, groups, layout_changed=layout_changed):
            writer.replace_links(path, links.edges, links.unresolved)
            linked += writer.has_file(path)
            progress("Linking", linked, max(linked, len(sources)))
        writer.save_answers(linker.redone, linker.answers_received())
        writer.commit()
    return Update(len(found.changed), len(found.removed), linked)


def _records(workspace: Workspace, found: Survey) -> Iterator[FileRecord]:
    unnamed = {path for path, stamp in found.changed.items() if stamp == UNPRINTABLE}
    skipped = [FileRecord(path, UNPRINTABLE, "its name is not printable UTF-8") for path in sorted(unnamed)]
    return chain(skipped, index_files(workspace.root, sorted(found.changed.keys() - unnamed)))


@contextmanager
def _bulk_work() -> Iterator[None]:
    """Millions of small objects live until the end, and looking for garbage among them finds none."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(RECURSION_LIMIT)
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
        sys.setrecursionlimit(limit)

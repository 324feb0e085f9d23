"""Bring the store up to date with a survey: parse what changed, relink what that affects, commit."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from graphkeep import languages
from graphkeep.index.link_shares import link_in_shares, share_count
from graphkeep.index.pool import index_files
from graphkeep.index.progress import Progress
from graphkeep.index.project import StoredProject, answer_rows, bulk_work
from graphkeep.index.survey import Survey
from graphkeep.link.linker import Linker
from graphkeep.model import Links
from graphkeep.store.records import FileRecord
from graphkeep.store.writer import Writer
from graphkeep.workspace.stamps import UNPRINTABLE
from graphkeep.workspace.workspace import Workspace


class Update(NamedTuple):
    parsed: int = 0
    removed: int = 0
    linked: int = 0


def update(workspace: Workspace, found: Survey, *, from_nothing: bool, progress: Progress) -> Update:
    with closing(Writer(workspace.store, from_nothing=from_nothing)) as writer, bulk_work():
        groups = {group for path in found.stale for group in writer.groups_of(path)}
        sources = sorted(path for path in found.stale if languages.entry_for(path))
        layout_changed = (
            bool(found.removed)
            or any(map(languages.is_manifest, found.stale))
            or not all(map(writer.has_file, sources))
        )
        for path in found.removed:
            writer.remove_file(path)
        for done, record in enumerate(_records(workspace, found), 1):
            writer.put_file(record, found.changed[record.path])
            groups.update(record.groups)
            progress("Parsing", done, len(found.changed))

        linked = 0
        linking = (
            _link_all(workspace, writer, sources) if from_nothing else _relink(writer, sources, groups, layout_changed)
        )
        for links in linking:
            writer.replace_links(links)
            linked += writer.has_file(links.path)
            progress("Linking", linked, max(linked, len(sources)))
        if writer.routes_are_stale:
            from graphkeep.link.requests import join_routes

            writer.replace_routes(join_routes(writer.route_parts()))
        writer.commit()
    return Update(len(found.changed), len(found.removed), linked)


def _records(workspace: Workspace, found: Survey) -> Iterator[FileRecord]:
    unnamed = {path for path, stamp in found.changed.items() if stamp == UNPRINTABLE}
    skipped = [FileRecord(path, "unread", "its name is not printable UTF-8") for path in sorted(unnamed)]
    return chain(skipped, index_files(workspace.root, sorted(found.changed.keys() - unnamed)))


def _link_all(workspace: Workspace, writer: Writer, paths: list[str]) -> Iterator[Links]:
    writer.share_facts()
    if (count := share_count(len(paths))) > 1:
        for links, answers in link_in_shares(workspace.store, paths, count):
            yield from links
            writer.save_answers(answers)
    else:
        linker = Linker(StoredProject(writer.facts_reader()))
        yield from map(linker.link, paths)
        writer.save_answers(list(answer_rows(linker)))


def _relink(writer: Writer, paths: list[str], groups: set[str], layout_changed: bool) -> Iterator[Links]:
    linker = Linker(StoredProject(writer.facts_reader()))
    yield from linker.relink(paths, groups, layout_changed=layout_changed)
    writer.save_answers(list(answer_rows(linker)), linker.redone)

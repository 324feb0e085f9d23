"""Bring the store up to date with a survey: parse what changed, relink what that affects, commit."""

from collections.abc import Iterable
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.model import Progress
from graphkeep.core.processes.bulk import bulk_work
from graphkeep.index.pool import parsing
from graphkeep.index.survey import Survey
from graphkeep.store.records import FileRecord
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.stamps import UNPRINTABLE


class Update(NamedTuple):
    parsed: int = 0
    removed: int = 0
    linked: int = 0


def update(workspace: Workspace, found: Survey, *, from_nothing: bool, progress: Progress) -> Update:
    unnamed = {path for path, stamp in found.changed.items() if stamp == UNPRINTABLE}
    skipped = [FileRecord(path, "unread", "its name is not printable UTF-8") for path in sorted(unnamed)]
    with parsing(workspace.root, sorted(found.changed.keys() - unnamed)) as records:
        return _store(workspace, found, chain(skipped, records), from_nothing, progress)


def _store(
    workspace: Workspace, found: Survey, records: Iterable[FileRecord], from_nothing: bool, progress: Progress
) -> Update:
    # These load while the workers start.
    from graphkeep.index.linking import link_all, relink
    from graphkeep.store.writer import Writer

    with closing(Writer(workspace.store, from_nothing=from_nothing)) as writer, bulk_work():
        groups = {group for path in found.stale for group in writer.groups_of(path)}
        sources = sorted(path for path in found.stale if languages.entry_for(path))
        layout_changed = (
            any(map(languages.is_indexed, found.removed))
            or any(map(languages.steers_imports, found.stale))
            or not all(map(writer.has_file, sources))
        )
        with_facts = {*sources, *filter(writer.has_facts, found.stale)}
        for path in found.removed:
            writer.remove_file(path)
        for done, record in enumerate(records, 1):
            writer.put_file(record)
            groups.update(record.groups)
            if record.facts:
                with_facts.add(record.path)
            progress("Parsing", done, len(found.changed))

        sources = sorted(with_facts)
        linked = 0
        linking = (
            link_all(workspace, writer, sources) if from_nothing else relink(writer, sources, groups, layout_changed)
        )
        for links in linking:
            writer.replace_links(links)
            linked += writer.has_file(links.path)
            progress("Linking", linked, max(linked, len(sources)))
        if former := writer.former_route_parts:
            from graphkeep.link.routes.requests import join_routes

            writer.replace_routes(join_routes(writer.route_parts(), former, writer.route_callers()))
        writer.commit()
    return Update(len(found.changed), len(found.removed), linked)

"""Comparing the work tree with the journal, and writing down what has changed."""

import os
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress

from graphkeep import __version__, languages
from graphkeep.core.config.loading import flow_file
from graphkeep.history.activity import Activity
from graphkeep.history.attribution import Claim
from graphkeep.store.journal import Edit, Journal, Proof, TreeRecord
from graphkeep.store.session_records import Session
from graphkeep.workspace.workspace import create_store
from graphkeep.worktree.contents import FEW_FILES, UNREAD, content_id, is_unread
from graphkeep.worktree.file_table import FileTable
from graphkeep.worktree.filters import encrypted
from graphkeep.worktree.git import hash_name
from graphkeep.worktree.git_index import staged_ids
from graphkeep.worktree.listing import INSTALLED, Listing
from graphkeep.worktree.moments import git_mark
from graphkeep.worktree.root import FLOW_TURN_MARK
from graphkeep.worktree.sources import printable_path

# What running a program leaves behind, also where git is not told to ignore it.
LITTER = (
    r"(?:^|/)(?:__pycache__|\.graphkeep|\.venv|\.\w+_cache|\.hypothesis|\.tox|htmlcov|[^/]+\.egg-info)/"
    r"|(?:^|/)(?:\.coverage(?:\.[^/]*)?|\.DS_Store|\.claude/settings\.local\.json)$|\.(?:pyc|swp)$"
)

# Each path with the id of its content, or None for no file.
Files = dict[str, str | None]


def record_all_files(journal: Journal, table: FileTable, activity: Activity) -> None:
    """For a flow. Call it while writing."""
    _record(journal, table, activity, None, "")


def record_watched_files(
    journal: Journal, table: FileTable, activity: Activity, watched: Callable[[], list[str]], settings: object
) -> None:
    """For the gate, which needs only the files that are `watched`. They change with the listing and the `settings`.

    While a flow follows the tree, every look takes all files, since what git has brought is told from look to look.
    """
    if journal.flow_step is not None and not _has_flow(journal):
        journal.flow_step = None
    if journal.flow_step is None:
        _record(journal, table, activity, watched, repr(settings))
    else:
        record_all_files(journal, table, activity)


def _has_flow(journal: Journal) -> bool:
    """An open run rests on a branch that has no flow file."""
    return bool(flow_file(journal.root)) or os.path.isfile(journal.root / FLOW_TURN_MARK) or journal.has_open_run()


def _record(
    journal: Journal, table: FileTable, activity: Activity, watched: Callable[[], list[str]] | None, settings: str
) -> None:
    with journal.changing_tree() as tree:
        before, had_all_files = journal.files(), tree.has_all_files
        log, tree.log, tree.has_all_files = tree.log, git_mark(journal.root), watched is None
        listing = f"{zlib.crc32(table.listing.joined.encode(errors='replace'))} {settings} {__version__}"
        paths: Collection[str] = before
        if tree.listing != listing:
            paths, tree.listing = watched() if watched else _all_files(table.listing), listing
        now = _present(table, paths)
        moved: Files = {} if now == before else dict(now.items() - before.items())
        unlisted = set() if paths is before else before.keys() - now.keys()
        journal.put_files(moved, unlisted)

        is_switching = had_all_files != tree.has_all_files
        _keep(journal, table, tree, now if tree.has_unkept or is_switching else moved)
        # The user's command heeds every agent's rules. A session's next hook keeps what its own agent may read.
        tree.has_unkept |= journal.contents.has_withheld and not activity.session
        if log is None:
            return
        changes = [Edit(path, before.get(path), now.get(path)) for path in sorted({*moved, *unlisted})]
        changes = _worth_logging(changes, has_all_files=had_all_files or tree.has_all_files, is_switching=is_switching)
        _log(journal, changes, activity, tree, (log, tree.log))


def is_litter(path: str) -> bool:
    return re.search(LITTER, path) is not None


def _all_files(listing: Listing) -> list[str]:
    is_litter = re.compile(LITTER).search
    return [
        path
        for path in listing.everything
        if path.isprintable() and not INSTALLED.search(path) and (not is_litter(path) or languages.is_indexed(path))
    ]


def _present(table: FileTable, paths: Collection[str]) -> Files:
    if len(paths) > FEW_FILES:
        # A baseline may come before the first build, and the table needs a place.
        with suppress(OSError):
            create_store(table.store)
    now: Files = dict.fromkeys(paths)
    now.update(table.contents(paths))
    # Files that are not read share one id. A link is told by where it leads, and a large file by its size.
    for path in [path for path, name in now.items() if name == UNREAD]:
        with suppress(OSError):
            file = table.root / path
            mark = file.readlink() if file.is_symlink() else file.is_file() and file.stat().st_size
            now[path] = printable_path(f"{UNREAD}{mark}")
    return now


def _worth_logging(changes: list[Edit], *, has_all_files: bool, is_switching: bool) -> list[Edit]:
    """When a flow comes or goes, so do the files that only it follows, and that is no edit."""
    edits = []
    for change in changes:
        stays_unread = is_unread(change.before) and is_unread(change.after)
        affects_debt = not stays_unread and (not has_all_files or _is_watchable(change.path))
        is_followed = (has_all_files and not is_switching) or affects_debt
        if change.before != change.after and is_followed and not (is_switching and is_litter(change.path)):
            edits.append(change._replace(affects_debt=affects_debt))
    return edits


def _is_watchable(path: str) -> bool:
    if languages.is_indexed(path):
        return True
    from graphkeep.languages.naming import is_sign

    return is_sign(path)


def _keep(journal: Journal, table: FileTable, tree: TreeRecord, files: Mapping[str, str | None]) -> None:
    """Store each of these versions that git may not have, unless git would encrypt it."""
    store, with_lines = journal.contents, tree.has_all_files
    versions = {path: name for path, name in files.items() if name and not is_unread(name)}
    in_git = staged_ids(journal.root) if len(versions) > FEW_FILES else set()
    due = {
        p: name for p, name in versions.items() if name not in in_git and store.lacks(p, name, with_lines=with_lines)
    }
    private = encrypted(journal.root, list(due))
    tree.has_unkept = False
    for path, name in due.items():
        if store.is_busy and not with_lines:
            tree.has_unkept = True
        elif path not in private and (content := table.text(path, name)) is not None:
            tree.has_unkept |= not store.keep(path, name, content, with_lines=with_lines)


def _log(journal: Journal, changes: list[Edit], activity: Activity, tree: TreeRecord, log: tuple[int, int]) -> None:
    if not changes and not (activity.was_working or activity.continues_turn):
        return
    claim = Claim(journal.root, activity, _live_session(journal, activity.session), list(tree.tools.values()))
    claim.take_earlier(journal, {change.path for change in changes})
    edits = claim.attributed(changes, log) if changes else []
    if (original := activity.tool.original) is not None:
        edits = [part for edit in edits for part in _split(journal, tree, edit, original)]
    # The session's own come last, so that they lie in one interval.
    journal.append(sorted(edits, key=lambda edit: bool(edit.session)))


def _live_session(journal: Journal, name: str) -> Session | None:
    session = journal.session(name) if name else None
    return session if session is not None and session.baseline is not None else None


def _split(journal: Journal, tree: TreeRecord, edit: Edit, original: bytes) -> list[Edit]:
    """What the file had gained before the tool came to it is someone else's."""
    if edit.proof != Proof.NAMED or edit.may_be_gits:
        return [edit]
    # A client may give the text without its carriage returns or its byte order mark.
    original = original.replace(b"\r\n", b"\n")
    spellings = [text for plain in (original, original.replace(b"\n", b"\r\n")) for text in (plain, BOM_UTF8 + plain)]
    found, *others = (content_id(text, hash_name(journal.root)) for text in spellings)
    if {edit.before, edit.after} & {found, *others}:
        return [edit]
    if not encrypted(journal.root, [edit.path]):
        journal.contents.keep(edit.path, found, original, with_lines=tree.has_all_files)
    return [edit._replace(after=found, session="", proof=Proof.NONE), edit._replace(before=found)]

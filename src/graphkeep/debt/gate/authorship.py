"""Recording each change to a file, with who made it: an agent session, or nobody whom the gate holds to account.

Every hook looks at the tree and writes what changed to the journal. It needs no graph, so a baseline is taken at once
even where the first build takes minutes. Invariant: this module loads nothing heavy, since each prompt runs it.
"""

import time
import zlib
from codecs import BOM_UTF8
from collections.abc import Mapping

from graphkeep.debt.analysis.watched import policy_texts, unindexed_paths, watched_paths
from graphkeep.debt.gate.attribution import GUESSED, NAMED, Activity, attributed, claim_earlier
from graphkeep.store.journal import Journal, Revision, Session
from graphkeep.workspace.arrivals import git_mark
from graphkeep.workspace.contents import Seen, content_id, look_again
from graphkeep.workspace.git import hash_name
from graphkeep.workspace.stamps import UNSETTLED
from graphkeep.workspace.workspace import Workspace


def observe(
    journal: Journal, workspace: Workspace, activity: Activity, fresh_stamps: Mapping[str, int] | None = None
) -> Session:
    """Call it while writing. `fresh_stamps` are the indexed files', from a graph that has just been refreshed."""
    root, now, mark = workspace.root, time.time(), journal.mark
    session = journal.session(activity.session)
    known = session if session is not None and session.baseline is not None else None
    listing = zlib.crc32(workspace.listing.joined.encode(errors="replace"))
    reached = {"log": git_mark(root), "listing": listing}
    seen, removed = _look(journal, workspace, fresh_stamps, is_listed_anew=mark.get("listing") != listing)
    after: dict[str, str | None] = {path: content for path, (_, content) in seen.items()} | dict.fromkeys(removed)
    changes = [Revision(path, journal.content_of(path), new, "", "") for path, new in after.items()] if mark else []
    changes = sorted(change for change in changes if change.before != change.after)
    if known is not None:
        claim_earlier(journal, known, activity, {change.path for change in changes})
    # A session that is new here answers only for what its tool names.
    claimant = activity if known is not None else Activity(activity.session, activity.agent, False, activity.edited)
    revisions = attributed(journal, changes, claimant, (mark["log"], reached["log"])) if changes else []
    if activity.original is not None:
        revisions = [part for revision in revisions for part in _split(journal, revision, activity.original)]
    journal.see(seen, removed, reached)
    journal.append(revision for revision in revisions if revision.session != activity.session)
    session = known or _start(journal, workspace, activity, session)
    journal.append(revision for revision in revisions if revision.session == activity.session)
    session.active = now
    if not activity.is_between_hooks:
        session.record["seen"] = journal.last_step()
    return session


def _split(journal: Journal, revision: Revision, original: bytes) -> list[Revision]:
    """What the file had gained before the tool came to it is someone else's."""
    # A client may give the text without its carriage returns or its byte order mark.
    original = original.replace(b"\r\n", b"\n")
    spellings = [text for plain in (original, original.replace(b"\n", b"\r\n")) for text in (plain, BOM_UTF8 + plain)]
    found, *others = (content_id(text, hash_name(journal.root)) for text in spellings)
    if revision.proof != NAMED or {revision.before, revision.after} & {found, *others}:
        return [revision]
    journal.keep(revision.path, found, original)
    return [revision._replace(after=found, session="", proof=GUESSED), revision._replace(before=found)]


def _look(
    journal: Journal, workspace: Workspace, fresh: Mapping[str, int] | None, *, is_listed_anew: bool
) -> tuple[Seen, list[str]]:
    stamps = journal.stamps()
    if fresh is None or not stamps:
        return look_again(workspace.root, watched_paths(workspace), stamps, journal.keep)
    # The graph has just compared most files with the disk.
    paths = [path for path, stamp in fresh.items() if stamp == UNSETTLED or stamps.get(path) != stamp]
    others = stamps.keys() - fresh.keys()
    unsure = {path: stamps[path] for path in (*paths, *others) if path in stamps}
    if is_listed_anew:
        others = (set(workspace.paths) - fresh.keys()).union(unindexed_paths(workspace))
    return look_again(workspace.root, [*paths, *filter(str.isprintable, others)], unsure, journal.keep)


def _start(journal: Journal, workspace: Workspace, activity: Activity, rested: Session | None) -> Session:
    step, now, config = journal.last_step(), time.time(), workspace.config
    session = Session(activity.session, rested.started if rested else now, now, False, step, "{}")
    session.record = {
        "agent": activity.agent,
        "policy": policy_texts(workspace),
        "fail_on": config.gate.fail_on,
        "gate": config.hooks.gate,
        "turn": step,
        "earlier": rested and rested.record.get("history"),
        "history": rested and rested.record.get("history"),
    }
    return session

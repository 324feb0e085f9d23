"""Who changed each file: an agent session, or nobody whom the gate holds to account.

Every hook looks at the tree and writes what changed to the journal. It needs no graph, so a baseline is taken at once
even where the first build takes minutes. Invariant: this module loads nothing heavy, since each prompt runs it.
"""

import re
import time
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from graphkeep.debt.watched import policy_texts, unindexed_paths, watched_paths
from graphkeep.store.journal import Journal, Revision, Session
from graphkeep.workspace.arrivals import arrivals, being_merged, log_size
from graphkeep.workspace.contents import Seen, look_again
from graphkeep.workspace.stamps import UNSETTLED
from graphkeep.workspace.workspace import Workspace

# What an edit's owner rests on. Only a tool that names the file overrides the last two.
BY_GIT, NAMED, AFTER_COMMAND, GUESSED = "git", "named", "command", "guess"
# A session that was killed in the middle of a turn never says so.
TURN_SECONDS = 600

GIT = r"\bgit(?: +-[cC] +\S+| +--[\w-]+)* +"
MOVES_HEAD = rf"{GIT}(?:pull|merge|rebase|checkout|switch|cherry-pick|revert|am|reset)\b|\bgh +pr +checkout"
# These bring other people's code and leave no trace in HEAD's log.
FILLS_TREE = (
    rf"{GIT}(?:stash|restore|submodule|checkout +(?!-[bB]\b)\S+ +[^\s&|;>\d]"
    r"|(?:merge|cherry-pick|revert) [^&|;]*(?:--squash|--no-commit|-n\b))"
)
WRITES = (
    r"(?<![\d&=-])>(?!&| */dev/null)|<<|\b(?:tee|cp|mv|patch|(?<!stash )apply)\b"
    r"|\b(?:sed|perl) +-\w*i|\b(?:python3?|node) +-[ce]\b(?s:.*?)(?:write|dump|copy|move|rename|replace)"
)
# What git is told here, a commit message above all, writes no file whatever it spells.
GIT_STEP = rf"""{GIT}(?:commit|merge|stash)\b(?:"\$\(cat <<(?s:.*?)\n\s*\)"|"[^"]*"|'[^']*'|[^;&|\n])*+"""
ONLY_READS = (
    r"(?:\s*(?:cat|cd|ls|head|tail|grep|rg|find|wc|echo|pwd|sleep|true|pytest|graphkeep|git +(?:status|diff|log|show))"
    r"\b[^;&|\n]*+[;&|\n]*+)++"
)


class Occasion(NamedTuple):
    """What a session says of the time since its last hook."""

    session: str
    agent: str
    was_working: bool  # not at its start, nor at a person's prompt
    edited: frozenset[str] = frozenset()  # the files that a tool names
    command: str = ""
    is_complete: bool = False  # `edited` has all that the session changed


def observe(
    journal: Journal, workspace: Workspace, occasion: Occasion, fresh_stamps: Mapping[str, int] | None = None
) -> Session:
    """Call it while writing. `fresh_stamps` are the indexed files', from a graph that has just been refreshed."""
    root, now, mark = workspace.root, time.time(), journal.mark
    session = journal.session(occasion.session)
    known = session if session is not None and session.baseline is not None else None
    listing = zlib.crc32(workspace.listing.joined.encode(errors="replace"))
    reached = {"log": log_size(root), "listing": listing}
    seen, removed = _look(journal, workspace, fresh_stamps, is_listed_anew=mark.get("listing") != listing)
    after: dict[str, str | None] = {path: content for path, (_, content) in seen.items()} | dict.fromkeys(removed)
    changes = [Revision(path, journal.content_of(path), new, "", "") for path, new in after.items()] if mark else []
    changes = sorted(change for change in changes if change.before != change.after)
    if known is not None:
        _correct(journal, known, occasion)
    # A session that is new here answers only for what its tool names.
    claimant = occasion if known is not None else occasion._replace(was_working=False, command="")
    revisions = _attributed(journal, changes, claimant, known, (mark["log"], reached["log"])) if changes else []
    journal.see(seen, removed, reached)
    journal.append(revision for revision in revisions if revision.session != occasion.session)
    session = known or _start(journal, workspace, occasion, session)
    journal.append(revision for revision in revisions if revision.session == occasion.session)
    session.active, session.record["seen"] = now, journal.last_step()
    return session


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


def _start(journal: Journal, workspace: Workspace, occasion: Occasion, rested: Session | None) -> Session:
    step, now, config = journal.last_step(), time.time(), workspace.config
    session = Session(occasion.session, rested.started if rested else now, now, False, step, "{}")
    session.record = {
        "agent": occasion.agent,
        "policy": policy_texts(workspace),
        "fail_on": config.gate.fail_on,
        "gate": config.hooks.gate,
        "turn": step,
        "earlier": rested and rested.record.get("history"),
        "history": rested and rested.record.get("history"),
    }
    return session


def _names(occasion: Occasion, path: str) -> bool:
    is_in_command = path.rpartition("/")[2] in occasion.command and re.search(WRITES, occasion.command) is not None
    return path in occasion.edited or is_in_command


def _correct(journal: Journal, session: Session, occasion: Occasion) -> None:
    """Another session's hook may have seen a change first, and could only guess whose it was."""
    for revision in {revision.path: revision for revision in journal.since(session.record["seen"])}.values():
        if revision.proof in (AFTER_COMMAND, GUESSED) and _names(occasion, revision.path):
            journal.reassign(revision.step, session.name, NAMED)
    for revision in journal.since(session.record["seen"]) if not occasion.was_working else ():
        if revision.session == session.name and revision.proof == GUESSED:
            journal.reassign(revision.step, "", GUESSED)


def _attributed(
    journal: Journal, changes: list[Revision], occasion: Occasion, session: Session | None, log: tuple[int, int]
) -> list[Revision]:
    owner, proof = _likeliest(journal, occasion, session)
    if not owner and not occasion.edited:
        return [change._replace(proof=GUESSED) for change in changes]
    arrived, merging = arrivals(journal.root, *log), being_merged(journal.root)
    command = occasion.command
    is_all_git = bool(command) and not re.search(WRITES, re.sub(GIT_STEP, "", command))
    is_all_git = is_all_git and bool(
        re.search(FILLS_TREE, command) or (log[0] == log[1] and re.search(MOVES_HEAD, command))
    )
    revisions = []
    for change in changes:
        arrival = arrived.get(change.path)
        # Where git's change met an uncommitted one, the two cannot be told apart.
        if is_all_git or change.path in merging or (arrival and arrival.before != change.before):
            revisions.append(change._replace(proof=BY_GIT))
            continue
        if arrival:
            revisions.append(change._replace(after=arrival.after, proof=BY_GIT))
            change = change._replace(before=arrival.after)
        if change.before != change.after:
            is_named = _names(occasion, change.path)
            revisions.append(
                change._replace(session=occasion.session if is_named else owner, proof=NAMED if is_named else proof)
            )
    return revisions


def _likeliest(journal: Journal, occasion: Occasion, session: Session | None) -> tuple[str, str]:
    """The owner of a change that no tool names."""
    if re.search(WRITES, occasion.command) or not re.fullmatch(f"{ONLY_READS}|", occasion.command):
        return occasion.session, AFTER_COMMAND
    working = journal.in_turn_since(time.time() - TURN_SECONDS)
    working.pop(occasion.session, None)
    has_just_acted = bool(occasion.edited or occasion.command)
    if session is not None and occasion.was_working and not occasion.is_complete:
        working[session.name] = 0 if has_just_acted else session.active
    return max(working, key=working.__getitem__, default=""), GUESSED

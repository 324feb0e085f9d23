"""Whether an agent may stop: it may not while it leaves debt of its own, but it is never held for good."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from graphkeep.core.model import ONCE, Finding
from graphkeep.debt.gate.verdicts import Owned, Verdict, owned
from graphkeep.debt.report import at_least, visible
from graphkeep.store.journal import Journal, Session

MAX_BLOCKS = 3


class Decision(NamedTuple):
    blocking: Sequence[Finding] = ()
    may_wait: bool = False  # some of those block only this once
    waiting: Sequence[Finding] = ()  # have blocked once, and are now the user's to know of
    given_up: Sequence[Finding] = ()
    marks: Sequence[Finding] = ()


def failing(session: Session, verdict: Verdict) -> list[Owned]:
    excused, fail_on = set(session.record.get("excused", ())), session.record["fail_on"]
    return [item for item in owned(verdict) if at_least([item.finding], fail_on) and not item.pieces <= excused]


def decide(session: Session, verdict: Verdict, is_hidden: Callable[[str], bool] | None) -> Decision:
    """Changes the session's record, which the caller saves. An agent cannot fix what it may not read."""
    record, found = session.record, failing(session, verdict)
    blocked = set(record.get("blocked", ()))
    waiting = [item for item in found if item.timing == ONCE and item.pieces <= blocked]
    waiting += [item for item in found if item not in waiting and not visible([item.finding], is_hidden)]
    rest = [item for item in found if item not in waiting]
    marks = [item for item in owned(verdict, "marks") if not item.pieces.issubset(record.get("marks_shown", ()))]
    if rest and record.get("blocks", 0) < MAX_BLOCKS:
        record["blocks"] = record.get("blocks", 0) + 1
        _note(session, "blocked", rest)
        return Decision([item.finding for item in rest], any(item.timing == ONCE for item in rest))
    _note(session, "excused", found)
    _note(session, "marks_shown", marks)
    end_turn(session)
    return Decision((), False, *([item.finding for item in items] for items in (waiting, rest, marks)))


def _note(session: Session, name: str, items: list[Owned]) -> None:
    session.record[name] = sorted(set(session.record.get(name, ())).union(*(item.pieces for item in items)))


def changed_in_turn(journal: Journal, session: Session) -> set[str]:
    own = [revision for revision in journal.since(session.record["turn"]) if revision.session == session.name]
    return {revision.path for revision in own}


def end_turn(session: Session) -> None:
    session.in_turn = False
    session.record |= {"turn": session.record["seen"], "blocks": 0}

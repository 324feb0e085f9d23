"""Whether an agent may stop: it may not while it leaves debt of its own, but it is never held for good."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from graphkeep.core.model import ONCE, Finding
from graphkeep.debt.report import at_least, visible
from graphkeep.store.journal import Journal
from graphkeep.store.session_records import Owned, Session, Verdict

MAX_BLOCKS = 3


class Decision(NamedTuple):
    blocking: Sequence[Finding] = ()
    may_wait: bool = False  # some of those block only this once
    waiting: Sequence[Finding] = ()  # have blocked once, and are now the user's to know of
    given_up: Sequence[Finding] = ()
    marks: Sequence[Finding] = ()


def failing(session: Session, verdict: Verdict) -> list[Owned]:
    return [i for i in verdict.own if at_least([i.finding], session.fail_on) and not i.pieces <= session.excused]


def decide(session: Session, verdict: Verdict, is_hidden: Callable[[str], bool] | None) -> Decision:
    """Changes the session, which the caller saves. An agent cannot fix what it may not read."""
    found = failing(session, verdict)
    waiting = [item for item in found if item.timing == ONCE and item.pieces <= session.blocked]
    waiting += [item for item in found if item not in waiting and not visible([item.finding], is_hidden)]
    rest = [item for item in found if item not in waiting]
    if rest and session.blocks < MAX_BLOCKS:
        session.blocks += 1
        session.blocked |= pieces_in(rest)
        return Decision(_findings(rest), any(item.timing == ONCE for item in rest))
    marks = [item for item in verdict.marks if not item.pieces <= session.marks_shown]
    session.excused |= pieces_in(found)
    session.marks_shown |= pieces_in(marks)
    end_turn(session)
    return Decision((), False, _findings(waiting), _findings(rest), _findings(marks))


def pieces_in(items: Sequence[Owned]) -> set[str]:
    return {piece for item in items for piece in item.pieces}


def _findings(items: Sequence[Owned]) -> list[Finding]:
    return [item.finding for item in items]


def changed_in_turn(journal: Journal, session: Session) -> set[str]:
    return {edit.path for edit in journal.since(session.turn) if edit.session == session.name}


def end_turn(session: Session) -> None:
    session.in_turn, session.turn, session.blocks = False, session.seen, 0

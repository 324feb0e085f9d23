"""Which of today's findings an agent session added.

The journal splits a session's time into intervals of its own edits and of everyone else's. A piece of debt belongs to
the interval in which it first showed. Run as a worker, this judges each session that a hook has asked for.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import groupby
from pathlib import Path

import msgspec
from msgspec import Struct

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.ids import SymbolId, plain_name, split_id
from graphkeep.core.model import ON_STOP, Finding, Progress, quiet
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.debt import report
from graphkeep.debt.analysis.copies.record import Lookalikes
from graphkeep.debt.authorship import WORD
from graphkeep.debt.baselines import watched_part
from graphkeep.debt.blame import Blamed, Newcomers, folded
from graphkeep.debt.evaluation import Evaluator, evaluator
from graphkeep.debt.findings import Found, Key
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.gate.earlier import Earlier, Version
from graphkeep.debt.gate.history import after_rest
from graphkeep.debt.gate.verdicts import edition_of
from graphkeep.debt.ledger import Transition, keys_of, pieces_of
from graphkeep.debt.policy import policy_from
from graphkeep.store.database import writer_lock
from graphkeep.store.journal import Edit, Journal, open_journal
from graphkeep.store.session_records import (
    DependencyChanges,
    FileChanges,
    FindingChanges,
    History,
    Owned,
    Session,
    Verdict,
)
from graphkeep.workspace.workspace import Workspace, create_store, open_workspace
from graphkeep.worktree.contents import UNREAD, Tree, is_unread

# No hook has room for more.
MAX_LISTED = 40
LONGEST_WAIT_SECONDS = 3600


class Totals(Struct):
    """What the intervals so far add up to."""

    old: set[Key] = set()
    own: dict[Key, str] = {}  # each with the name under which it first showed, which no later rename changes
    newcomers: set[Key] = set()  # where its findings stood when they first showed
    worsened: set[Key] = set()  # the old subjects of minor findings that it brought about
    written: set[SymbolId] = set()  # its new functions. If it makes one a copy later, that is no edit of old code.
    dependencies: dict[tuple[str, str], int] = {}  # 1 for added, -1 for removed
    findings: dict[tuple[str, str, tuple[str, ...]], tuple[int, Finding]] = {}

    def enter(self, step: Transition, *, is_own: bool) -> None:
        self.old, self.newcomers = step.carried(self.old), step.carried(self.newcomers)
        self.worsened = step.carried(self.worsened)
        self.written = {SymbolId(name) for _, name in step.carried(("", name) for name in self.written)}
        self.own |= {moved: first for key, first in self.own.items() for moved in step.carried([key])}
        if is_own:
            # Once fixed it is nobody's, whoever brings it back.
            present = keys_of(step.new)
            self.own = {key: first for key, first in self.own.items() if key in present}
            unwritten = step.unwritten(self.old | self.own.keys())
            self.old |= {key for key in unwritten if key[1] not in self.written}
            self._tally(step)
        for piece in pieces_of(step.new):
            first = next((self.own[key] for key in piece if key in self.own), None)
            if first is None and not (is_own and self.old.isdisjoint(piece)):
                self.old.update(piece)
            else:
                self.own |= dict.fromkeys(piece, first or " ".join(piece[0]))

    def _tally(self, step: Transition) -> None:
        before, after = set(step.old.dependencies), set(step.new.dependencies)
        for pair in before ^ after:
            if self.dependencies.pop(pair, None) is None:
                self.dependencies[pair] = 1 if pair in after else -1
        added = [item.finding for item in step.added()]
        self.newcomers.update((finding.rule, finding.subject, finding.path) for finding in added)
        raised = {found.if_old for found in step.new.found}
        self.worsened.update((finding.rule, finding.subject) for finding in added if finding in raised)
        for sign, findings in ((-1, step.resolved()), (1, added)):
            for finding in findings:
                first, *rest = sorted((finding.subject, *finding.related))
                if self.findings.pop((finding.rule, first, tuple(rest)), (sign,))[0] == sign:
                    self.findings[finding.rule, first, tuple(rest)] = (sign, finding)

    def firsts(self, found: Iterable[Found]) -> frozenset[str]:
        """The session's own pieces of these."""
        return frozenset(self.own[key] for item in found for piece in item.pieces for key in piece if key in self.own)

    def of_session(self, found: list[Found], known: Lookalikes, age_of: Callable[[SymbolId], int]) -> list[Blamed]:
        own = [(item, item.members_with(lambda piece: piece[0] in self.own)) for item in found if self.firsts([item])]
        newcomers = Newcomers(known, own, age_of)
        told = ((item, self._told(item, newcomers, members)) for item, members in own)
        return folded(list({finding: Blamed(finding, [item]) for item, finding in told if finding}.values()))

    def _told(self, item: Found, newcomers: Newcomers, members: list[SymbolId]) -> Finding | None:
        if item.group:
            return newcomers.told(item, members)
        if item.if_old and (item.finding.rule, item.finding.subject) in self.worsened:
            return item.if_old
        closings = (f for f in item.closings if (f.rule, f.subject, f.path) in self.newcomers)
        return next(map(item.closed_by, closings), item.finding)

    def history(self, own_edits: list[Edit]) -> History:
        pairs, findings = sorted(self.dependencies.items()), sorted(self.findings.values())
        return History(
            _file_changes(own_edits),
            DependencyChanges([pair for pair, sign in pairs if sign > 0], [pair for pair, sign in pairs if sign < 0]),
            FindingChanges([found for sign, found in findings if sign > 0], [f for sign, f in findings if sign < 0]),
        )


def _file_changes(edits: list[Edit]) -> FileChanges:
    first, last = {edit.path: edit.before for edit in reversed(edits)}, {edit.path: edit.after for edit in edits}
    paths = sorted(path for path in first if first[path] != last[path])
    return FileChanges(
        added=[path for path in paths if first[path] is None],
        changed=[path for path in paths if first[path] and last[path]],
        removed=[path for path in paths if last[path] is None],
    )


def judge(journal: Journal, workspace: Workspace, name: str, progress: Progress = quiet) -> Verdict:
    """Store the verdict on a session as the journal stands."""
    with journal.changing(name) as session:
        session.wanted = False
        logged, files = journal.since(session.baseline or 0), journal.files()
        verdict = Verdict(edition_of(journal, session), journal.last_step())
    started, history = time.monotonic(), session.history
    edits, tree = _watched(workspace, logged, files)
    earlier = Earlier(journal.contents.text)
    try:
        with evaluator(workspace, policy_from(session.policy), progress, earlier.text) as evaluate:
            stand_ins = earlier.stand_ins(evaluate.trees, _needed(session, edits, tree, evaluate.trees.now))
            usable, tree = list(map(stand_ins.edit, edits)), stand_ins.tree(tree)
            totals = _totals(evaluate, session, usable, tree, list(stand_ins.lost.items()))
            age_of = partial(_first_step, [edit for edit in edits if edit.session == name], journal.contents.text)
            judged = _with_findings(verdict, evaluate, totals, tree, age_of)
            judged = _with_news(judged, evaluate, session, usable, tree)
        own = careful([item.finding for item in judged.own], workspace.root, name, edits)
        verdict = judged._replace(own=tuple(i._replace(finding=f) for i, f in zip(judged.own, own, strict=True)))
        history = after_rest(session.earlier, totals.history([edit for edit in edits if edit.session == name]))
    except GraphkeepError as error:
        verdict = verdict._replace(error=str(error))
    verdict = verdict._replace(seconds=time.monotonic() - started)
    with journal.changing(name) as session:
        session.verdict, session.history = verdict, history
    return verdict


def _watched(workspace: Workspace, edits: list[Edit], files: dict[str, str | None]) -> tuple[list[Edit], Tree]:
    """For a flow the journal follows more files than debt does, and it tells apart those that are not read."""

    def plain(name: str | None) -> str | None:
        return UNREAD if is_unread(name) else name

    watched = watched_part(workspace, dict.fromkeys((*files, *(edit.path for edit in edits)), ""))
    own_edits = [e._replace(before=plain(e.before), after=plain(e.after)) for e in edits if e.path in watched]
    return own_edits, {path: name for path in watched if (name := plain(files.get(path)))}


def _intervals(session: Session, edits: list[Edit]) -> list[list[Edit]]:
    return [list(group) for _, group in groupby(edits, lambda edit: edit.session == session.name)]


def _needed(session: Session, edits: list[Edit], tree: Tree, on_disk: Tree) -> set[Version]:
    """The versions in the states that are judged. Those in the middle of an interval are not missed."""
    told = session.told_step or 0
    spans = [*_intervals(session, edits), [edit for edit in edits if edit.step > told]]
    starts = {version for span in spans for version in {e.path: e.before for e in reversed(span)}.items()}
    return starts | (tree.items() - on_disk.items())


def _undone(tree: Tree, edits: list[Edit]) -> Tree:
    return _with(tree, {edit.path: edit.before for edit in reversed(edits)})


def _with(tree: Tree, changes: dict[str, str | None]) -> Tree:
    return {path: content for path, content in (tree | changes).items() if content is not None}


def _totals(evaluate: Evaluator, session: Session, edits: list[Edit], now: Tree, lost: list[Version]) -> Totals:
    """The totals are saved after each interval that has ended, so a long session costs no more than a short one."""
    intervals = _intervals(session, edits)
    ends = [(interval[-1].step, interval[-1].session == session.name) for interval in intervals]
    done, saved = 0, None
    for count in range(len(intervals) - 1, 0, -1):
        if saved := evaluate.recalled((session.name, session.started, lost, ends[:count])):
            done = count
            break
    tree = _undone(now, [edit for interval in intervals[done:] for edit in interval])
    totals = msgspec.msgpack.decode(saved, type=Totals) if saved else Totals(keys_of(evaluate.of(tree)))
    for index in range(done, len(intervals)):
        step = Transition(evaluate, tree, _with(tree, {edit.path: edit.after for edit in intervals[index]}))
        totals.enter(step, is_own=ends[index][1])
        tree = step.after
        if ends[index][1] and index < len(intervals) - 1:
            totals.written |= step.authorship.new_functions()
        if index == len(intervals) - 2:
            evaluate.remember((session.name, session.started, lost, ends[: index + 1]), msgspec.msgpack.encode(totals))
    return totals


def _first_step(edits: list[Edit], text_of: Callable[[str], bytes | None], symbol: SymbolId) -> int:
    """That of the first of these edits after which the symbol's file spelled its name."""
    path, name = split_id(symbol)
    for edit in edits:
        if edit.path == path and edit.after:
            text = text_of(edit.after)
            if text is None or plain_name(name) in WORD.findall(text.decode(errors="replace")):
                return edit.step
    return 0


def _with_findings(
    verdict: Verdict, evaluate: Evaluator, totals: Totals, tree: Tree, age_of: Callable[[SymbolId], int]
) -> Verdict:
    def owned(found: list[Found]) -> tuple[Owned, ...]:
        timings = {name: rule.timing for name, rule in evaluate.policy.rules.items()}
        return tuple(
            Owned(finding, totals.firsts(sources), timings.get(finding.rule, ON_STOP))
            for finding, sources in totals.of_session(found, evaluation.lookalikes, age_of)
        )

    evaluation = evaluate.of(tree)
    findings = [found.finding for found in evaluation.found]
    added = [found for found in evaluation.found if totals.firsts([found])]
    return verdict._replace(
        own=owned(evaluate.unrefuted(tree, added)),
        marks=owned(evaluation.marks),
        tally=report.tally(finding.rule for finding in findings),
        total=len(findings),
        sample=tuple(report.sample(findings, MAX_LISTED)),
    )


def _with_news(verdict: Verdict, evaluate: Evaluator, session: Session, edits: list[Edit], now: Tree) -> Verdict:
    """What has changed since the state that the agent was last told of."""
    told = session.told_step
    later = [edit for edit in edits if told is not None and edit.step > told]
    if not later:
        return verdict._replace(news_since=told)
    step = Transition(evaluate, _undone(now, later), now)
    new, resolved = tuple(step.added_findings()[:MAX_LISTED]), tuple(step.resolved()[:MAX_LISTED])
    return verdict._replace(news_since=told, new=new, resolved=resolved)


def _wanted(journal: Journal) -> Iterator[str]:
    while names := [session.name for session in journal.live_sessions() if session.wanted]:
        yield names[0]


def judge_wanted(folder: str) -> None:
    """One judge works and at most one waits, however many hooks have started one."""
    root = Path(folder)
    store = open_workspace(root).store
    create_store(store)
    with ExitStack() as working:
        with writer_lock(store, 0, "judge-queue") as is_next:
            if not is_next:
                return
            working.enter_context(writer_lock(store, LONGEST_WAIT_SECONDS, "judge-lock"))
        journal = working.enter_context(open_journal(root))
        for name in _wanted(journal):
            judge(journal, open_workspace(root), name)
        journal.forget_old()


if __name__ == "__main__":
    serve_and_clean_up(judge_wanted)

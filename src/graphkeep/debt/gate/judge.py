"""Which of today's findings an agent session added.

The journal splits a session's time into intervals of its own edits and of everyone else's. A piece of debt belongs to
the interval in which it first showed. Run as a worker, this judges each session that a hook has asked for.
"""

import time
from collections.abc import Iterator
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import ON_STOP, Finding, Progress, quiet
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.debt import report
from graphkeep.debt.evaluation import Evaluator, evaluator
from graphkeep.debt.findings import Found, Key
from graphkeep.debt.gate.advice import careful
from graphkeep.debt.gate.earlier import Earlier, Version
from graphkeep.debt.gate.verdicts import edition_of
from graphkeep.debt.ledger import Transition, keys_of, pieces_of
from graphkeep.debt.policy import policy_from
from graphkeep.store.database import writer_lock
from graphkeep.store.journal import Journal, Revision, Session, open_journal
from graphkeep.workspace.contents import Tree
from graphkeep.workspace.workspace import Workspace, create_store, open_workspace

# No hook has room for more.
MAX_LISTED = 40
LONGEST_WAIT_SECONDS = 3600


class Totals(Struct):
    """What the intervals so far add up to."""

    old: set[Key] = set()
    own: dict[Key, str] = {}  # each with the name under which it first showed, which no later rename changes
    newcomers: set[Key] = set()  # of a function and its copy, the one that the session wrote
    dependencies: dict[tuple[str, str], int] = {}  # 1 for added, -1 for removed
    findings: dict[tuple[str, str, tuple[str, ...]], tuple[int, Finding]] = {}

    def enter(self, step: Transition, *, is_own: bool) -> None:
        self.old, self.newcomers = step.carried(self.old), step.carried(self.newcomers)
        self.own |= {moved: first for key, first in self.own.items() for moved in step.carried([key])}
        if is_own:
            # Once fixed it is nobody's, whoever brings it back.
            present = keys_of(step.new)
            self.own = {key: first for key, first in self.own.items() if key in present}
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
        added = step.added()
        self.newcomers.update((finding.rule, finding.subject) for finding in added)
        for sign, findings in ((-1, step.resolved()), (1, added)):
            for finding in findings:
                first, *rest = sorted((finding.subject, *finding.related))
                if self.findings.pop((finding.rule, first, tuple(rest)), (sign,))[0] == sign:
                    self.findings[finding.rule, first, tuple(rest)] = (sign, finding)

    def of_session(self, found: list[Found]) -> dict[Finding, list[str]]:
        own: dict[Finding, list[str]] = {}
        for item in found:
            if firsts := sorted({self.own[key] for piece in item.pieces for key in piece if key in self.own}):
                choices = [item.finding, *filter(None, [item.turned])]
                own[next((f for f in choices if (f.rule, f.subject) in self.newcomers), item.finding)] = firsts
        return own


def judge(journal: Journal, workspace: Workspace, name: str, progress: Progress = quiet) -> None:
    """Store the verdict on a session as the journal stands."""
    with journal.changing(name) as session:
        session.record.pop("wanted", None)
        revisions, tree = journal.since(session.baseline or 0), journal.contents()
        verdict: dict[str, Any] = {"edition": edition_of(journal, session), "step": journal.last_step()}
    started, history = time.monotonic(), session.record.get("history")
    earlier = Earlier(journal.kept)
    try:
        with evaluator(workspace, policy_from(session.record["policy"]), progress, earlier.text) as evaluate:
            stand_ins = earlier.stand_ins(evaluate.trees, _needed(session, revisions, tree, evaluate.trees.now))
            usable, tree = list(map(stand_ins.revision, revisions)), stand_ins.tree(tree)
            totals = _totals(evaluate, session, usable, tree, list(stand_ins.lost.items()))
            verdict |= _verdict(evaluate, totals, tree) | _news(evaluate, session, usable, tree)
        own = careful([item["finding"] for item in verdict["own"]], workspace.root, name, revisions)
        verdict["own"] = [item | {"finding": finding} for item, finding in zip(verdict["own"], own, strict=True)]
        history = _history(session, revisions, totals)
    except GraphkeepError as error:
        verdict["error"] = str(error)
    with journal.changing(name) as session:
        session.record |= {"verdict": verdict | {"seconds": time.monotonic() - started}, "history": history}


def _intervals(session: Session, revisions: list[Revision]) -> list[list[Revision]]:
    return [list(group) for _, group in groupby(revisions, lambda revision: revision.session == session.name)]


def _needed(session: Session, revisions: list[Revision], tree: Tree, on_disk: Tree) -> set[Version]:
    """The versions in the states that are judged. Those in the middle of an interval are not missed."""
    told = session.record.get("told_step") or 0
    spans = [*_intervals(session, revisions), [revision for revision in revisions if revision.step > told]]
    starts = {version for span in spans for version in {r.path: r.before for r in reversed(span)}.items()}
    return starts | (tree.items() - on_disk.items())


def _undone(tree: Tree, revisions: list[Revision]) -> Tree:
    return _with(tree, {revision.path: revision.before for revision in reversed(revisions)})


def _with(tree: Tree, changes: dict[str, str | None]) -> Tree:
    return {path: content for path, content in (tree | changes).items() if content is not None}


def _totals(evaluate: Evaluator, session: Session, revisions: list[Revision], now: Tree, lost: list[Version]) -> Totals:
    """The totals are saved after each interval that has ended, so a long session costs no more than a short one."""
    intervals = _intervals(session, revisions)
    ends = [(interval[-1].step, interval[-1].session == session.name) for interval in intervals]
    done, saved = 0, None
    for count in range(len(intervals) - 1, 0, -1):
        if saved := evaluate.recalled((session.name, session.started, lost, ends[:count])):
            done = count
            break
    tree = _undone(now, [revision for interval in intervals[done:] for revision in interval])
    totals = msgspec.msgpack.decode(saved, type=Totals) if saved else Totals(keys_of(evaluate.of(tree)))
    for index in range(done, len(intervals)):
        step = Transition(evaluate, tree, _with(tree, {revision.path: revision.after for revision in intervals[index]}))
        totals.enter(step, is_own=ends[index][1])
        tree = step.after
        if index == len(intervals) - 2:
            evaluate.remember((session.name, session.started, lost, ends[: index + 1]), msgspec.msgpack.encode(totals))
    return totals


def _verdict(evaluate: Evaluator, totals: Totals, tree: Tree) -> dict[str, Any]:
    def listed(found: list[Found]) -> list[dict[str, Any]]:
        timings = {name: rule.timing for name, rule in evaluate.policy.rules.items()}
        own = totals.of_session(found).items()
        return [{"finding": f, "pieces": pieces, "timing": timings.get(f.rule, ON_STOP)} for f, pieces in own]

    evaluation = evaluate.of(tree)
    findings = [found.finding for found in evaluation.found]
    added = [found for found in evaluation.found if totals.of_session([found])]
    return {
        "own": listed(evaluate.unrefuted(tree, added)),
        "marks": listed(evaluation.marks),
        "tally": report.tally(finding.rule for finding in findings),
        "total": len(findings),
        "sample": report.sample(findings, MAX_LISTED),
    }


def _news(evaluate: Evaluator, session: Session, revisions: list[Revision], now: Tree) -> dict[str, Any]:
    """What has changed since the state that the agent was last told of."""
    told = session.record.get("told_step")
    later = [revision for revision in revisions if told is not None and revision.step > told]
    if not later:
        return {"news_since": told, "new": [], "resolved": []}
    step = Transition(evaluate, _undone(now, later), now)
    return {"news_since": told, "new": step.added()[:MAX_LISTED], "resolved": step.resolved()[:MAX_LISTED]}


def _history(session: Session, revisions: list[Revision], totals: Totals) -> dict[str, Any]:
    own = [revision for revision in revisions if revision.session == session.name]
    first, last = {r.path: r.before for r in reversed(own)}, {r.path: r.after for r in own}
    paths = sorted(path for path in first if first[path] != last[path])
    history: dict[str, dict[str, list[Any]]] = {
        "files": {
            "added": [path for path in paths if first[path] is None],
            "changed": [path for path in paths if first[path] and last[path]],
            "removed": [path for path in paths if last[path] is None],
        },
        "dependencies": {},
        "findings": {},
    }
    for sign, how in ((1, "added"), (-1, "removed")):
        pairs = sorted(pair for pair, change in totals.dependencies.items() if change == sign)
        history["dependencies"][how] = [{"from": source, "to": target} for source, target in pairs]
        history["findings"][how] = [f._asdict() for change, f in sorted(totals.findings.values()) if change == sign]
    for part, lists in (session.record.get("earlier") or {}).items():
        for how, items in lists.items():
            history[part][how] = [*items, *(item for item in history[part][how] if item not in items)]
    return history


def _wanted(journal: Journal) -> Iterator[str]:
    while names := [session.name for session in journal.live_sessions() if session.record.get("wanted")]:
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

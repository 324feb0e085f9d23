"""What each hook says about debt."""

import time
from collections.abc import Callable, Iterable

from graphkeep.agents.events import POST_TOOL, PROMPT, SESSION_START, STOP, Event, Reply
from graphkeep.agents.program import shortest_command
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.model import ON_EDIT, Finding
from graphkeep.core.text import harmless
from graphkeep.debt.analysis.watched import is_setting
from graphkeep.debt.gate.decision import MAX_BLOCKS, Decision, changed_in_turn, decide, end_turn, pieces_in
from graphkeep.debt.gate.verdicts import await_verdict, current_verdict
from graphkeep.debt.report import finding_line, finding_texts, visible, within
from graphkeep.languages import entry_for
from graphkeep.store.journal import Journal
from graphkeep.store.session_records import Session, Verdict
from graphkeep.workspace.workspace import Workspace

SESSION_START_CHARS = 4000
NEWS_CHARS = 1500
EDIT_CHARS = 2000
BLOCK_CHARS = 5000
NOTICE_CHARS = 1000
# A prompt waits for a verdict only in a repository so small that the last one took less than this.
QUICK_SECONDS = 1.5

SUMMARY_LEAD = "graphkeep's summary of the debt already here; `{} check` lists it all. It is not yours to fix unasked."
GATE_NOTE = " Add no copies, import cycles, layer violations or unused code: they will block the end of your turn."
NEWS_LEAD = "graphkeep: how the debt has changed."
EDIT_LEAD = "graphkeep: your last change added debt. It is easiest to fix now."
BLOCK_LEAD = (
    "graphkeep: you added this debt. Fix each finding before you finish. If one is deliberate, put "
    "`graphkeep:ignore RULE reason` in a comment above the symbol or import; the user will be shown it."
)
ONCE_NOTE = " Unused code that the next turn will use may stay: say so, and finish."


def news_chars(workspace: Workspace) -> int:
    return min(NEWS_CHARS, workspace.config.hooks.budget // 2)


class Replier:
    def __init__(
        self,
        journal: Journal,
        workspace: Workspace,
        event: Event,
        session: Session,
        fence: Callable[[str, str], str],
        is_hidden: Callable[[str], bool] | None,
        until: float | None,
    ) -> None:
        """With no time to wait `until`, there is no graph, and nothing can be said."""
        self._journal, self._workspace, self._event, self._session = journal, workspace, event, session
        self._fence, self._is_hidden, self._until = fence, is_hidden, until
        self.problem = ""  # for `status`; it does not keep the gate from judging

    def reply(self, taken: int, started: float) -> Reply:
        name, hooks = self._event.name, self._workspace.config.hooks
        if name == SESSION_START:
            return Reply(self._at_start(SESSION_START_CHARS - taken - 2))
        if name == PROMPT:
            return Reply(self._at_prompt(news_chars(self._workspace)) if hooks.prompt else "")
        if name == POST_TOOL:
            return Reply(self._after_edit() if hooks.post_tool else "")
        return self._at_stop(started)

    def _verdict(self, *, waits: bool = True, is_renewed: bool = False) -> Verdict | None:
        verdict = current_verdict(self._journal, self._session)
        # Only a stop has time to try again what has failed.
        has_failed = verdict is not None and bool(verdict.error)
        is_wanted = self._event.name == STOP if has_failed else verdict is None or is_renewed
        if is_wanted and any(map(entry_for, self._workspace.paths)):
            until = self._until if waits and self._until else 0
            verdict = await_verdict(self._journal, self._workspace, self._session.name, until)
        if verdict is not None and verdict.error:
            raise GraphkeepError(verdict.error)
        return verdict if self._until is not None else None

    def _fitted(self, lead: str, head: str, texts: list[str], limit: int, total: int = 0) -> str:
        room = limit - len(self._fence(lead, head))
        return self._fence(lead, (head + within(texts, room, total)).strip()) if room > 100 else ""

    def _visible(self, findings: Iterable[Finding]) -> list[Finding]:
        return visible(findings, self._is_hidden)

    def _at_start(self, limit: int) -> str:
        if self._session.told_step is not None and not self._event.context_was_cleared:
            return ""
        with self._journal.changing(self._session.name) as session:
            # If the verdict is late, a prompt brings the summary.
            session.owed = True
        verdict = self._verdict()
        self._refresh_block(verdict)
        return self._summary(verdict, limit) if verdict else ""

    def _summary(self, verdict: Verdict, limit: int) -> str:
        with self._journal.changing(self._session.name) as session:
            is_owed, session.owed, session.told_step = session.owed, False, verdict.step
        lead = SUMMARY_LEAD.format(shortest_command()) + (GATE_NOTE if session.gate else "")
        lines = [finding_line(finding) for finding in self._visible(verdict.sample)]
        return self._fitted(lead, verdict.tally + "\n", lines, limit, verdict.total) if is_owed else ""

    def _at_prompt(self, limit: int) -> str:
        session, last = self._session, self._session.verdict
        is_renewed = not session.owed and (last is None or last.news_since != session.told_step)
        is_quick = last is not None and last.seconds < QUICK_SECONDS
        verdict = self._verdict(waits=is_quick, is_renewed=is_renewed) or last
        if self._until is None or verdict is None or verdict.error:
            return ""
        return self._summary(verdict, limit) if session.owed else self._news(verdict, limit)

    def _news(self, verdict: Verdict, limit: int) -> str:
        with self._journal.changing(self._session.name) as session:
            if verdict.news_since != session.told_step:
                return ""
            session.told_step = verdict.step
        heard = session.told | session.blocked
        known = {(item.finding.rule, item.finding.subject) for item in verdict.own if item.pieces <= heard}
        new = [f for f in self._visible(verdict.new) if (f.rule, f.subject) not in known]
        resolved = self._visible(verdict.resolved)
        lines = [*(f"New: {finding_line(f)}" for f in new), *(f"Resolved: {f.rule} {f.subject}" for f in resolved)]
        head = "" if verdict.step == self._session.seen else "Before the latest edits:\n"
        return self._fitted(NEWS_LEAD, head, lines, limit) if lines else ""

    def _after_edit(self) -> str:
        session = self._session
        heard_at = session.edit_step or session.baseline or 0
        if not any(edit.session == session.name for edit in self._journal.since(heard_at)):
            return ""
        # A verdict that comes too late for this edit is told after the next tool, and is not waited for again.
        verdict = self._verdict(waits=session.waited_at != session.seen)
        with self._journal.changing(session.name) as session:
            session.waited_at = session.seen
            if verdict is None:
                return ""
            due = [item for item in verdict.own if item.timing == ON_EDIT]
            fresh = [item for item in due if not item.pieces <= session.told]
            # What was fixed and comes back is news again.
            session.told, session.edit_step = pieces_in(due), verdict.step
        texts = finding_texts(self._visible(item.finding for item in fresh))
        return self._fitted(EDIT_LEAD, "", texts, EDIT_CHARS) if texts else ""

    def _at_stop(self, started: float) -> Reply:
        if self._event.has_background_tasks:
            return Reply()
        changed, is_on = changed_in_turn(self._journal, self._session), self._session.gate
        verdict = None
        try:
            verdict = self._verdict(waits=is_on or self._workspace.config.findings_block) if changed else None
        finally:
            with self._journal.changing(self._session.name) as session:
                # With both personal and shared settings the hook runs twice at once, and must count once.
                if session.decided > started:
                    decision, changed = Decision(), set()
                elif verdict is not None and is_on:
                    decision = decide(session, verdict, self._is_hidden)
                else:
                    decision = Decision()
                    end_turn(session)
                session.decided = time.time()
        if verdict is None and changed and is_on and any(map(entry_for, self._workspace.paths)):
            raise GraphkeepError("It took longer than `hooks.deadline`.")
        self._refresh_block(verdict)
        return self._decided(decision, changed if is_on else set())

    def _decided(self, decision: Decision, changed: set[str]) -> Reply:
        if decision.blocking:
            lead = BLOCK_LEAD + (ONCE_NOTE if decision.may_wait else "")
            return Reply(block=self._fitted(lead, "", finding_texts(decision.blocking), BLOCK_CHARS))
        parts = {
            f"graphkeep gave up after {MAX_BLOCKS} blocks in a row. The agent left this debt:": [
                finding_line(finding) for finding in decision.given_up
            ],
            "graphkeep: the agent left this debt, which may be waiting for the next turn:": [
                finding_line(finding) for finding in decision.waiting
            ],
            "graphkeep: the agent added these marks:": [
                f"{m.path}:{m.line}: {m.rule}: {m.message}" for m in decision.marks
            ],
            "graphkeep: the agent changed these settings, which count from the next session on:": sorted(
                filter(is_setting, changed)
            ),
        }
        texts = [f"{title}\n{within(lines, NOTICE_CHARS)}" for title, lines in parts.items() if lines]
        return Reply(notice=harmless("\n".join(texts)))

    def _refresh_block(self, verdict: Verdict | None) -> None:
        if verdict is not None and self._workspace.config.findings_block:
            from graphkeep.agents.findings_block import write_block

            try:
                write_block(self._workspace.root, verdict.tally, list(verdict.sample), verdict.total)
            except (GraphkeepError, OSError) as error:
                self.problem = str(error)

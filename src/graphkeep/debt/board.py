"""The findings as a picture marks them: each with the imports that it is about, and whether the agent added it."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from graphkeep.core.config.model import SEVERITIES
from graphkeep.core.ids import SymbolId
from graphkeep.core.model import Finding, Progress, quiet
from graphkeep.debt.analysis.cycles.record import INNER_RING, MEMBER, RING, TANGLE
from graphkeep.debt.analysis.watched import policy_texts
from graphkeep.debt.evaluation import evaluator
from graphkeep.debt.findings import Found
from graphkeep.debt.gate.sessions import PastSession, history
from graphkeep.debt.gate.verdicts import added_in_session
from graphkeep.debt.policy import policy_from
from graphkeep.debt.report import visible
from graphkeep.debt.server import Server
from graphkeep.store.journal import open_journal
from graphkeep.store.state_location import state_path
from graphkeep.workspace.workspace import Workspace

LAYER_RULE = "layer-violation"
MAX_SESSIONS = 40
OF_RINGS = (RING, INNER_RING)

# Importers with what they import, in groups.
Hops = list[list[tuple[str, ...]]]


class MarkedFinding(NamedTuple):
    rule: str
    severity: str
    path: str
    line: int
    subject: SymbolId
    related: tuple[SymbolId, ...]
    message: str
    advice: str
    in_session: bool
    hops: Hops
    ring: list[str]  # the files, if they load each other
    tangle: list[str]  # the packages, if they depend on each other


class SessionCounts(NamedTuple):
    """Each part has how many were added and removed, and of the files also changed."""

    agent: str
    started: str
    files: dict[str, int]
    findings: dict[str, int]
    dependencies: dict[str, int]


class Board(NamedTuple):
    findings: list[MarkedFinding]
    agent: str  # of this work tree's latest session
    sessions: list[SessionCounts]  # oldest first


def board(
    workspace: Workspace,
    is_hidden: Callable[[str], bool] | None,
    progress: Progress = quiet,
    server: Server | None = None,
) -> Board:
    with evaluator(workspace, policy_from(policy_texts(workspace)), progress, server=server) as judge:
        found = [item for item in judge.of().found if visible([item.finding], is_hidden)]
    # This also judges what a session has written since its last verdict.
    sessions = history(workspace, MAX_SESSIONS, lambda root: is_hidden, progress)
    name, agent = _latest_session(workspace.root)
    own = {_identity(finding): finding for finding in visible(added_in_session(workspace.root, name), is_hidden)}
    rows = [
        _marked(own.get(key, item.finding), key in own, item) for item in found for key in [_identity(item.finding)]
    ]
    rows.sort(key=lambda row: (not row.in_session, -SEVERITIES.index(row.severity), len(row.hops)))
    return Board(rows, agent, [_counted(session) for session in reversed(sessions)])


def _marked(finding: Finding, in_session: bool, item: Found) -> MarkedFinding:
    *shown, _ = finding
    keys = [key for piece in item.pieces for key in piece]
    ring, tangle = ([key[1] for key in keys if key[0] in kinds] for kinds in (OF_RINGS, [MEMBER]))
    return MarkedFinding._make((*shown, in_session, _hops(item), ring, tangle))


def sessions_mark(root: Path) -> str:
    """Differs once a session has begun or been judged anew."""
    if not state_path(root).exists():
        return ""
    with open_journal(root) as journal:
        latest = journal.live_sessions()[:1]
    return "".join(f"{session.started} {session.verdict and session.verdict.step}" for session in latest)


def _latest_session(root: Path) -> tuple[str, str]:
    if not state_path(root).exists():
        return "", ""
    with open_journal(root) as journal:
        return next(((session.name, session.agent) for session in journal.live_sessions()), ("", ""))


def _identity(finding: Finding) -> tuple[str, frozenset[str]]:
    """A session's finding may have another of the same members as its subject."""
    return finding.rule, frozenset((finding.subject, *finding.related))


def _hops(item: Found) -> Hops:
    """A ring has a group for each import, and a tangle one for each dependency that closes it. Those to cut lead."""
    if item.closings:
        of_ring = [[key[1:]] for key in item.pieces[0] if key[0] in OF_RINGS]
        return of_ring or [[key[1:] for key in piece[1:]] for piece in item.pieces if piece[0][0] == TANGLE]
    if item.finding.rule == LAYER_RULE:
        return [[(item.finding.subject, target) for target in item.finding.related]]
    return []


def _counted(session: PastSession) -> SessionCounts:
    parts = (session.history.files, session.history.findings, session.history.dependencies)
    counts = ({how: len(items) for how, items in part._asdict().items()} for part in parts)
    return SessionCounts(session.agent, session.started, *counts)

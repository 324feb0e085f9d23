"""Advice that is safe for an agent to follow. Git cannot bring back work that was never committed."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from graphkeep.core.model import Finding
from graphkeep.core.text import sentences
from graphkeep.store.journal import Edit, Proof
from graphkeep.worktree.commits import paths_differing_from
from graphkeep.worktree.contents import committed_tree

DELETES = re.compile(r"(?i)\bdelet")
CAREFUL = (
    "Use it, or tell the user. It may be their uncommitted work, so take out nothing that you did not write yourself."
)


def careful(findings: Sequence[Finding], root: Path, session: str = "", edits: Sequence[Edit] = ()) -> list[Finding]:
    """Without advice to delete what holds uncommitted work of anyone else's. `edits` are since the baseline."""
    if not any(DELETES.search(finding.advice) for finding in findings):
        return list(findings)
    is_at_risk = _risk(root, session, edits)
    return [
        finding._replace(advice=_reworded(finding.advice)) if any(map(is_at_risk, finding.files)) else finding
        for finding in findings
    ]


def _reworded(advice: str) -> str:
    reworded = (CAREFUL if DELETES.search(sentence) else sentence for sentence in sentences(advice))
    return " ".join(dict.fromkeys(reworded))


def _risk(root: Path, session: str, edits: Sequence[Edit]) -> Callable[[str], bool]:
    committed = committed_tree(root, "HEAD")
    differing = set(paths_differing_from(root, "HEAD")) if committed else set()

    # A file that the session has moved keeps its author.
    removed = {edit.before: edit.path for edit in edits if edit.after is None}

    def is_at_risk(path: str) -> bool:
        if path in committed and path not in differing:
            return False
        # Back from now, each change must be known as the session's until the file is as committed, or is not there.
        for edit in reversed([edit for edit in edits if edit.path == path]):
            if (edit.session, edit.proof) != (session, Proof.NAMED):
                return not edit.is_gits or edit.after != committed.get(path)
            if edit.before is None and (source := removed.get(edit.after)):
                return edit.after != committed.get(source)
            if edit.before in (None, committed.get(path)):
                return False
        return True

    return is_at_risk

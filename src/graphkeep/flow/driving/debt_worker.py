"""The worker of a debt node. It replies with each finding that the run's changes added."""

from pathlib import Path

from graphkeep.core.model import Finding
from graphkeep.core.processes.serving import serve_and_clean_up
from graphkeep.flow.run.transaction import Place, flow_transaction
from graphkeep.languages import entry_for
from graphkeep.workspace.workspace import open_workspace
from graphkeep.worktree.contents import UNREAD, is_unread


def added_debt(folder: str, severity: str) -> list[Finding]:
    root = Path(folder)
    with flow_transaction(Place(root)) as transaction:
        bases = {path: difference.before for path, difference in transaction.changes.differences.items()}
        kept = {base: transaction.store.journal.contents.text(base) for base in bases.values() if base}
    earlier = {path: UNREAD if is_unread(base) else base for path, base in bases.items()}
    workspace = open_workspace(root)
    if not earlier or not any(map(entry_for, workspace.paths)):
        return []
    from graphkeep.debt.check import findings_added
    from graphkeep.debt.gate.advice import careful
    from graphkeep.debt.report import at_least

    return at_least(careful(findings_added(workspace, earlier, kept.get), root), severity)


if __name__ == "__main__":
    serve_and_clean_up(added_debt)

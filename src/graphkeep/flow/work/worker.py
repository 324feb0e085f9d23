"""The processes that a flow starts of its own: the debt check, and the call of an external reviewer."""

import json
import sys
from pathlib import Path

from graphkeep.core.config.model import FLOW_SECONDS
from graphkeep.core.errors import GraphkeepError
from graphkeep.core.processes.signals import unwinding
from graphkeep.flow.definition.model import DEBT
from graphkeep.flow.run.transaction import Place, flow_transaction
from graphkeep.flow.work.reviewer import hear_reviewer
from graphkeep.languages import entry_for
from graphkeep.workspace.contents import UNREAD
from graphkeep.workspace.workspace import open_workspace


def _added_debt(root: Path, severity: str) -> list[tuple[str, list[str]]]:
    """Each finding that the run's changes added, with the files that it tells of."""
    with flow_transaction(Place(root)) as transaction:
        earlier = {path: base for path, (base, _) in transaction.changes.differences.items()}
        kept = {base: version.text for base in earlier.values() if base and (version := transaction.store.kept(base))}
    earlier = {path: UNREAD if base and base.startswith(UNREAD) else base for path, base in earlier.items()}
    workspace = open_workspace(root)
    if not earlier or not any(map(entry_for, workspace.paths)):
        return []
    from graphkeep.debt.check import findings_added
    from graphkeep.debt.gate.advice import careful
    from graphkeep.debt.report import at_least, finding_text

    found = careful(findings_added(workspace, earlier, kept.get), root)
    return [(finding_text(finding), finding.files) for finding in at_least(found, severity)]


def main(job: str, root: str, argument: str) -> None:
    try:
        if job == DEBT:
            print(json.dumps(_added_debt(Path(root), argument)))
        else:
            hear_reviewer(Place(Path(root)), argument, sys.stdin.buffer.read(), FLOW_SECONDS)
    except GraphkeepError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    with unwinding():
        main(*sys.argv[1:])

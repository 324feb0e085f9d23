"""Keeping a server up with a work tree that changes."""

from typing import TYPE_CHECKING

from graphkeep.core.model import Progress, quiet
from graphkeep.debt.analysis.watched import policy_texts
from graphkeep.debt.evaluation import evaluator
from graphkeep.debt.policy import policy_from
from graphkeep.neo4j.facts import snapshot_of
from graphkeep.workspace.workspace import Workspace

if TYPE_CHECKING:
    from graphkeep.neo4j.repository import Repository


class Mirror:
    def __init__(self, server: "Repository") -> None:
        self.server = server
        self._synced_for: object = None

    def sync(self, workspace: Workspace, state: object, progress: Progress = quiet) -> bool:
        """Returns whether the server changed. While the files and the caller's `state` stay, it is not asked."""
        with evaluator(workspace, policy_from(policy_texts(workspace)), progress) as judge:
            mark = state, judge.trees.served_mark()
            if (mark, judge.trees.now) == self._synced_for:
                return False
            with judge.facts() as (tree, facts):
                changes = self.server.publish(facts, snapshot_of(facts))
        self._synced_for = mark, tree
        return changes > 0

"""The findings of a repository, those that some edits added, and free queries on the same facts."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from graphkeep.core.model import Finding, Progress, quiet
from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.guard import checked
from graphkeep.cypher.tables import Query, Result
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.hidden import hidden_ids, without
from graphkeep.debt.analysis.schema import tables_for
from graphkeep.debt.analysis.watched import policy_texts
from graphkeep.debt.baselines import watched_part
from graphkeep.debt.evaluation import evaluator
from graphkeep.debt.gate.earlier import Earlier
from graphkeep.debt.ledger import Transition
from graphkeep.debt.policy import policy_from
from graphkeep.debt.server import Server
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.contents import Tree

QUERY_SECONDS = 10


def findings(workspace: Workspace, progress: Progress = quiet, server: Server | None = None) -> list[Finding]:
    with evaluator(workspace, policy_from(policy_texts(workspace)), progress, server=server) as judge:
        return [found.finding for found in judge.of().found]


def findings_added(
    workspace: Workspace, earlier: Mapping[str, str | None], kept: Callable[[str], bytes | None]
) -> list[Finding]:
    """Since these files had these contents. None is no file, and `kept` gives a content that git does not have."""
    texts = Earlier(kept)
    with evaluator(workspace, policy_from(policy_texts(workspace)), kept=texts.text) as judge:
        judge.of()
        before = _tree_of(workspace, earlier, judge.trees.now)
        stand_ins = texts.stand_ins(judge.trees, [(path, before.get(path)) for path in earlier])
        return Transition(judge, stand_ins.tree(before), judge.trees.now).added_findings()


def _tree_of(workspace: Workspace, earlier: Mapping[str, str | None], now: Tree) -> Tree:
    return watched_part(workspace, {path: name for path, name in {**now, **earlier}.items() if name is not None})


def answer_query(
    workspace: Workspace,
    text: str,
    max_rows: int,
    seconds: float = QUERY_SECONDS,
    is_hidden: Callable[[str], bool] | None = None,
    progress: Progress = quiet,
    server: Server | None = None,
    *,
    across: bool = False,
) -> Result:
    query = Query("The query", text, {}, max_rows)
    checked(text, query.origin)
    with present_facts(workspace, progress) as facts:
        hidden = hidden_ids(facts, is_hidden) if is_hidden else set()
        if server:
            return server.answer(facts, [query], seconds, hidden=hidden, across=across)[0]
        tables = tables_for(facts, None)
    return run_queries([without(hidden, table) for table in tables] if hidden else tables, [query], seconds)[0]


@contextmanager
def present_facts(workspace: Workspace, progress: Progress = quiet) -> Iterator[Facts]:
    with evaluator(workspace, policy_from(policy_texts(workspace)), progress) as judge, judge.facts() as (_, facts):
        yield facts

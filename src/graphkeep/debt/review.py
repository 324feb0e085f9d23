"""What `check` says: all findings or the new ones, of the work tree or the next commit, and what it cannot judge."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from graphkeep import languages
from graphkeep.core.model import Finding, Progress, quiet
from graphkeep.core.own_files import CONFIG_NAME
from graphkeep.core.text import some_of
from graphkeep.debt.analysis.imports import EXTERNAL
from graphkeep.debt.analysis.watched import is_policy_file, policy_texts
from graphkeep.debt.baselines import Staged, comparable, nested_part, watched_part
from graphkeep.debt.check import present_facts
from graphkeep.debt.evaluation import Evaluator, evaluator
from graphkeep.debt.findings import Key
from graphkeep.debt.ledger import Transition
from graphkeep.debt.mistakes import config_mistakes
from graphkeep.debt.near_names import misnamed_files
from graphkeep.debt.policy import Rule, policy_from
from graphkeep.debt.report import visible
from graphkeep.debt.server import Server
from graphkeep.workspace.workspace import Workspace
from graphkeep.worktree.commits import branch_point, commit_named, merge_heads
from graphkeep.worktree.contents import MissingTextError, Tree, committed_tree
from graphkeep.worktree.git import git_folder


class Assessment(NamedTuple):
    findings: list[Finding]
    rules: dict[str, Rule]
    notes: list[str]  # what could not be judged
    mistakes: list[str]  # settings that can find nothing


def review(
    workspace: Workspace,
    since: str | None = None,
    is_hidden: Callable[[str], bool] | None = None,
    progress: Progress = quiet,
    server: Server | None = None,
    *,
    staged: bool = False,
) -> Assessment:
    """The work tree, or what is staged. Both states are judged by one config, so a stricter one makes no debt new."""
    root, commits = workspace.root, _baselines(workspace.root, since, staged=staged)
    index = Staged(workspace) if staged else None
    policy = policy_from(index.policy_texts() if index else policy_texts(workspace))
    if not _has_code(workspace) and (mistakes := setting_mistakes(workspace, is_hidden, progress)):
        return Assessment([], policy.rules, [], mistakes)
    with evaluator(workspace, policy, progress, server=server) as judge:
        nested = index.nested(judge.trees.now) if index else nested_part(root, judge.trees.now)
        tree = watched_part(workspace, index.files) | nested if index else None
        evaluation = judge.of(tree)
        found, unknown = [item.finding for item in evaluation.found], list[str]()
        if commits:
            found, unknown = _added(judge, commits, nested, judge.trees.now if tree is None else tree)
    notes = list(_notes(judge, [path for path in unknown if not (is_hidden and is_hidden(path))]))
    paths = [*index.files, *nested] if index else _all_paths(workspace)
    libraries = _libraries(evaluation.dependencies)
    mistakes = config_mistakes(root, policy.texts[CONFIG_NAME], paths, lambda: libraries, is_hidden)
    mistakes += misnamed_files(root, paths if index else None)
    return Assessment(visible(found, is_hidden), policy.rules, notes, mistakes)


def _has_code(workspace: Workspace) -> bool:
    return any(map(languages.entry_for, workspace.paths))


def _all_paths(workspace: Workspace) -> list[str]:
    return [*workspace.listing.everything, *workspace.listing.absent]


def _notes(judge: Evaluator, unknown: list[str]) -> Iterator[str]:
    if judge.blind_spot:
        yield f"Dead code is not reported, since {judge.blind_spot}."
    if unknown:
        yield f"Changes to {some_of(unknown)} are not judged: git stores the earlier text through a filter."
    absent = sorted(filter(is_policy_file, judge.trees.absent.paths))
    if lacking := [path for path in absent if not judge.policy.texts.get(path)]:
        yield f"Not applied, since git does not have the text outside the sparse checkout: {some_of(lacking)}."


def setting_mistakes(workspace: Workspace, is_hidden: Callable[[str], bool] | None, progress: Progress) -> list[str]:
    """As `review` finds them, without running a rule."""

    @cache
    def libraries() -> set[str]:
        if not _has_code(workspace):
            return set()
        with present_facts(workspace, progress) as facts:
            return _libraries(facts.dependencies)

    root, paths = workspace.root, _all_paths(workspace)
    text = policy_from(policy_texts(workspace)).texts[CONFIG_NAME]
    return [*config_mistakes(root, text, paths, libraries, is_hidden), *misnamed_files(root)]


def _libraries(dependencies: Iterable[tuple[str, str]]) -> set[str]:
    return {target.removeprefix(EXTERNAL) for _, target in dependencies if target.startswith(EXTERNAL)}


def _baselines(root: Path, since: str | None, *, staged: bool) -> list[str]:
    """The commits whose debt is old. Before the first there are none, and everything is new."""
    if since is None and not staged:
        return []
    if since in (None, "HEAD") and git_folder(root) and commit_named(root, "HEAD") is None:
        return []
    return [branch_point(root, since or "HEAD"), *(merge_heads(root) if since in (None, "HEAD") else ())]


def _added(judge: Evaluator, commits: list[str], nested: Tree, after: Tree) -> tuple[list[Finding], list[str]]:
    """What none of the commits has, and the files whose changes could not be judged."""
    trees, steps, unknown = judge.trees, [], set()
    for commit in commits:
        committed = watched_part(trees.workspace, committed_tree(trees.workspace.root, commit))
        before, encoded = comparable(trees, committed | nested, after)
        steps.append(Transition(judge, before, trees.readable(after)))
        unknown.update(encoded)
    known: set[Key] = set()
    for commit, step in zip(commits, steps, strict=True):
        try:
            known |= step.known
        except MissingTextError as error:
            raise MissingTextError(error.lacking, commit) from None
    return steps[0].added_findings(known), sorted(unknown)

"""All findings of one state of the repository under one policy. Each is worked out once."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from hashlib import blake2b
from pathlib import Path

import msgspec
from msgspec import Struct

from graphkeep.core.ids import SymbolId, is_file_id, path_of, split_id
from graphkeep.core.model import Progress, quiet
from graphkeep.core.processes.bulk import bulk_work
from graphkeep.cypher.embedded import run_queries
from graphkeep.cypher.guard import names_in
from graphkeep.cypher.tables import Query, Result
from graphkeep.debt.analysis.copies.members import lookalikes
from graphkeep.debt.analysis.copies.record import Lookalikes
from graphkeep.debt.analysis.cycles import tables as cycles
from graphkeep.debt.analysis.facts import Facts
from graphkeep.debt.analysis.leftovers import tables as leftovers
from graphkeep.debt.analysis.liveness.dead_users import DEAD_CODE_RULES, dead_users
from graphkeep.debt.analysis.schema import tables_for
from graphkeep.debt.analysis.trees import Trees
from graphkeep.debt.analysis.watched import MAX_LEFT_OUT, sees_all_users
from graphkeep.debt.findings import Found, Key, Places, findings_of, marks_of, order_of
from graphkeep.debt.policy import Policy, Rule
from graphkeep.debt.server import Server
from graphkeep.index.refresh import require_code
from graphkeep.store.debt_cache import DebtCache, open_cache
from graphkeep.store.version import version
from graphkeep.workspace.workspace import Workspace, create_store
from graphkeep.worktree.contents import Tree

RULE_SECONDS = 30
MAX_FINDINGS = 100_000


class Evaluation(Struct, array_like=True):
    found: list[Found]
    marks: list[Found]
    # Debt that no finding names, because a larger one hides it. It is old on the day that it shows.
    dormant: list[Key]
    shapes: dict[SymbolId, int]  # of the symbols in all of these, to know one again under another name
    fingerprints: dict[SymbolId, bytes]  # of the longer functions among them, to know one that was also edited
    dependencies: list[tuple[str, str]]
    lookalikes: Lookalikes


def _digest(*parts: object) -> str:
    return blake2b(msgspec.msgpack.encode(parts), digest_size=16).hexdigest()


class _Unsaved(dict[str, bytes]):
    """A cache for the life of one command."""

    def result(self, key: str) -> bytes | None:
        return self.get(key)

    def put_result(self, key: str, content: bytes) -> None:
        self[key] = content


class Evaluator:
    def __init__(self, trees: Trees, cache: DebtCache, policy: Policy, server: Server | None) -> None:
        self.trees, self.policy = trees, policy
        self._cache, self._server = cache, server
        # A server must be synced and asked by every command, and its answers are not the embedded engine's.
        self._evaluations = _Unsaved() if server else cache

    def of(self, tree: Tree | None = None) -> Evaluation:
        """With no tree, the present one with what language servers said of it.

        A named tree is judged without that, so that two of them differ only by what somebody wrote.
        """
        key = self._key(self.trees.now, self.trees.served_mark()) if tree is None else self._key(tree, "")
        if stored := self._evaluations.result(key):
            return msgspec.msgpack.decode(stored, type=Evaluation)
        with self.facts(tree) as (seen, facts):
            evaluation = self._evaluate(facts, is_present=tree is None)
            key = self._key(seen, facts.project.graph.served_mark() if tree is None else "")
        self._evaluations.put_result(key, msgspec.msgpack.encode(evaluation))
        return evaluation

    def unrefuted(self, tree: Tree, found: list[Found]) -> list[Found]:
        """Of a tree's findings, those that still stand with the language servers' edges."""
        if (
            not found
            or not self.trees.served_mark()
            or tree not in (self.trees.now, self.trees.readable(self.trees.now))
        ):
            return found
        standing = {key for item in self.of().found for piece in item.pieces for key in piece}
        return [item for item in found if not all(map(standing.isdisjoint, item.pieces))]

    @contextmanager
    def facts(self, tree: Tree | None = None) -> Iterator[tuple[Tree, Facts]]:
        with bulk_work(), self.trees.project(tree, self.policy.config) as (seen, project):
            if tree is not None:
                project.graph.leave_out_served()
            yield seen, Facts(project, self.policy, sees_all_users=not self.blind_spot)

    @property
    def blind_spot(self) -> str:
        """Why no code can be called dead, if that is so."""
        if not sees_all_users(self.trees.workspace):
            return f"`scope` and `exclude` leave out over {MAX_LEFT_OUT:,} source files"
        return self.trees.absent.gap

    def recalled(self, name: object) -> bytes | None:
        """What a caller has worked out from evaluations before."""
        return self._cache.result(_digest(name, self.policy.texts))

    def remember(self, name: object, content: bytes) -> None:
        self._cache.put_result(_digest(name, self.policy.texts), content)

    def _key(self, tree: Tree, served_mark: str) -> str:
        in_part = sorted(self.trees.absent.readable), sorted(self.trees.unread.items()), self.blind_spot
        return _digest(sorted(self.trees.readable(tree).items()), in_part, self.policy.texts, served_mark)

    def _evaluate(self, facts: Facts, *, is_present: bool) -> Evaluation:
        rules, places = list(self.policy.rules.values()), Places(facts)
        results = zip(rules, self._results(facts, rules, is_present=is_present), strict=True)
        found = [item for rule, result in results for item in findings_of(rule, result, facts, places)]
        found.sort(key=lambda item: order_of(item.finding))
        marks, dormant = list(marks_of(facts)), sorted(_dormant(facts))
        keys = [*dormant, *(key for item in (*found, *marks) for piece in item.pieces for key in piece)]
        named = (SymbolId(name) for key in keys for name in key[1:])
        prints = {name: _fingerprints(facts, name) for name in named if not is_file_id(name)}
        exports = facts.liveness.declarations
        # What is in no source, such as a dependency, is another thing under another name.
        bodies = {
            name: found if path_of(name) in facts.project.files else name.encode() for name, found in prints.items()
        }
        shapes = {name: exports[name].shape if name in exports else zlib.crc32(bodies[name]) for name in prints}
        _link_dead_code(facts, found)
        has_families = any(item.group and item.group.is_family for item in found)
        alike = facts.once(lookalikes) if has_families else Lookalikes()
        return Evaluation(found, marks, dormant, shapes, prints, sorted(facts.dependencies), alike)

    def _results(self, facts: Facts, rules: list[Rule], *, is_present: bool) -> list[Result]:
        """Most edits change nothing that a rule reads, and then no Cypher runs."""
        queries = [Query(rule.origin, rule.query, rule.parameters, MAX_FINDINGS, is_rule=True) for rule in rules]
        if self._server:
            return self._server.answer(facts, queries, RULE_SECONDS, is_present=is_present)
        if not rules:
            return []
        words = [set(names_in(rule.query)) for rule in rules]
        tables = tables_for(facts, words if all(rule.is_builtin for rule in rules) else None)
        key = _digest(queries, [(table.name, table.ends, table.rows) for table in tables])
        if stored := self._cache.result(key):
            return msgspec.msgpack.decode(stored, type=list[Result])
        results = run_queries(tables, queries, RULE_SECONDS)
        self._cache.put_result(key, msgspec.msgpack.encode(results))
        return results


def _dormant(facts: Facts) -> Iterator[Key]:
    yield from facts.liveness.dormant()
    yield from cycles.dormant(facts)
    yield from leftovers.dormant(facts)


def _link_dead_code(facts: Facts, found: list[Found]) -> None:
    dead = [item for item in found if item.finding.rule in DEAD_CODE_RULES]
    users = dead_users(facts, {item.finding.subject for item in dead})
    for item in dead:
        item.dead_users = users[item.finding.subject]


def _fingerprints(facts: Facts, symbol: SymbolId) -> bytes:
    path, name = split_id(symbol)
    functions = facts.project.scans[path].functions if path in facts.project.scans else []
    return next((function.fingerprints for function in functions if function.name == name), b"")


def _version() -> int:
    """A checksum of the code that decides what the cache holds."""
    package, checksum = Path(__file__).parent, version()
    folders = (package, package.with_name("cypher"), package.with_name("core") / "config")
    for file in sorted(file for folder in folders for file in folder.rglob("*.*")):
        checksum = checksum if file.suffix == ".pyc" else zlib.crc32(file.read_bytes(), checksum)
    return checksum >> 1 or 1


@contextmanager
def evaluator(
    workspace: Workspace,
    policy: Policy,
    progress: Progress = quiet,
    kept: Callable[[str], bytes | None] = lambda content: None,
    server: Server | None = None,
) -> Iterator[Evaluator]:
    require_code(workspace.root, workspace.paths, workspace.config)
    create_store(workspace.store)
    with open_cache(workspace.store, _version()) as cache:
        yield Evaluator(Trees(workspace, cache, progress, kept), cache, policy, server)

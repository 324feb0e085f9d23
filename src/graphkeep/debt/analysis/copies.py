"""Which functions are copies of which, by the Jaccard similarity of their fingerprints."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, combinations, filterfalse
from typing import NamedTuple

from graphkeep.core.ids import SymbolId, parent_of, symbol_id
from graphkeep.debt.analysis.project import Codebase, package_of
from graphkeep.languages.naming import is_migration
from graphkeep.languages.scan.record import FunctionPrint, grams_of

RULE = "duplicate-code"
# A fingerprint in more functions than this is an idiom, and proposes no candidates.
MAX_SHARERS = 10
# One added statement costs more 4-grams than fingerprints.
BODY_TOLERANCE = 0.1
# A body that another nearly holds is a copy with additions, if it is this share of that one and of its function.
MIN_PART = 0.65
# With a method of one name in this many types of a file, an interface has chosen its signature.
ROLE_SIZE = 3


class Copy(NamedTuple):
    duplicate: SymbolId
    original: SymbolId
    similarity: float
    tokens: int  # of the shorter


class Body(NamedTuple):
    id: SymbolId
    path: str
    function: FunctionPrint
    is_short: bool  # it is long enough only with its signature
    is_sibling: bool  # and its role dictates that signature


def find_copies(project: Codebase, similarity: float, min_tokens: float) -> tuple[list[Copy], set[SymbolId]]:
    """Each copy with the most used of the functions that it is like, and all functions that are like any other."""
    # Exact copies count as one, so that an eleventh is found as surely as a second.
    alike: dict[bytes, list[Body]] = defaultdict(list)
    for body in _bodies(project, min_tokens):
        alike[body.function.fingerprints].append(body)
    groups = list(alike.values())
    near = _near_groups(groups, similarity)
    rank = {body.id: (-len(project.graph.users_of(body.id)), body.id) for index in near for body in groups[index]}
    callees = cache(project.graph.callees_of)

    def is_like(one: Body, other: Body) -> bool:
        agree = _can_share(project, one, other) and _bodies_agree(one, other, similarity)
        return agree and not _delegate_differently(one, other, callees)

    copies: dict[SymbolId, Copy] = {}
    involved: set[SymbolId] = set()
    for index, scores in near.items():
        partners = [(body, score) for other, score in scores.items() for body in groups[other]]
        partners.sort(key=lambda partner: rank[partner[0].id])
        for body in groups[index]:
            if best := next((pair for pair in partners if is_like(body, pair[0])), None):
                original, score = best
                involved.add(body.id)
                if rank[original.id] < rank[body.id]:
                    tokens = min(body.function.tokens, original.function.tokens)
                    copies[body.id] = Copy(body.id, original.id, score, tokens)
    return [copy for copy in copies.values() if not _is_inside_copy(copy, involved)], involved


def _near_groups(groups: list[list[Body]], similarity: float) -> dict[int, dict[int, float]]:
    """By each group's index, the groups that it is like, itself too, with their similarity."""
    near = {index: {index: 1.0} for index, group in enumerate(groups) if len(group) > 1}
    for one, other, score in _similar([array("I", group[0].function.fingerprints) for group in groups], similarity):
        near.setdefault(one, {one: 1.0})[other] = near.setdefault(other, {other: 1.0})[one] = score
    return near


def _is_inside_copy(copy: Copy, involved: set[SymbolId]) -> bool:
    """A function inside a copy is no second finding."""
    return parent_of(copy.duplicate) in involved and parent_of(copy.original) in involved


def _bodies(project: Codebase, min_tokens: float) -> Iterator[Body]:
    # A migration is a record of the past, and must not lean on code that changes.
    for path in sorted(filterfalse(is_migration, project.production)):
        functions = project.scans[path].functions
        methods = Counter(function.name.rpartition(".")[2] for function in functions if "." in function.name)
        for function in functions:
            if function.tokens >= min_tokens and (RULE, name := symbol_id(path, function.name)) not in project.ignored:
                fills_role = methods[function.name.rpartition(".")[2]] >= ROLE_SIZE
                is_short = len(function.body) < min_tokens
                yield Body(name, path, function, is_short, fills_role and is_short)


def _similar(prints: "list[array[int]]", least: float) -> Iterator[tuple[int, int, float]]:
    sharers = Counter(chain.from_iterable(prints))
    rare = {fingerprint for fingerprint, count in sharers.items() if 1 < count <= MAX_SHARERS}
    holders: dict[int, list[int]] = defaultdict(list)
    for index, fingerprints in enumerate(prints):
        for fingerprint in rare.intersection(fingerprints):
            holders[fingerprint].append(index)
    for one, other in {pair for indexes in holders.values() for pair in combinations(indexes, 2)}:
        sizes = len(prints[one]), len(prints[other])
        if min(sizes) >= least * max(sizes):
            shared = len(set(prints[one]).intersection(prints[other]))
            if (score := shared / (sum(sizes) - shared)) >= least:
                yield one, other, score


def _can_share(project: Codebase, one: Body, other: Body) -> bool:
    """Whether one could be replaced by a call of the other."""
    first, second = one.function, other.function
    if one.id == other.id or project.family[one.path] != project.family[other.path]:
        return False
    # Where both forms are offered, neither can call the other.
    if first.is_async != second.is_async:
        return False
    if one.path == other.path and first.line <= second.end_line and second.line <= first.end_line:
        return False
    if package_of(one.path) == package_of(other.path) and _variant(project, one) != _variant(project, other):
        return first.name != second.name
    return True


def _bodies_agree(one: Body, other: Body, similarity: float) -> bool:
    """Fingerprints are a set and take in the signature. This counts repeats, and the body alone."""
    if one.is_sibling and other.is_sibling:
        return one.function.wording == other.function.wording
    if one.function.table and other.function.table:
        return one.function.table == other.function.table
    if one.function.body == other.function.body:
        return True
    first, second = Counter(grams_of(one.function.body)), Counter(grams_of(other.function.body))
    shared, (shorter, longer) = (first & second).total(), sorted((first.total(), second.total()))
    is_mostly_body = all(len(f.body) >= MIN_PART * f.tokens for f in (one.function, other.function))
    is_extended = is_mostly_body and shared >= similarity * shorter and shorter >= MIN_PART * longer
    return is_extended or shared >= (similarity - BODY_TOLERANCE) * (first | second).total()


def _delegate_differently(one: Body, other: Body, callees: Callable[[SymbolId], set[SymbolId]]) -> bool:
    """Thin wrappers look alike, but all that each does is to choose the project's function that it calls."""
    if not (one.is_short and other.is_short) or one.function.wording == other.function.wording:
        return False
    first, second = (callees(body.id) - {body.id} for body in (one, other))
    return bool(first - second and second - first)


def _variant(project: Codebase, body: Body) -> str:
    return project.scans[body.path].variant

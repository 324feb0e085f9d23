"""Which functions are copies of which, by the Jaccard similarity of their fingerprints."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, combinations
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.scan.prints import FunctionPrint, grams_of

# A fingerprint in more functions than this is an idiom, and proposes no candidates.
MAX_SHARERS = 10
# One added statement costs more 4-grams than fingerprints.
BODY_TOLERANCE = 0.1
# A body that another nearly holds is a copy with additions, if it is this share of that one and of its function.
MIN_PART = 0.65
# With a method of one name in this many types of a file, an interface has chosen its signature.
ROLE_SIZE = 3


class Body(NamedTuple):
    id: SymbolId
    path: str
    function: FunctionPrint


class Likeness(NamedTuple):
    """Each of `ones` does what each of `others` does. Exact copies are one list, which may stand on both sides."""

    ones: list[Body]
    others: list[Body]
    similarity: float
    tokens: int  # of the shorter
    is_part: bool = False  # `ones` are longer functions, which hold the body of `others`


def likenesses(project: Codebase, bodies: list[Body], similarity: float, min_tokens: float) -> list[Likeness]:
    # Exact copies count as one, so that an eleventh is found as surely as a second.
    alike: dict[bytes, list[Body]] = defaultdict(list)
    for body in bodies:
        if body.function.tokens >= min_tokens:
            alike[body.function.fingerprints].append(body)
    groups, callees = list(alike.values()), cache(project.graph.callees_of)
    methods = Counter((b.path, b.function.name.rpartition(".")[2]) for b in bodies if "." in b.function.name)

    def is_like(*pair: Body) -> bool:
        are_short = all(len(body.function.body) < min_tokens for body in pair)
        fill_role = all(methods[body.path, body.function.name.rpartition(".")[2]] >= ROLE_SIZE for body in pair)
        agree = _bodies_agree(pair[0], pair[1], similarity, are_siblings=are_short and fill_role)
        return agree and not (are_short and _delegate_differently(pair[0], pair[1], callees))

    return [
        Likeness([one], [other], score, min(one.function.tokens, other.function.tokens))
        for index, scores in _near_groups(groups, similarity).items()
        for partner, score in scores.items()
        for one in groups[index]
        for other in groups[partner]
        if one.id < other.id and is_like(one, other)
    ]


def _near_groups(groups: list[list[Body]], similarity: float) -> dict[int, dict[int, float]]:
    """By each group's index, the groups that it is like, itself too, with their similarity."""
    near = {index: {index: 1.0} for index, group in enumerate(groups) if len(group) > 1}
    for one, other, score in _similar([array("I", group[0].function.fingerprints) for group in groups], similarity):
        near.setdefault(one, {one: 1.0})[other] = near.setdefault(other, {other: 1.0})[one] = score
    return near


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


def _bodies_agree(one: Body, other: Body, similarity: float, *, are_siblings: bool) -> bool:
    """Fingerprints are a set and take in the signature. This counts repeats, and the body alone."""
    if are_siblings:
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
    if one.function.wording == other.function.wording:
        return False
    first, second = (callees(body.id) - {body.id} for body in (one, other))
    return bool(first - second and second - first)

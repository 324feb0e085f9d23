"""Which functions are copies of which, or hold the body of another."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from functools import cache
from typing import NamedTuple

from graphkeep.core.ids import SymbolId
from graphkeep.debt.analysis.copies.callees import Callees
from graphkeep.debt.analysis.copies.candidates import candidates
from graphkeep.debt.analysis.copies.comparison import Work, held_share, similarity_of
from graphkeep.debt.analysis.project import Codebase
from graphkeep.languages.scan.prints import Form, FunctionPrint

# An interface or a framework dictates a short function that the project never calls, but not one with this much more.
BOILERPLATE_SURPLUS = 4
METHODS = (Form.STATIC, Form.METHOD)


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


def likenesses(
    project: Codebase, bodies: list[Body], callees: Callees, similarity: float, min_tokens: float
) -> list[Likeness]:
    groups = _exact_groups([body for body in bodies if body.function.tokens >= min_tokens], callees)
    works = [Work(group[0].function) for group in groups]
    handlers, users_of = project.graph.route_handlers(), cache(project.graph.users_of)

    def is_helper(body: Body) -> bool:
        """One that is only handed on, as into a table, has the form that its receiver dictates."""
        if body.id in handlers:
            return False
        if body.function.form > Form.METHOD or (body.function.form == Form.FUNCTION and not users_of(body.id)):
            return True
        return any(body.id in project.graph.callees_of(user) for user in users_of(body.id))

    def is_worth_merging(index: int) -> bool:
        surplus = works[index].surplus
        return surplus >= BOILERPLATE_SURPLUS or (surplus >= 0 and any(map(is_helper, groups[index])))

    found = [_likeness(group, group, 1.0) for at, group in enumerate(groups) if len(group) > 1 and is_worth_merging(at)]
    for longer, shorter in candidates([work.function.fingerprints for work in works]):
        ones, others = groups[longer], groups[shorter]
        are_siblings = {ones[0].id, others[0].id} <= handlers or _are_namesakes(ones[0], others[0])
        whole = similarity_of(works[longer], works[shorter], similarity, are_siblings=are_siblings)
        score = whole or held_share(works[longer], works[shorter], are_neighbours=ones[0].path == others[0].path)
        if not score or score < similarity or len(_by_callees([others[0], ones[0]], callees)) > 1:
            continue
        if not whole:
            found += _parts(ones, others, score, is_helper)
        elif is_worth_merging(longer) or is_worth_merging(shorter):
            found.append(_likeness(ones, others, score))
    return _innermost(found)


def _exact_groups(bodies: list[Body], callees: Callees) -> list[list[Body]]:
    """Exact copies count as one, however many they are. The longest come first, and in each the freest to move."""
    worded: dict[Hashable, list[Body]] = defaultdict(list)
    for body in sorted(bodies, key=lambda body: body.function.form):
        worded[body.function.steps, body.function.wording, body.function.types].append(body)
    groups = (group for alike in worded.values() for group in _by_callees(alike, callees))
    return sorted(groups, key=lambda group: -len(group[0].function.steps))


def _by_callees(bodies: list[Body], callees: Callees) -> list[list[Body]]:
    """Parts those whose files each have a different function under a name that they all call."""
    if len({body.path for body in bodies}) == 1 or not Work(bodies[0].function).hangs_on_callees:
        return [bodies]
    called = [callees.of(body.id, body.function) for body in bodies]
    meanings = Counter(name for name, _ in {callee for own in called for callee in own.items()})
    groups: dict[Hashable, list[Body]] = defaultdict(list)
    for body, own in zip(bodies, called, strict=True):
        groups[frozenset(callee for callee in own.items() if meanings[callee[0]] > 1)].append(body)
    return list(groups.values())


def _last_name(function: FunctionPrint) -> str:
    return function.name.rpartition(".")[2]


def _likeness(ones: list[Body], others: list[Body], similarity: float, *, is_part: bool = False) -> Likeness:
    return Likeness(ones, others, similarity, min(body.function.tokens for body in (*ones, *others)), is_part)


def _are_namesakes(one: Body, other: Body) -> bool:
    """Methods of one name, as the overrides or the adapters of an interface are."""
    first, second = one.function, other.function
    return first.form in METHODS and second.form in METHODS and _last_name(first) == _last_name(second)


def _parts(hosts: list[Body], held: list[Body], share: float, is_helper: Callable[[Body], bool]) -> list[Likeness]:
    """Where the hosts could call what they hold. A method that needs its object serves only in its own file."""
    helpers = [body for body in held if body.function.form <= Form.METHOD and is_helper(body)]
    helpers = [body for body in helpers if not _are_namesakes(hosts[0], body)]
    if free := [body for body in helpers if body.function.form != Form.METHOD]:
        return [_likeness(hosts, free, share, is_part=True)]
    by_path = {body.path: body for body in helpers}
    return [_likeness([host], [by_path[host.path]], share, is_part=True) for host in hosts if host.path in by_path]


def _innermost(found: list[Likeness]) -> list[Likeness]:
    """A function does not hold a body merely because a function inside it does, or is a copy of it."""
    held = {alike.others[0].id for alike in found if alike.is_part}
    related: dict[tuple[SymbolId, str], list[FunctionPrint]] = defaultdict(list)
    for alike in found:
        for these, those in ((alike.ones, alike.others), (alike.others, alike.ones)):
            for helper in held.intersection(body.id for body in these):
                for body in those:
                    related[helper, body.path].append(body.function)

    def is_direct(host: Body, helper: Body) -> bool:
        outer, inners = host.function, related[helper.id, host.path]
        return not any(inner is not outer and outer.line <= inner.line <= outer.end_line for inner in inners)

    kept = [alike for alike in found if not alike.is_part]
    for alike in found:
        if alike.is_part and (hosts := [host for host in alike.ones if is_direct(host, alike.others[0])]):
            kept.append(alike._replace(ones=hosts))
    return kept

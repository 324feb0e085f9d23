"""Whether two functions do the same thing, and how much of it.

What both do is what a merge would save, and each difference is a parameter that it would need. Two functions are
copies if the saving outweighs the parameters, so the shorter they are, the less may differ.
"""

from array import array
from collections import Counter
from collections.abc import Collection, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from math import sqrt
from typing import NamedTuple

from graphkeep.languages.scan.prints import (
    AND,
    BRANCH,
    CALLBACK,
    KIND_BITS,
    LOOP,
    NOT,
    OR,
    SUBSCRIPT,
    Form,
    FunctionPrint,
    StepKind,
)


class Weights(NamedTuple):
    worth: float  # of a step that both take
    changed: float  # the cost of one that takes another's place
    added: float  # the cost of one that only one of them takes
    credit: float  # how far a changed one counts as alike


WEIGHTS = {
    StepKind.CALL: Weights(1, 30, 3, 0),
    StepKind.ELEMENT: Weights(0.5, 30, 5, 0),
    StepKind.NAME: Weights(0.5, 4, 1, 0.5),
    StepKind.OPERATOR: Weights(1.5, 10, 3, 0),
    StepKind.CONTROL: Weights(1.5, 4, 1, 0),
    StepKind.QUERY: Weights(0.5, 0, 1, 0),
    StepKind.KEY: Weights(0.5, 2, 1, 0.75),
    StepKind.TEXT: Weights(1, 1, 0.5, 0.75),
    StepKind.NUMBER: Weights(0.5, 1, 0.5, 0.75),
}
WORTH = [WEIGHTS[kind].worth for kind in StepKind]
LOGIC = frozenset({StepKind.OPERATOR, StepKind.CONTROL})
ACTIONS = LOGIC | {StepKind.CALL, StepKind.QUERY}
# These come and go as branches and loops are written in another way.
CONNECTIVES = frozenset({NOT, AND, OR})
STYLE = CONNECTIVES | {LOOP, BRANCH}
# The cost of such a step, and of each step of an added guard.
SLIGHT = 0.25
# The different steps that a method's guard may have, besides those of style.
METHOD_GUARD = 3

# With fewer different actions, a function gets a value, stores some, or hands them on.
MIN_ACTIONS = 3
MAX_WORTH_OF_ACTIONS = 2.5
MIN_WORTH = {Form.FUNCTION: 4, Form.STATIC: 5, Form.METHOD: 8, Form.NESTED: 7, Form.CONSTRUCTOR: 20}
# Where anything is changed a call will not do, and a merge needs a new function, or for methods a new home.
FUNCTION_SURCHARGE, METHOD_SURCHARGE, SIBLING_SURCHARGE = 4, 10, 18
# A loop with this much logic, and a copy of it with only names and values changed, are one algorithm.
ALGORITHM_LOGIC, ALGORITHM_ADDITIONS, ALGORITHM_DISCOUNT = 6, 0.06, 0.15
# It may change one of its calls, or this share of them.
ALGORITHM_CALLS = 0.34
# A function with no branch or loop only lists values, if actions are less than this share of its steps.
TABLE_ACTIONS = 0.35
# The costs are set for this similarity. A rule that asks for less lets more differ.
USUAL_SIMILARITY = 0.8
# Of the different steps, in proportion to the similarity that is asked for.
MIN_COMMON = 0.7
# Only functions with one wording are wholly alike. Others come this near, with the same steps or with different ones.
SAME_STEPS, NEARLY = 0.99, 0.98
# To align two sequences can take quadratic time. Longer ones are not alike by chance, whatever their order.
MAX_ALIGNED = 600

# A pasted body must be longer and worth more than a whole copy, since short runs of steps are alike by chance.
MIN_PART_STEPS, PART_MARGIN = 12, 2
# Fewer steps will do if they fill some lines, where different calls count for more.
MIN_SPREAD_STEPS, MIN_SPREAD_CALLS, SPREAD_LINES = 7, 5, 5
MIN_HOST_RATIO, MIN_HELD = 1.15, 0.93
# The steps of a returned value, which the longer function may use a little later.
RESULT_STEPS = 3


class Work:
    """A function's steps, counted."""

    def __init__(self, function: FunctionPrint) -> None:
        self.function = function
        self.steps = array("I", function.steps)

    @cached_property
    def counts(self) -> Counter[int]:
        return Counter(self.steps)

    @cached_property
    def essentials(self) -> set[int]:
        """The steps that pasting leaves as they are. It may reword a message, or turn an early return round."""
        return {step for step in self.counts.keys() - {NOT} if step & KIND_BITS != StepKind.TEXT}

    @cached_property
    def surplus(self) -> float:
        """Negative if the function is too slight to be worth a merge."""
        return _worth(self.counts) - self.min_worth

    @cached_property
    def min_worth(self) -> float:
        """A method that applies a pattern and needs no object is a helper, as a free function is."""
        form = self.function.form
        return MIN_WORTH[Form.FUNCTION if form == Form.STATIC and _count(self.counts, {StepKind.QUERY}) else form]

    @cached_property
    def may_be_held(self) -> bool:
        """Whether it is too long to stand in another function by chance."""
        if self.function.end_line - self.function.line + 1 < SPREAD_LINES:
            return len(self.steps) >= MIN_PART_STEPS
        calls = sum(step & KIND_BITS == StepKind.CALL for step in self.counts)
        return len(self.steps) >= MIN_SPREAD_STEPS or calls >= MIN_SPREAD_CALLS

    @cached_property
    def hangs_on_callees(self) -> bool:
        """Whether it is so short that one changed callee would outweigh it."""
        return self.surplus < WEIGHTS[StepKind.CALL].changed


def similarity_of(longer: Work, shorter: Work, least: float, *, are_siblings: bool) -> float:
    """The share of their steps that two functions have in common, or 0 if they do different work.

    Siblings fill one role, as route handlers or overrides do, so what only one of them calls is its point.
    """
    if 2 * len(shorter.steps) < least * (size := len(longer.steps) + len(shorter.steps)):
        return 0
    # Most pairs end here, before anything is counted.
    if len(shorter.counts.keys() & longer.counts.keys()) < MIN_COMMON * least * len(shorter.counts):
        return 0
    shared = longer.counts & shorter.counts
    worth = _worth(shared) - max(longer.min_worth, shorter.min_worth)
    if worth < 0:
        return 0
    ones, others = longer.counts - shared, shorter.counts - shared
    if _ask_differently(ones, others, shared) or _are_opposite(longer, shorter, ones + others):
        return 0
    if others and _is_table(shared):
        return 0
    # A method with much more to it is another operation, as an update is beside a create.
    are_free = longer.function.form == shorter.function.form == Form.FUNCTION and not are_siblings
    is_guard = BRANCH in ones and others.keys() <= STYLE and (are_free or len(ones.keys() - STYLE) <= METHOD_GUARD)
    cost, credit, additions = _differences(ones, others, is_guard=is_guard, are_siblings=are_siblings)
    functions = longer.function, shorter.function
    if has_other_names := _are_rewired(*functions) or _have_other_types(*functions):
        cost += WEIGHTS[StepKind.NAME].changed
    if additions <= ALGORITHM_ADDITIONS * len(shorter.steps) and _is_algorithm(shared, shorter.counts):
        cost *= ALGORITHM_DISCOUNT
    elif has_other_names or (cost >= 1 and not is_guard and not (ones + others).keys() <= STYLE):
        is_extended = not others and _count(ones, {StepKind.CALL, StepKind.CONTROL}) > 0
        cost += _surcharge(are_free=are_free, are_siblings=are_siblings, is_extended=is_extended)
    cost *= min(1, least / USUAL_SIMILARITY) ** 4
    if cost > worth:
        return 0
    moved = shared - _in_order(longer, shorter)
    most = NEARLY if ones or others or has_other_names else SAME_STEPS
    score = min(2 * (shared.total() + credit - moved.total() / 2) / size, most)
    return score if score >= least and cost + _count(moved, {StepKind.CALL}) <= worth else 0


def held_share(host: Work, helper: Work, *, are_neighbours: bool) -> float:
    """How much of a function's body stands in one stretch of a longer one, or 0 if a call would not do there."""
    size = len(helper.steps)
    if not helper.may_be_held or size > min(MAX_ALIGNED, len(host.steps) / MIN_HOST_RATIO):
        return 0
    if not helper.essentials <= host.counts.keys():
        return 0
    calls = _count(helper.counts, {StepKind.CALL}) - helper.counts[CALLBACK]
    if helper.surplus < PART_MARGIN or not calls or _count(helper.counts, {StepKind.ELEMENT}):
        return 0
    at, own, _ = SequenceMatcher(None, host.steps, helper.steps, autojunk=False).find_longest_match()
    slack = RESULT_STEPS + size // 4
    stretch = host.steps[max(0, at - own - slack) : at - own + size + slack]
    if not helper.essentials.isdisjoint(helper.counts - (counts := Counter(stretch))):
        return 0
    if _count(helper.counts, {StepKind.QUERY}) and _count(counts - helper.counts, {StepKind.QUERY}):
        return 0
    return _share_in(stretch, helper.steps, are_neighbours=are_neighbours)


def _share_in(stretch: Sequence[int], body: Sequence[int], *, are_neighbours: bool) -> float:
    """Between neighbours in a file, one more name in the stretch is more often one more condition than an argument."""
    size = len(body)
    held, result, is_verbatim = 0, size - min(RESULT_STEPS, size // 4), True
    for change, start, stop, first, last in SequenceMatcher(None, stretch, body, autojunk=False).get_opcodes():
        if change == "equal":
            held += stop - start
            continue
        # An argument may stand where a parameter did, but a call leaves no room for other work in between.
        between = stretch[start:stop] if held and first < result else ()
        if any(map(_is_work, (*between, *body[first:last]))):
            return 0
        if held and first < size:
            is_verbatim &= not are_neighbours and all(step & KIND_BITS == StepKind.NAME for step in stretch[start:stop])
    if held == size and is_verbatim:
        return SAME_STEPS
    return min(held / size, NEARLY) if held >= MIN_HELD * size else 0


def _differences(
    ones: Counter[int], others: Counter[int], *, is_guard: bool, are_siblings: bool
) -> tuple[float, float, int]:
    """Of the steps that only one of two functions takes: their cost, their credit, and how many have no counterpart."""
    cost = SLIGHT * sum(ones[step] + others[step] for step in STYLE)
    credit, additions = 0.0, 0
    for kind in {StepKind(step & KIND_BITS) for step in ones.keys() | others.keys()}:
        weights, totals = WEIGHTS[kind], sorted(_count(side, {kind}) for side in (ones, others))
        fewer, more = sorted(sum(step & KIND_BITS == kind for step in side.keys() - STYLE) for side in (ones, others))
        added = SLIGHT if is_guard else weights.changed if are_siblings and kind is StepKind.CALL else weights.added
        cost += weights.changed * fewer + added * (more - fewer)
        credit += weights.credit * totals[0]
        additions += totals[1] - totals[0]
    return cost, credit, additions


def _surcharge(*, are_free: bool, are_siblings: bool, is_extended: bool) -> float:
    if are_free:
        return 0 if is_extended else FUNCTION_SURCHARGE
    return SIBLING_SURCHARGE if are_siblings else METHOD_SURCHARGE


def _is_table(steps: Counter[int]) -> bool:
    return not _count(steps, {StepKind.CONTROL}) and _count(steps, ACTIONS) < TABLE_ACTIONS * steps.total()


def _are_opposite(one: Work, other: Work, unshared: Counter[int]) -> bool:
    """Two results or calls change places, or a condition is turned round with no early return to make up for it."""
    if one.function.returns != other.function.returns:
        return False
    if unshared:
        return unshared.keys() <= CONNECTIVES
    swapped = [(first, second) for first, second in zip(one.steps, other.steps, strict=True) if first != second]
    return bool(swapped) and all(first & KIND_BITS == second & KIND_BITS != StepKind.NAME for first, second in swapped)


def _ask_differently(ones: Counter[int], others: Counter[int], shared: Counter[int]) -> bool:
    """A query or a pattern is all logic, so no word of it may change."""
    one, other, both = (_count(steps, {StepKind.QUERY}) > 0 for steps in (ones, others, shared))
    return one + other + both > 1


def _have_other_types(one: FunctionPrint, other: FunctionPrint) -> bool:
    """To leave out an annotation is a matter of style."""
    first, second = set(array("I", one.types)), set(array("I", other.types))
    return bool(first - second and second - first)


def _are_rewired(one: FunctionPrint, other: FunctionPrint) -> bool:
    """They read alike token for token, but somewhere one takes another of its locals."""
    return (one.tokens, one.steps) == (other.tokens, other.steps) and one.flow != other.flow


def _is_algorithm(shared: Counter[int], whole: Counter[int]) -> bool:
    if LOOP not in shared or _count(shared, LOGIC) < ALGORITHM_LOGIC or _count(shared, {StepKind.ELEMENT}):
        return False
    return _count(whole - shared, {StepKind.CALL}) <= max(1, ALGORITHM_CALLS * _count(whole, {StepKind.CALL}))


def _is_work(step: int) -> bool:
    return step & KIND_BITS in ACTIONS and step not in (NOT, SUBSCRIPT)


def _in_order(one: Work, other: Work) -> Counter[int]:
    if len(other.steps) > MAX_ALIGNED:
        return one.counts & other.counts
    blocks = SequenceMatcher(None, one.steps, other.steps, autojunk=False).get_matching_blocks()
    return Counter(step for start, _, size in blocks for step in one.steps[start : start + size])


def _count(steps: Counter[int], kinds: Collection[StepKind]) -> int:
    return sum([count for step, count in steps.items() if step & KIND_BITS in kinds])


def _worth(steps: Counter[int]) -> float:
    """A step that is repeated adds little, and so do values with few actions on them, as in a table."""
    actions = [WORTH[step & KIND_BITS] * sqrt(count) for step, count in steps.items() if step & KIND_BITS in ACTIONS]
    if len(actions) < MIN_ACTIONS:
        return 0
    total = sum([WORTH[step & KIND_BITS] * sqrt(count) for step, count in steps.items()])
    return min(total, MAX_WORTH_OF_ACTIONS * sum(actions))

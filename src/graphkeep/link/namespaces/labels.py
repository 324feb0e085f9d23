"""Which parameter each argument is for, in a language that tells functions apart by their arguments' labels."""

from graphkeep.languages.facts import OPTIONAL_MARK, TRAILING, UNLABELLED, VARIADIC_MARK

MARKS = OPTIONAL_MARK + VARIADIC_MARK


def positions(declared: tuple[str, ...], given: tuple[str, ...], start: int = 0) -> list[int] | None:
    """None if the labels do not fit."""
    required = next((i for i in range(start, len(declared)) if declared[i][-1] not in MARKS), None)
    if not given:
        return [] if required is None else None
    within_reach = range(start, len(declared) if required is None else required + 1)
    if given[0] == TRAILING:
        choices = list(reversed(within_reach))
    else:
        choices = [index for index in within_reach if declared[index].rstrip(MARKS) == given[0]][:1]
    for index in choices:
        count = 1
        while declared[index][-1] == VARIADIC_MARK and given[count : count + 1] == (UNLABELLED,):
            count += 1
        if (rest := positions(declared, given[count:], index + 1)) is not None:
            return [index] * count + rest
    return None


def without_marks(declared: tuple[str, ...] | None) -> tuple[str, ...]:
    return tuple([label.rstrip(MARKS) for label in declared or ()])

"""The two lines that tell an agent what its search has missed."""

from collections.abc import Callable, Sequence
from itertools import groupby

from graphkeep.query.grep.missed import Told
from graphkeep.worktree.sources import is_test

MAX_LINE_CHARS, MAX_SITES = 180, 4


def lines_of(told: Sequence[Told]) -> list[str]:
    """One name has two lines, and two have one each."""
    if len(told) == 1:
        return list(filter(None, [_definitions(told[0], MAX_LINE_CHARS), _uses(told[0], MAX_LINE_CHARS)]))
    heads = [_definitions(found, 0 if found.reach.uses else MAX_LINE_CHARS) for found in told]
    return [
        f"{head} {_uses(found, MAX_LINE_CHARS - len(head))}".strip() for head, found in zip(heads, told, strict=True)
    ]


def _fitting(worded: Callable[[int], str], most: int, room: int) -> str:
    """With as many entries as fit, and at least one: a path that is cut short leads nowhere."""
    return next((text for shown in range(most, 1, -1) if len(text := worded(shown)) <= room), worded(1))


def _definitions(told: Told, room: int) -> str:
    def worded(shown: int) -> str:
        first, *others = told.definitions[:shown]
        text = f"{first.qualified_name} is defined at {first.path}:{first.line}"
        for other in others:
            name = "another" if other.qualified_name == first.qualified_name else other.qualified_name
            text += f", {name} at {other.path}:{other.line}"
        left_out = told.namesakes + len(told.definitions) - shown
        return f"{text} ({left_out:,} more of that name)." if left_out else f"{text}."

    return _fitting(worded, len(told.definitions), room)


def _uses(told: Told, room: int) -> str:
    uses = told.reach.uses
    # One line of each file comes before a second of any.
    firsts = set({use.path: use for use in reversed(uses)}.values())
    ordered = sorted(uses, key=lambda use: (is_test(use.path), use not in firsts))

    def worded(shown: int) -> str:
        groups = []
        for how, alike in groupby(sorted(ordered[:shown], key=lambda u: (is_test(u.path), u.how, u)), lambda u: u.how):
            by_file = groupby(alike, lambda use: use.path)
            sites = [f"{path}:{','.join(str(use.line) for use in in_file)}" for path, in_file in by_file]
            groups.append(f"{how} at {', '.join(sites)}")
        subject = "The first is also" if told.definitions[1:] or told.namesakes else "It is also"
        rest = f"; {'at least ' * told.reach.is_cut}{len(uses) - shown:,} more" if len(uses) > shown else ""
        return f"{subject} reached {'; '.join(groups)}{rest}."

    return _fitting(worded, min(len(uses), MAX_SITES), room) if uses else ""

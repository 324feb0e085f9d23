"""URL patterns in the one spelling that all frameworks are brought to, and which of them a URL fits.

`{name}` takes one segment or a part of one, `{name?}` may be left out, and `{*name}` takes all that is left.
"""

import re
from collections.abc import Iterable
from functools import cache

from graphkeep.core.model import Route

ANY = "ANY"
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS")
HOLE = "\0"  # stands for text that is not known until the code runs
UNKNOWN_PREFIX = "..."
NAME_MARK = "\5"  # stands on both sides of a route's name, for the URL that a framework builds from it
# Follows a value whose name says that it chooses among a path's words, as in `/reports/${type}`.
WORD_MARK = "\x10"
NAMES_A_WORD = re.compile(r"(?i)(?:type|kind|action|operation|command)(?:$|\??\})")
# Follows a hole, and stands on both sides of the name that its setting gives a service: `gitlab` for `GITLAB_URL`.
SERVICE_MARK = "\x11"
# Stands on both sides of two words, with a bar between them, of which a condition chooses one.
CHOICE_MARK = "\x12"

_CHOICE = re.compile(rf"{CHOICE_MARK}([\w-]+)\|([\w-]+){CHOICE_MARK}")
_PARAMETER = re.compile(r"\{\*?([^{}?]*)\??\}")

# How well one segment fits. Servers prefer the most literal pattern.
_REST, _WHOLE_PARAMETER, _PARTLY_LITERAL, _LITERAL = range(4)


def by_name(name: str) -> str:
    return f"{NAME_MARK}{name}{NAME_MARK}"


def choices(url: str) -> list[str]:
    """With the first word of each choice, and then with the second, which stands for the usual case."""
    return [_CHOICE.sub(r"\1", url), _CHOICE.sub(r"\2", url)] if CHOICE_MARK in url else [url]


def segments(path: str) -> list[str]:
    return [segment for segment in path.split("/") if segment]


def joined(*pieces: str) -> str:
    """All up to the last hole is one unknown prefix."""
    parts = segments(re.sub(r"(\{\*\w*\})/+\{\*\}$", r"\1", "/".join(pieces)))
    known = next((index + 1 for index in reversed(range(len(parts))) if HOLE in parts[index]), 0)
    return (UNKNOWN_PREFIX if known else "") + "/" + "/".join(parts[known:])


def shown(pattern: str) -> str:
    return _PARAMETER.sub(lambda match: f"{{{match[1]}}}" if match[1] else "*", pattern)


def best_routes(routes: Iterable[Route], method: str, path: str, *, base_is_known: bool = True) -> list[Route]:
    """The routes that a request would reach. An empty method stands for any."""
    asked = segments(path)
    fits = []
    for route in routes:
        if method and route.method not in (method, ANY):
            continue
        for tail, wanted, skipped in _alignments(route.pattern, asked, base_is_known):
            fit = _fit(tail, wanted)
            # What the unknown side may hide is passed over, but a fit that needs no such help comes first.
            if fit is not None and (not skipped or fit[:1] == [_LITERAL]):
                fits.append(((not skipped, fit, bool(method) and route.method == method), route))
                break
    best = max((rank for rank, _ in fits), default=None)
    return [route for rank, route in fits if rank == best]


def _alignments(pattern: str, asked: list[str], base_is_known: bool) -> list[tuple[list[str], list[str], int]]:
    """The ends of a pattern and a path that may meet, and how many segments each way passes over."""
    expected = segments(pattern.removeprefix(UNKNOWN_PREFIX))
    if pattern.startswith(UNKNOWN_PREFIX):
        return [(expected, asked[start:], start + 1) for start in range(len(asked))]
    if base_is_known or not expected:
        return [(expected, asked, 0)]
    return [(expected[start:], asked, start) for start in range(len(expected))]


def _fit(pattern: list[str], asked: list[str]) -> list[int] | None:
    ranks: list[int] = []
    for index, expected in enumerate(pattern):
        if expected.startswith("{*"):
            # A pattern that takes everything is a fallback, and no sign that the URL was meant for it.
            return [*ranks, _REST] if _LITERAL in ranks else None
        if index >= len(asked):
            return [*ranks, _REST] if all(rest.endswith("?}") for rest in pattern[index:]) else None
        if not _PARAMETER.search(expected):
            if expected != asked[index]:
                return None
            ranks.append(_LITERAL)
        elif _PARAMETER.fullmatch(expected):
            ranks.append(_WHOLE_PARAMETER)
        elif _segment_pattern(expected).fullmatch(asked[index]):
            ranks.append(_PARTLY_LITERAL)
        else:
            return None
    return [*ranks, _LITERAL] if len(asked) == len(pattern) else None


@cache
def _segment_pattern(segment: str) -> re.Pattern[str]:
    """Atomic groups keep a long segment with many parameters from backtracking."""
    first, *literals = map(re.escape, _PARAMETER.split(segment)[::2])
    return re.compile(first + "".join(f"(?>.+?{literal})" for literal in literals[:-1]) + f".+{literals[-1]}")

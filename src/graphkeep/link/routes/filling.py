"""Fill strings in: a function's with the arguments of a call, and a format with its values.

A string that has several possible values is a list of them.
"""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import product

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import texts as x
from graphkeep.frameworks.routing.texts import PARAMETER, Parameter

MAX_TEXT_CHARS = 500
MAX_VALUES = 16

Values = list[str]
Given = Mapping[str, Values]

NULL = str(Parameter())
PERCENT_FIELD = re.compile(r"%(?:\((\w+)\))?[\d.]*[sdvqrif]")
BRACE_FIELD = re.compile(r"\{(\w*)[^{}]{0,40}\}")
ORIGIN = re.compile(r"\w+://[^/]*")
# A parameter of such a name holds a part of the path, and not just the value of one segment.
HOLDS_PATH = re.compile(r"(?i)(?:ur[li]|path|route|endpoint|resource)$")


def distinct(values: Iterable[str]) -> Values:
    """Values that differ only in their query are one."""
    by_path: dict[str, str] = {}
    for value in values:
        by_path.setdefault(value.partition("?")[0], value if len(value) <= MAX_TEXT_CHARS else HOLE)
    return list(by_path.values()) if len(by_path) <= MAX_VALUES else [HOLE]


def concatenated(pieces: Iterable[Values]) -> Values:
    whole = [""]
    for piece in pieces:
        fits = len(whole) * len(piece) <= MAX_VALUES
        whole = distinct(map("".join, product(whole, piece if fits else [HOLE])))
    return whole


def with_holes(value: str) -> str:
    return PARAMETER.sub(HOLE, value)


def takes_path(url: str) -> bool:
    """Whether a function's callers say where the URL leads."""
    path = url.partition("?")[0]
    fields = [field for field in PARAMETER.finditer(path) if field[1]]
    if any(HOLDS_PATH.search(field[1]) for field in fields):
        return True
    return any(field.end() == len(path) and not path[: field.start()].endswith("/") for field in fields)


def called(returned: Values, given: Given) -> Values:
    """Of the branches of a function, those that use the most of the arguments and miss none."""
    ranks = {value: _rank(value, given) for value in returned}
    best = [value for value in returned if ranks[value] == max(ranks.values())]
    # Which branch runs depends on more than is known, unless each only passes a path on.
    if len(best) > 1 and not all(map(takes_path, best)):
        return [HOLE]
    return distinct(result for value in best for result in filled(value, given))


def _rank(value: str, given: Given) -> tuple[bool, int]:
    fields = set(PARAMETER.findall(value))
    passed = [field for field in fields if _argument(field[0], None, given)]
    return all(field in passed or field[1] for field in fields), len(passed)


def filled(value: str, given: Given) -> Values:
    def argument(field: re.Match[str]) -> Values:
        return _argument(field[1], field[2], given) or [HOLE if field[2] is None else field[2]]

    return _substituted(PARAMETER, value, argument)


def _argument(keys: str, default: str | None, given: Given) -> Values:
    """Empty if the call leaves it out."""
    for key in keys.split():
        owner, _, entry = key.partition(".")
        values = [value for value in given.get(key if key in given else owner, ()) if value != NULL]
        if values:
            return [_passed_on(value, "" if key in given else entry, default) for value in values]
    return [HOLE] if keys and x.ANY_ARGUMENTS in given else []


def _passed_on(value: str, entry: str, default: str | None) -> str:
    """The caller may give a parameter of its own, which may be left out in turn."""
    own = PARAMETER.fullmatch(value)
    if own is None:
        return HOLE if entry else value
    parameter = Parameter(tuple(own[1].split()), default if own[2] is None else own[2])
    return str(parameter.entry(entry, default) if entry else parameter)


def _substituted(fields: re.Pattern[str], text: str, values_of: Callable[[re.Match[str]], Values]) -> Values:
    pieces, position = [], 0
    for field in fields.finditer(text):
        pieces += [[text[position : field.start()]], values_of(field)]
        position = field.end()
    return concatenated([*pieces, [text[position:]]])


def _formatted(fields: re.Pattern[str], text: str, given: Given) -> Values:
    positions = map(str, range(len(text)))
    return _substituted(fields, text, lambda field: given.get(field[1] or next(positions), [HOLE]))


def _replaced(text: str, given: Given) -> Values:
    """A pattern is a hole, and is taken to trim the string."""
    old = given["0"][0]
    return [text] if HOLE in old or not old else [text.replace(old, new) for new in given["1"]]


def _joined_url(base: str, path: str) -> str:
    if ORIGIN.match(path):
        return path
    if path.startswith("/"):
        return (origin[0] if (origin := ORIGIN.match(base)) else HOLE) + path
    return base + path if PARAMETER.match(path) else f"{base.rstrip('/')}/{path}"


def applied(how: int, subject: Values, given: Given) -> Values:
    if how == x.CALL:
        return called(subject, given)
    if how == x.JOIN_URL:
        return distinct(_joined_url(base, path) for base in subject for path in given["0"])
    if how == x.REPLACE:
        return distinct(value for text in subject for value in _replaced(text, given))
    fields = PERCENT_FIELD if how == x.PERCENT_FORMAT else BRACE_FIELD
    return distinct(value for text in subject for value in _formatted(fields, text, given))

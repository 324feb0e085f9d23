"""The words of a command line that code puts together, without its options and what cannot be known."""

from collections.abc import Sequence
from itertools import islice, product

from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.wiring.command_lines import HELP

MAX_LINES, MAX_DEPTH = 16, 5

Words = tuple[str, ...]


def possible_words(code: Code, arguments: Sequence[Term]) -> list[Words]:
    """One entry for each value that the arguments may have."""
    return _joined([_of(code, argument, 0, splits=True) for argument in arguments])


def _joined(pieces: list[list[Words]]) -> list[Words]:
    lines = (tuple(word for piece in chosen for word in piece) for chosen in product(*pieces))
    return list(dict.fromkeys(islice(lines, MAX_LINES)))


def _of(code: Code, term: Term, depth: int, *, splits: bool) -> list[Words]:
    """A string is split as by a shell, unless it is an item of a list."""
    value = code.literal(term)
    if value.kind == t.TEXT:
        words = value.name.split() if splits else [value.name]
        return [tuple(word for word in words if word == HELP or not word.startswith("-"))]
    if depth > MAX_DEPTH:
        return [()]
    if value.kind == t.CALL and value.name == "split":
        return _of(
            code, value.item(0) if value.receiver.name in ("shlex", "") else value.receiver, depth + 1, splits=True
        )
    if value.kind in (t.LIST, t.SPREAD) or (value.kind == t.SUM and splits):
        return _joined([_of(code, item, depth + 1, splits=value.kind != t.LIST) for item in value.items])
    return _of_variable(code, value, depth + 1, splits=splits) if value.kind == t.NAME else [()]


def _of_variable(code: Code, name: Term, depth: int, *, splits: bool) -> list[Words]:
    bindings = code.variables.bindings(name)
    values = [value for binding in bindings if binding.kind != t.EXTEND for value in _values(code, binding)]
    starts = list(dict.fromkeys(words for value in values for words in _of(code, value, depth, splits=splits)))
    added = [_of(code, binding.item(0), depth, splits=splits) for binding in bindings if binding.kind == t.EXTEND]
    return _joined([starts or [()], *added])


def _values(code: Code, binding: Term) -> Sequence[Term]:
    """A parameter has those of its loop, or of the test's `parametrize`."""
    if binding.kind != t.PARAMETER:
        return [binding.item(0)]
    if binding.parent.kind == t.LOOP:
        return _rows(code, binding.parent.head)
    for mark in [mark for mark in binding.parent.marks if mark.name == "parametrize"]:
        names = [name.strip() for listed in code.words(mark.item(0, "argnames")) for name in listed.split(",")]
        if binding.name in names:
            rows = _rows(code, mark.item(1, "argvalues"))
            return [
                row.item(names.index(binding.name)) if len(names) > 1 or row.name == "param" else row for row in rows
            ]
    return []


def _rows(code: Code, table: Term) -> Sequence[Term]:
    listed = code.literal(table)
    return listed.items[:MAX_LINES] if listed.kind == t.LIST else []

"""The strings that a file offers to others: constants, fields, and functions that return a path."""

from collections import defaultdict
from collections.abc import Iterator

from graphkeep.core.urls import HOLE
from graphkeep.frameworks.routing import terms as t
from graphkeep.frameworks.routing.code import Code
from graphkeep.frameworks.routing.places import Places
from graphkeep.frameworks.routing.strings import NAMES_A_PATH, OWN_OBJECT, Strings, may_be_path
from graphkeep.frameworks.routing.terms import Term
from graphkeep.frameworks.routing.texts import Text
from graphkeep.languages.facts import qualified_name

MAX_CONSTANT_CHARS = 200


def constants_of(code: Code, places: Places) -> dict[str, Text]:
    """By qualified name."""
    given: dict[str, list[Term]] = defaultdict(list)
    for binding in code.all(t.DECLARE, t.ASSIGN):
        if binding.items and (name := places.name_of(binding) or _field_name(code, binding.head)):
            for entry_name, value in _entries(name, binding.item(0)):
                given[entry_name].append(value)
    for function in code.all(t.FUNCTION):
        if _is_wanted(code, function.name, function) and (definition := code.definition(function)):
            given[qualified_name(definition.key)].append(function)
    constants = {}
    for name, values in given.items():
        if any(_is_wanted(code, name.rpartition(".")[2], value) for value in values):
            # Which of two assignments counts is not known.
            texts = {Text(Strings(code).function(value)) for value in values if value.name != "None"}
            constants[name] = texts.pop() if len(texts) == 1 else Text((HOLE,))
    return constants


def _field_name(code: Code, target: Term) -> str:
    owner = target.enclosing(t.CLASS) if target.kind == t.MEMBER and target.head.name in OWN_OBJECT else t.ABSENT
    return f"{code.file.symbol_around(owner.node)}.{target.name}" if owner else ""


def _entries(name: str, value: Term) -> Iterator[tuple[str, Term]]:
    yield name, value
    table = value.item(0) if value.kind == t.CALL and value.name == "freeze" else value
    for key, entry in table.named.items() if table.kind == t.MAP else ():
        yield from _entries(f"{name}.{key}", entry)


def _is_wanted(code: Code, name: str, value: Term) -> bool:
    if value.kind in (t.TEXT, t.SUM, t.EITHER, t.NAME, t.MEMBER):
        return value.end - value.start < MAX_CONSTANT_CHARS and ("/" in value.name or " " not in value.name)
    results = code.returned(value) if value.kind == t.FUNCTION else [value]
    if NAMES_A_PATH.search(name):
        return any(result.kind != t.MAP and result.end - result.start < MAX_CONSTANT_CHARS for result in results)
    return any(result.kind != t.MAP and may_be_path(code, result) for result in results)

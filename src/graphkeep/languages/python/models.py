"""The calls by which the standard library, attrs and Pydantic name a class's fields or give its objects."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.python.attributes import literal_name, set_attribute
from graphkeep.languages.syntax import parts

# How a class, or a variable that holds one, is named.
CLASS_NAME = re.compile(r"_*[A-Z]|(?:cls|klass|type|__class__|model|schema|\w+_(?:cls|class|model|schema))$")
COPYING_MODULES = frozenset({"dataclasses", "copy", "attr", "attrs", "msgspec", "msgspec.structs"})
VALIDATORS = frozenset({"field_validator", "field_serializer", "validator", "validates"})


class Called(NamedTuple):
    name: str
    function: Node
    callee: int
    receiver: int  # of a method
    arguments: list[Node]
    values: list[int]  # of the positional ones
    result: int


# It runs after a call of some name is visited, and gives its value.
FollowUp = Callable[[Builder, Called], int]


def keywords(arguments: list[Node]) -> list[Node]:
    names = [argument.child(0) for argument in arguments if argument.type == "keyword_argument"]
    return [name for name in names if name is not None]


def construct_with(b: Builder, made: int, arguments: list[Node], role: int = f.AS_ARGUMENT) -> None:
    for keyword in keywords(arguments):
        use_label(b, made, b.text(keyword), keyword, role=role)


def imported_from(b: Builder, function: Node) -> str:
    """The module that the first name of a dotted one is, or is imported from."""
    name = b.text(function).partition(".")[0]
    holder = b.scope.holder(name)
    bound = b.nodes[holder.reaching(name)[0].node] if holder else None
    return bound.specifier if isinstance(bound, f.Imported) else ""


def use_validated(b: Builder, decorator: str, call: Node) -> None:
    if decorator in VALIDATORS and b.frame.owner is not None:
        for argument in parts(call.child_by_field_name("arguments")):
            if (name := literal_name(b, argument)) is not None:
                use_label(b, b.add(f.Receiver(b.frame.owner.key)), b.text(name), name, f.REFERENCES)


def _by_name(b: Builder, call: Called) -> int:
    """`getattr(owner, "name")` and its kin."""
    is_builtin = b.scope.holder(call.name) is None and b.text(call.function) in (call.name, "object.__setattr__")
    name = literal_name(b, call.arguments[1]) if is_builtin and len(call.values) > 1 else None
    if name is None:
        return call.result
    owner, spelled = call.values[0], b.text(name)
    action = f.REFERENCES if call.name in ("getattr", "hasattr") else f.WRITES
    use_or_keep(b, owner, spelled, name, action)
    if action == f.WRITES and len(call.values) == 3:
        set_attribute(b, owner, spelled, call.values[2], UNKNOWN, call.function.parent or name)
    return b.either([b.member(owner, spelled), *call.values[2:]]) if call.name == "getattr" else call.result


def use_or_keep(b: Builder, owner: int, name: str, at: Node, action: int, offset: int = 0) -> int:
    """A use of a member by a name that is no token of its own. On an unknown owner it is kept as possible."""
    row, column = at.start_point
    node = b.member(owner, name)
    b.facts.sites.append(f.Site(action, node, b.frame.source, row + 1, column + offset, "." + name))
    return node


def _replace(b: Builder, call: Called) -> int:
    if len(call.values) != 1 or imported_from(b, call.function) not in COPYING_MODULES:
        return call.result
    construct_with(b, call.values[0], call.arguments, f.AS_KEY)
    return call.values[0]


def _copy(b: Builder, call: Called) -> int:
    """A named tuple's `_replace`, and a model's `model_copy(update={...})`."""
    if call.name == "_replace":
        construct_with(b, call.receiver, call.arguments, f.AS_KEY)
    else:
        for argument in call.arguments:
            _set_keys(b, call.receiver, argument.child_by_field_name("value"))
    return b.fallback(call.result, call.receiver)


def _set_keys(b: Builder, made: int, literal: Node | None) -> None:
    for pair in parts(literal) if literal is not None and literal.type == "dictionary" else ():
        if (key := literal_name(b, pair.child_by_field_name("key"))) is not None:
            use_label(b, made, b.text(key), key)


def _validate(b: Builder, call: Called) -> int:
    if call.receiver == UNKNOWN:
        return call.result
    made = b.add(f.InstanceOf(call.receiver))
    if call.name == "model_construct":
        construct_with(b, made, call.arguments, f.AS_KEY)
    elif call.arguments:
        _set_keys(b, made, call.arguments[0])
    return b.fallback(call.result, made)


def get_key(b: Builder, call: Called) -> int:
    """Of a typed dictionary."""
    name = literal_name(b, call.arguments[0]) if call.arguments else None
    if name is None or call.receiver == UNKNOWN:
        return call.result
    return b.fallback(call.result, use_label(b, call.receiver, b.text(name), name, f.REFERENCES, role=f.AS_TYPED_KEY))


FOLLOW_UPS: dict[str, FollowUp] = {
    **dict.fromkeys(("getattr", "hasattr", "setattr", "delattr", "__setattr__"), _by_name),
    **dict.fromkeys(("replace", "evolve"), _replace),
    **dict.fromkeys(("_replace", "model_copy"), _copy),
    **dict.fromkeys(("model_validate", "model_validate_json", "model_construct", "parse_obj", "from_orm"), _validate),
    "pop": get_key,
}

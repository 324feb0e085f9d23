"""The calls by which the standard library, attrs, Pydantic and the ORMs name a class's fields or give its objects."""

import re
from collections.abc import Callable
from typing import NamedTuple

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.fields import use_label
from graphkeep.languages.python.attributes import literal_name, set_attribute
from graphkeep.languages.syntax import child_of_type, parts

# How a class, or a variable that holds one, is named.
CLASS_NAME = re.compile(r"_*[A-Z]|(?:cls|klass|type|__class__|model|schema|\w+_(?:cls|class|model|schema))$")
COPYING_MODULES = frozenset({"dataclasses", "copy", "attr", "attrs", "msgspec", "msgspec.structs"})
VALIDATORS = frozenset({"field_validator", "field_serializer", "validator", "validates"})

# The methods of Django's query sets.
SETTING = frozenset("create acreate update aupdate".split())
FINDING = frozenset("get aget filter exclude get_or_create update_or_create".split())
LISTING = frozenset("order_by values values_list only defer select_related prefetch_related latest earliest".split())
GIVING_ONE = frozenset("get create first last latest earliest".split())
GIVING_MANY = frozenset(
    """
    all filter exclude order_by only defer select_related prefetch_related annotate distinct reverse using iterator
    select_for_update
    """.split()
)


class Called(NamedTuple):
    name: str
    function: Node
    receiver: int  # of a method
    arguments: list[Node]
    values: list[int]  # of the positional ones
    result: int


class _Queries(dict[int, int]):
    """By the node of a query set, an instance of its model."""


def _keywords(arguments: list[Node]) -> list[Node]:
    names = [argument.child(0) for argument in arguments if argument.type == "keyword_argument"]
    return [name for name in names if name is not None]


def construct_with(b: Builder, made: int, arguments: list[Node], role: int = f.AS_ARGUMENT) -> None:
    for keyword in _keywords(arguments):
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
    _use_or_keep(b, owner, spelled, name, action)
    if action == f.WRITES and len(call.values) == 3:
        set_attribute(b, owner, spelled, call.values[2], UNKNOWN, call.function.parent or name)
    return b.either([b.member(owner, spelled), *call.values[2:]]) if call.name == "getattr" else call.result


def _use_or_keep(b: Builder, owner: int, name: str, at: Node, action: int, offset: int = 0) -> int:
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


def _get_key(b: Builder, call: Called) -> int:
    """Of a typed dictionary."""
    name = literal_name(b, call.arguments[0]) if call.arguments else None
    if name is None or call.receiver == UNKNOWN:
        return call.result
    return b.fallback(call.result, use_label(b, call.receiver, b.text(name), name, f.REFERENCES, role=f.AS_TYPED_KEY))


def _relation(b: Builder, call: Called) -> int:
    """A foreign key reads as an object of the model that it points at."""
    if b.frame.owner is None or not call.values:
        return call.result
    named = literal_name(b, call.arguments[0])
    if named is None:
        return b.fallback(b.add(f.InstanceOf(call.values[0])), call.result)
    model = b.defined(b.frame.owner) if b.text(named) == "self" else b.lookup(str(b.text(named)))
    return b.fallback(b.add(f.InstanceOf(model)), call.result)


def _model_of(b: Builder, query: int) -> int:
    node = b.nodes[query]
    if type(node) is f.Member and node.name == "objects":
        return b.add(f.InstanceOf(node.owner))
    return b.state(_Queries).get(query, UNKNOWN)


def _query(b: Builder, call: Called) -> int:
    """The call itself stays as unknown as it is, since a project may have a manager of its own."""
    model = _model_of(b, call.receiver)
    if model == UNKNOWN:
        if call.name in ("filter", "exclude", "filter_by"):
            _look_up(b, UNKNOWN, call.arguments, f.REFERENCES)
        return _get_key(b, call) if call.name == "get" else call.result
    if call.name in SETTING or call.name in FINDING:
        _look_up(b, model, call.arguments, f.WRITES if call.name in SETTING else f.REFERENCES)
    elif call.name in LISTING:
        _follow_strings(b, model, call.arguments)
    if call.name in GIVING_ONE:
        return b.fallback(call.result, model)
    if call.name in ("get_or_create", "update_or_create"):
        return b.add(f.TupleOf((model, f.PRIMITIVE)))
    if call.name not in GIVING_MANY:
        return call.result
    many = b.fallback(call.result, b.builtin("Query__", model))
    b.state(_Queries)[many] = model
    return many


def _shortcut(b: Builder, call: Called) -> int:
    """`get_object_or_404(Model, name=value)`."""
    if not call.values or call.values[0] == UNKNOWN:
        return call.result
    model = _model_of(b, call.values[0]) or b.add(f.InstanceOf(call.values[0]))
    _look_up(b, model, call.arguments, f.REFERENCES)
    return b.fallback(call.result, model)


def _condition(b: Builder, call: Called) -> int:
    """`Q(name=value)` and `F("name")` are of whichever model they come to be used with."""
    if imported_from(b, call.function).startswith("django"):
        _look_up(b, UNKNOWN, call.arguments, f.REFERENCES)
        _follow_strings(b, UNKNOWN, call.arguments)
    return call.result


def _save(b: Builder, call: Called) -> int:
    for keyword in _keywords(call.arguments):
        if b.text(keyword) == "update_fields":
            _follow_strings(b, call.receiver, parts(keyword.next_named_sibling))
    return call.result


def _follow_strings(b: Builder, model: int, items: list[Node]) -> None:
    for content in [child_of_type(item, "string_content") for item in items]:
        if content is not None:
            _follow_path(b, model, content, f.REFERENCES)


def _look_up(b: Builder, model: int, arguments: list[Node], action: int) -> None:
    for keyword in _keywords(arguments):
        _follow_path(b, model, keyword, action)


def _follow_path(b: Builder, model: int, at: Node, action: int) -> None:
    """`owner__team__name` reads a field at each step."""
    spelled = b.text(at)
    path = spelled.removeprefix("-")
    offset = len(spelled) - len(path)
    for name in path.split("__"):
        if not name.isidentifier():
            return
        model = _use_or_keep(b, model, name, at, action, offset)
        offset += len(name.encode()) + len("__")


# By the called name. Each runs after the call is visited, and gives its value.
FOLLOW_UPS: dict[str, Callable[[Builder, Called], int]] = {
    **dict.fromkeys(("getattr", "hasattr", "setattr", "delattr", "__setattr__"), _by_name),
    **dict.fromkeys(("replace", "evolve"), _replace),
    **dict.fromkeys(("_replace", "model_copy"), _copy),
    **dict.fromkeys(("model_validate", "model_validate_json", "model_construct", "parse_obj", "from_orm"), _validate),
    **dict.fromkeys(("ForeignKey", "OneToOneField"), _relation),
    **dict.fromkeys((*SETTING, *FINDING, *LISTING, *GIVING_ONE, *GIVING_MANY, "filter_by"), _query),
    **dict.fromkeys(("Q", "F"), _condition),
    "save": _save,
    "get_object_or_404": _shortcut,
    "pop": _get_key,
}

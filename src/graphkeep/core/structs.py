"""Records for hooks, and their JSON. Importing `dataclasses` or msgspec would add a tenth to a hook's time.

A record that changes is a `Struct`, and any other a `NamedTuple`. Either is read back by its annotations.
"""

import json
from collections.abc import Callable
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, dataclass_transform, get_args, get_origin

T = TypeVar("T")


class _Factory:
    def __init__(self, make: Callable[[], object]) -> None:
        self.make = make


def empty(make: Callable[[], T]) -> T:
    """The default of a field that holds a container, which each instance needs its own of."""
    return cast(T, _Factory(make))


@dataclass_transform(kw_only_default=True)
class Struct:
    def __init__(self, **fields: object) -> None:
        for name in type(self).__annotations__:
            if name not in fields and not hasattr(self, name):
                raise TypeError(f"{type(self).__name__} lacks its {name}.")
            value = fields[name] if name in fields else getattr(self, name)
            setattr(self, name, value.make() if isinstance(value, _Factory) else value)


def to_plain(value: object) -> Any:
    """As JSON can hold it, with each record as an object."""
    if isinstance(value, Struct):
        value = vars(value)
    elif isinstance(value, tuple) and hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: to_plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(value)
    return list(map(to_plain, value)) if isinstance(value, list | tuple) else value


def to_json(record: object) -> str:
    return json.dumps(to_plain(record))


def from_plain(kind: type[T], value: object) -> T:
    """A record may be an object or a list. A field that `kind` lacks is left out, and a missing one has its default."""
    return cast(T, _typed(kind, value))


def from_json(kind: type[T], text: str) -> T:
    return from_plain(kind, json.loads(text))


def _typed(kind: Any, value: Any) -> Any:
    if not isinstance(value, list | dict):
        return value
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return _typed(next(part for part in parts if part is not NoneType), value)
    if origin is dict and isinstance(value, dict):
        return {key: _typed(parts[1], item) for key, item in value.items()}
    if origin is tuple and parts[-1] is not Ellipsis:
        return tuple(map(_typed, parts, value))
    if origin is not None:
        return origin(_typed(parts[0], item) for item in value)
    if kind is Any:
        return value
    kinds = kind.__annotations__
    fields = value.items() if isinstance(value, dict) else zip(kinds, value, strict=False)
    return kind(**{name: _typed(kinds[name], item) for name, item in fields if name in kinds})

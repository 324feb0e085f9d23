"""The base of the results. `dataclasses` or msgspec would add a tenth to the time of a query."""

from typing import Any, ClassVar, Self, dataclass_transform


class _Extra:
    def __init__(self, default: object) -> None:
        self.default = default


def extra(*, default: object = None) -> Any:
    """Declares a field that the JSON does not have, such as what only the text shows."""
    return _Extra(default)


@dataclass_transform(kw_only_default=True, frozen_default=True, field_specifiers=(extra,))
class Record:
    """Immutable, and equal by value. A field with a default is in the JSON only if it was given."""

    _json_fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        own = cls.__annotations__
        extras = {name: value for name in own if isinstance(value := getattr(cls, name, None), _Extra)}
        for name, value in extras.items():
            setattr(cls, name, value.default)
        inherited = (name for base in reversed(cls.__bases__) for name in getattr(base, "_json_fields", ()))
        cls._json_fields = (*inherited, *(name for name in own if name not in extras))

    def __init__(self, **fields: object) -> None:
        object.__setattr__(self, "__dict__", fields)

    def _replace(self, **changes: object) -> Self:
        return type(self)(**vars(self) | changes)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{type(self).__name__} cannot be changed.")

    def __delattr__(self, name: str) -> None:
        self.__setattr__(name, None)

    def _values(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self._json_fields)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and other._values() == self._values()

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in self._json_fields)
        return f"{type(self).__name__}({shown})"


class CommandResult(Record):
    """What every answer says of its own limits."""

    stale: tuple[str, ...] = extra(default=())  # files that changed after the graph that answered was built
    gaps: tuple[str, ...] = extra(default=())  # why some files could not be listed
    broken_manifests: tuple[str, ...] = extra(default=())  # as `path:line`; imports that rest on one may be missing


class TextResult(CommandResult):
    """An answer that is only text."""

    text: str

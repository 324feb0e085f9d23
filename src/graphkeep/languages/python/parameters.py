"""A Python function's parameters, and the values that they start with."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.python.annotations import annotation, is_callable_type
from graphkeep.languages.scopes import CLASS, FUNCTION
from graphkeep.languages.syntax import first_part

WITHOUT_DEFAULT = frozenset({"identifier", "typed_parameter"})


def enter_function(
    b: Builder, listed: list[Node], receiver: int | None, defaults: list[int], function: Definition | None = None
) -> tuple[tuple[int, ...], bool]:
    """Open a function's scope with its parameters bound. Returns the positional ones' types."""
    bound: list[tuple[str, int, int]] = []
    positional: list[int] = []
    keywords_only = variadic = False
    required = _required(b, listed) - (receiver is not None) if function and function.decorators else 0
    for parameter, default in zip(listed, defaults, strict=True):
        kind = parameter.type
        target = parameter if kind.endswith(("identifier", "pattern")) else first_part(parameter)
        if target is None:
            keywords_only = keywords_only or kind == "keyword_separator"
            continue
        name = b.text(target).lstrip("*")
        typed = parameter.child_by_field_name("type") if target is not parameter else None
        value = declared = annotation(b, typed)
        if target.type == "dictionary_splat_pattern":
            value = b.builtin("dict", f.PRIMITIVE, declared)
        elif target.type == "list_splat_pattern":
            value, keywords_only, variadic = b.builtin("list", declared), True, True
            positional.append(declared)
        elif receiver is not None and not bound:
            value = receiver
        else:
            if function:
                position = f.BY_KEYWORD if keywords_only else len(positional)
                value = _passed(b, f.Parameter(function.key, position, name, required, declared), typed)
            value = b.either([default, value]) if declared == UNKNOWN and default > f.PRIMITIVE else value
            if not keywords_only:
                positional.append(declared)
        bound.append((name, value, declared))
    _open_scope(b, bound)
    return tuple(positional), variadic


def _passed(b: Builder, parameter: f.Parameter, typed: Node | None) -> int:
    if typed is None:
        return b.add(parameter)
    value = b.add(parameter) if is_callable_type(b, typed, parameter.declared) else parameter.declared
    return b.typed_parameter(parameter.function, parameter.name, value)


def _required(b: Builder, listed: list[Node]) -> int:
    return sum(part.type in WITHOUT_DEFAULT and not b.source.startswith(b"*", part.start_byte) for part in listed)


def _open_scope(b: Builder, bound: list[tuple[str, int, int]]) -> None:
    """With each parameter's name, value and declared type."""
    is_outermost = (b.scope.parent if b.scope.kind == CLASS else b.scope) is b.module
    scope = b.push_scope(FUNCTION)
    scope.assumes_globals = is_outermost and b.may_assume_globals
    for name, value, declared in bound:
        b.bind(name, value, variable=True)
        if declared != UNKNOWN:
            scope.declared[name] = value

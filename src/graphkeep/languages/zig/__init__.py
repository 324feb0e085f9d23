"""Zig."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.zig.modules import ZigResolver


@cache
def _syntax() -> Syntax:
    import tree_sitter_zig

    from graphkeep.languages.zig import control, declarations, expressions

    return Syntax(
        grammar=lambda _suffix: tree_sitter_zig.language(),
        handlers=expressions.HANDLERS | control.HANDLERS | declarations.HANDLERS,
        finish=declarations.finish,
        top_level_start=rb"^(?:pub|fn|const|var|test) ",
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=ZigResolver,
    prelude="prelude.zig",
    sequence_type="Slice",
    libraries_are_typed=True,
    has_generic_libraries=True,
    global_names=frozenset(),
    declares_parts=True,
)

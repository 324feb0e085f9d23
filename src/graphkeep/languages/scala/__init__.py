"""Scala 2 and 3."""

from functools import cache

from graphkeep.languages.language import Language, NoPaths, Syntax
from graphkeep.languages.typed import jvm


@cache
def _syntax() -> Syntax:
    import tree_sitter_scala

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.scala import declarations, expressions, packages, patterns, types
    from graphkeep.languages.typed.imports import start_in_default_package

    return Syntax(
        grammar=lambda _suffix: tree_sitter_scala.language(),
        handlers=types.HANDLERS | patterns.HANDLERS | expressions.HANDLERS | declarations.HANDLERS | packages.HANDLERS,
        finish=Builder.finish,
        top_level_start=rb"^(?:import|class|object|trait|case|sealed|final|abstract|enum|def) ",
        declares_in_order=True,
        start=start_in_default_package,
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=NoPaths,
    prelude="prelude.scala",
    sequence_type="Iterable",
    libraries_are_typed=True,
    has_overloads=True,
    has_extensions=True,
    interfaces_override=True,
    imports_by_use=True,
    build_units=jvm.source_sets,
    library_has=jvm.library_has,
    standard_namespaces=("scala.",),
    top_types=jvm.TOP_TYPES,
    root_members=jvm.ROOT_MEMBERS | frozenset("+ - * / % == != < <= > >= && || ++ -> eq ne isInstanceOf".split()),
    scalar_types=jvm.SCALAR_TYPES,
)

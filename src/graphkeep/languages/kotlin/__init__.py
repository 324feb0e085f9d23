"""Kotlin."""

from functools import cache

from graphkeep.languages.language import Language, NoPaths, Syntax
from graphkeep.languages.typed import jvm


@cache
def _syntax() -> Syntax:
    import tree_sitter_kotlin

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.kotlin import control, declarations, expressions, repairs, types
    from graphkeep.languages.typed.imports import start_in_default_package

    return Syntax(
        grammar=lambda _suffix: tree_sitter_kotlin.language(),
        handlers=types.HANDLERS | expressions.HANDLERS | control.HANDLERS | declarations.HANDLERS,
        finish=Builder.finish,
        top_level_start=rb"^(?:import|fun|class|object|interface|val|public|internal|private|data|sealed|enum) ",
        declares_in_order=True,
        start=start_in_default_package,
        rewrite=repairs.repaired,
        reread=repairs.with_annotated_declarations,
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=NoPaths,
    prelude="prelude.kt",
    sequence_type="Iterable",
    libraries_are_typed=True,
    has_overloads=True,
    has_extensions=True,
    imports_by_use=True,
    build_units=jvm.source_sets,
    library_has=jvm.library_has,
    standard_namespaces=(
        "kotlin.",
        "kotlinx.",
        "java.",
        "androidx.",
        "org.koin.",
        "io.mockk.",
        "io.ktor.server.routing.",
        *jvm.DESCRIBED_LIBRARIES,
    ),
    top_types=jvm.TOP_TYPES,
    root_members=jvm.ROOT_MEMBERS | frozenset("plus minus times div rem get set contains".split()),
    scalar_types=jvm.SCALAR_TYPES,
)

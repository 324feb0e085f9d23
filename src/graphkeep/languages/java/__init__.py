"""Java."""

from functools import cache

from graphkeep.languages.language import Language, NoPaths, Syntax
from graphkeep.languages.typed import jvm


@cache
def _syntax() -> Syntax:
    import tree_sitter_java

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.java import declarations, expressions, repairs, types
    from graphkeep.languages.typed.imports import start_in_default_package

    return Syntax(
        grammar=lambda _suffix: tree_sitter_java.language(),
        handlers=types.HANDLERS | expressions.HANDLERS | declarations.HANDLERS,
        finish=Builder.finish,
        top_level_start=rb"^(?:import|public|final|abstract|class|interface|enum|record) ",
        declares_in_order=True,
        start=start_in_default_package,
        rewrite=repairs.repaired,
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=NoPaths,
    prelude="prelude.java",
    sequence_type="array__",
    libraries_are_typed=True,
    has_overloads=True,
    imports_by_use=True,
    build_units=jvm.source_sets,
    library_has=jvm.library_has,
    standard_namespaces=("java.", *jvm.DESCRIBED_LIBRARIES),
    top_types=jvm.TOP_TYPES,
    root_members=jvm.ROOT_MEMBERS,
    scalar_types=jvm.SCALAR_TYPES,
)

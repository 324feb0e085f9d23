"""C#, and Razor."""

from functools import cache, partial

from graphkeep.languages.csharp.razor.projects import RazorResolver
from graphkeep.languages.language import Language, Syntax


@cache
def _syntax() -> Syntax:
    import tree_sitter_c_sharp

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.csharp import declarations, expressions, namespaces, statements, types
    from graphkeep.languages.csharp.razor import classes, code, file

    def finish(b: Builder) -> None:
        classes.offer_components(b)
        b.finish()

    return Syntax(
        grammar=lambda _suffix: tree_sitter_c_sharp.language(),
        handlers=types.HANDLERS
        | expressions.HANDLERS
        | statements.HANDLERS
        | declarations.HANDLERS
        | namespaces.HANDLERS
        | code.HANDLERS,
        finish=finish,
        top_level_start=rb"^(?:using|namespace|public|internal|static|sealed|abstract|class|interface|record) ",
        declares_in_order=True,
        start=namespaces.start,
        rewrite=namespaces.with_every_branch,
        containers={
            "razor": partial(file.unpack, is_component=True),
            "cshtml": partial(file.unpack, is_component=False),
        },
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=RazorResolver,
    prelude="prelude.cs",
    sequence_type="array__",
    libraries_are_typed=True,
    has_overloads=True,
    has_extensions=True,
    imports_by_use=True,
    build_units=lambda layout: layout.folders_with(".csproj"),
    standard_namespaces=("System.",),
    top_types=frozenset({"object", "Object"}),
    root_members=frozenset("Equals GetHashCode ToString GetType MemberwiseClone ReferenceEquals HasFlag".split()),
    scalar_types={
        **dict.fromkeys("byte sbyte short ushort int uint long ulong float double decimal".split(), "number"),
        **dict.fromkeys(("string", "String"), "text"),
        "char": "character",
        "bool": "truth",
    },
)

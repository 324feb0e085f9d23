"""Elixir."""

from functools import cache

from graphkeep.languages.language import Language, NoPaths, Syntax


@cache
def _syntax() -> Syntax:
    import tree_sitter_elixir

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.elixir import calls, environment, structs

    return Syntax(
        grammar=lambda _suffix: tree_sitter_elixir.language(),
        handlers=environment.HANDLERS | calls.HANDLERS | structs.HANDLERS,
        finish=Builder.finish,
        top_level_start=rb"^def(?:module|protocol|impl) ",
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=NoPaths,
    prelude="",
    sequence_type="",
    imports_by_use=True,
    loads_on_use=True,
    build_units=lambda layout: layout.folders_with("mix.exs"),
)

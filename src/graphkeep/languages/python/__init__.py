"""Python."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.python.library_bases import library_has
from graphkeep.languages.python.modules import PythonResolver


@cache
def _syntax() -> Syntax:
    import tree_sitter_python

    from graphkeep.languages.python import definitions, expressions, imports, statements

    handlers = expressions.HANDLERS | statements.HANDLERS | definitions.HANDLERS | imports.HANDLERS
    return Syntax(
        grammar=lambda _suffix: tree_sitter_python.language(),
        handlers=handlers,
        finish=imports.export_module,
        top_level_start=rb"^(?:@.*\n)*(?:def|async def|class) \w",
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=PythonResolver,
    prelude="prelude.pyi",
    sequence_type="list",
    constructs_by_call=True,
    library_has=library_has,
    is_public=lambda name: not name.startswith("_"),
    is_own_to_class=lambda name: name.startswith("__") and not name.endswith("__"),
)

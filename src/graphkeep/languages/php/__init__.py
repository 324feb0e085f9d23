"""PHP, from 5.3 on."""

from functools import cache

from graphkeep.languages.includes import IncludeResolver
from graphkeep.languages.language import Language, Syntax


@cache
def _syntax() -> Syntax:
    import tree_sitter_php

    from graphkeep.languages.php import blade, calls, declarations, expressions, functions, names, statements

    modules = (names, expressions, calls, statements, functions, declarations)
    return Syntax(
        grammar=lambda suffix: (
            tree_sitter_php.language_php_only() if suffix == blade.SUFFIX else tree_sitter_php.language_php()
        ),
        handlers={kind: handler for module in modules for kind, handler in module.HANDLERS.items()},
        finish=calls.finish,
        # What does not follow an opening tag is read as HTML.
        top_level_start=rb"^<\?php",
        containers={blade.SUFFIX: blade.unpack},
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=IncludeResolver,
    prelude="prelude.php",
    sequence_type="Collection",
    hides_private_methods=True,
    imports_by_use=True,
    loads_on_use=True,
)

"""C, C++ and Objective-C, whose grammars agree on all that the languages share."""

from functools import cache
from importlib import import_module

from graphkeep.languages.c.includes import HeaderResolver
from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.names import Family


@cache
def _syntax() -> Syntax:
    from graphkeep.languages import TABLE
    from graphkeep.languages.c import classes, declarations, expressions, files, functions, namespaces, objc, types

    handlers = types.HANDLERS | expressions.HANDLERS | declarations.HANDLERS | classes.HANDLERS | objc.HANDLERS
    handlers |= functions.HANDLERS | namespaces.HANDLERS
    suffixes = [suffix for entry in TABLE if entry.family is Family.C for suffix in entry.suffixes]
    return Syntax(
        grammar=lambda dialect: import_module(f"tree_sitter_{dialect}").language(),
        handlers=handlers,
        finish=lambda b: b.finish(),
        # Declarations in a namespace start at the margin too, and would lose it.
        top_level_start=rb"^@(?:interface|implementation)\b",
        declares_in_order=True,
        containers={suffix: files.reader_for(suffix) for suffix in suffixes},
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=HeaderResolver,
    prelude="prelude.hpp",
    sequence_type="vector",
    libraries_are_typed=True,
    has_overloads=True,
    has_extensions=True,
    limits_visibility=True,
    leaks_names=True,
    converts_implicitly=True,
    has_function_tables=True,
    marks_virtual=True,
    standard_namespaces=("std.",),
    scalar_types={
        **dict.fromkeys("int long short unsigned char float double bool size_t NSNumber".split(), "number"),
        **dict.fromkeys("string string_view NSString NSMutableString".split(), "text"),
    },
)

"""Swift."""

from functools import cache

from graphkeep.languages.language import Language, Syntax
from graphkeep.languages.swift.targets import SwiftResolver


@cache
def _syntax() -> Syntax:
    import tree_sitter_swift

    from graphkeep.languages.swift import calls, declarations, expressions, files, statements, types

    handlers = types.HANDLERS | expressions.HANDLERS | calls.HANDLERS | statements.HANDLERS | declarations.HANDLERS
    return Syntax(
        grammar=lambda _suffix: tree_sitter_swift.language(),
        handlers=handlers,
        finish=lambda b: b.finish(),
        top_level_start=rb"^(?:(?:public|open|private|fileprivate|internal|final) )*"
        rb"(?:class|struct|enum|extension|protocol|actor|func) ",
        declares_in_order=True,
        containers={"swift": files.read},
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=SwiftResolver,
    prelude="prelude.swift",
    sequence_type="Array",
    libraries_are_typed=True,
    constructs_by_call=True,
    has_overloads=True,
    has_extensions=True,
    imports_by_use=True,
    build_units=lambda layout: SwiftResolver(layout).target_folders(),
    limits_visibility=True,
    target_of=SwiftResolver.target_of,
    top_types=frozenset({"Any", "AnyObject"}),
    scalar_types={
        **dict.fromkeys("Int Int32 Int64 UInt UInt8 UInt32 UInt64 Double Float CGFloat TimeInterval".split(), "number"),
        "String": "text",
        "Bool": "truth",
        "URL": "url",
        "Data": "data",
        "Date": "date",
        "URLRequest": "request",
    },
)

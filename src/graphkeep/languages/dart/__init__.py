"""Dart."""

from functools import cache

from graphkeep.languages.dart.packages import DartResolver
from graphkeep.languages.language import Language, Syntax


@cache
def _syntax() -> Syntax:
    import tree_sitter
    import tree_sitter_dart

    from graphkeep.languages.builder import Builder
    from graphkeep.languages.dart import declarations, expressions, libraries, statements, types

    # The grammar has no node for a call or a member, so any node may hold the pieces of one.
    grammar = tree_sitter.Language(tree_sitter_dart.language())
    kinds = [grammar.node_kind_for_id(kind) or "" for kind in range(grammar.node_kind_count)]
    handlers = types.HANDLERS | expressions.HANDLERS | statements.HANDLERS | declarations.HANDLERS | libraries.HANDLERS
    return Syntax(
        grammar=lambda _suffix: tree_sitter_dart.language(),
        handlers=dict.fromkeys(kinds, expressions.pieces) | handlers,
        finish=Builder.finish,
        top_level_start=rb"^(?:import|export|class|abstract|sealed|mixin|enum|extension|void) ",
        declares_in_order=True,
        start=libraries.start,
    )


LANGUAGE = Language(
    syntax=_syntax,
    resolver=DartResolver,
    prelude="prelude.dart",
    sequence_type="Iterable",
    libraries_are_typed=True,
    has_overloads=True,
    overrides_by_name=True,
    has_extensions=True,
    names_extensions=True,
    top_types=frozenset({"Object"}),
    root_members=frozenset("toString hashCode runtimeType noSuchMethod".split()),
    scalar_types={"int": "number", "double": "number", "num": "number", "bool": "truth", "String": "text"},
)

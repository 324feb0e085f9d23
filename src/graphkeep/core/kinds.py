"""The kinds of symbol and edge. The graph, its JSON and Cypher all spell them by these values."""

from enum import StrEnum


class SymbolKind(StrEnum):
    # A printed symbol shows its kind as the plain string.
    __repr__ = str.__repr__

    FILE = "file"
    FUNCTION = "function"
    METHOD = "method"
    CONSTRUCTOR = "constructor"
    PROPERTY = "property"
    FIELD = "field"  # also a class constant or an enum's member
    VARIABLE = "variable"
    CLASS = "class"
    STRUCT = "struct"
    INTERFACE = "interface"
    TYPE = "type"
    ENUM = "enum"
    MODULE = "module"
    # The parts of documents.
    KEY = "key"
    SECTION = "section"
    TABLE = "table"
    COLUMN = "column"  # also a field of a schema's type
    SCHEMA = "schema"  # a message, model, type or service that a schema declares
    RULE = "rule"  # of a style sheet
    TARGET = "target"  # of a build
    BLOCK = "block"  # of a template
    # The rest are definitions that the linker follows, and never symbols of the graph.
    OBJECT = "object"  # a literal with members
    GETTER = "getter"  # a method that another language reads as a property
    SCOPE = "scope"  # its bases are what some code imports, and no ancestors
    IMPLEMENTATION = "implementation"  # a block that gives a type members
    DECLARATION = "declaration"  # of a module whose items are in another file


class EdgeKind(StrEnum):
    CALLS = "calls"
    REFERENCES = "references"
    IMPORTS = "imports"
    EXTENDS = "extends"
    IMPLEMENTS = "implements"
    OVERRIDES = "overrides"
    # From a file to a symbol that it imports by name. It tells what a removal breaks, and no export shows it.
    BINDS = "binds"


class Confidence(StrEnum):
    EXACT = "exact"  # scopes and imports prove it
    INFERRED = "inferred"  # declared or inferred types give it
    GUESS = "guess"  # only the name matches


class ChangeKind(StrEnum):
    """What has become of a symbol."""

    ADDED = "added"
    BODY = "body"
    SIGNATURE = "signature"
    REMOVED = "removed"
    UNKNOWN = "unknown"  # its earlier version cannot be read
    NONE = ""  # it is only asked about


CALLABLE_KINDS = frozenset({SymbolKind.FUNCTION, SymbolKind.METHOD, SymbolKind.CONSTRUCTOR})
MEMBER_KINDS = frozenset({SymbolKind.METHOD, SymbolKind.PROPERTY, SymbolKind.FIELD})
CLASS_KINDS = frozenset({SymbolKind.CLASS, SymbolKind.STRUCT})
TYPE_KINDS = CLASS_KINDS | {SymbolKind.INTERFACE, SymbolKind.TYPE, SymbolKind.ENUM, SymbolKind.MODULE}
PART_KINDS = frozenset(map(SymbolKind, "key section table column schema rule target block".split()))
SCHEMA_KINDS = frozenset({SymbolKind.TABLE, SymbolKind.COLUMN, SymbolKind.SCHEMA})

# The edges whose source needs their target.
USE_EDGES = (EdgeKind.CALLS, EdgeKind.REFERENCES, EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS)
HIERARCHY_EDGES = (EdgeKind.EXTENDS, EdgeKind.IMPLEMENTS, EdgeKind.OVERRIDES)
# The edges that end at a symbol, and that users see.
SYMBOL_EDGES = (*USE_EDGES, EdgeKind.OVERRIDES)

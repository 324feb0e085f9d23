"""What the walk notes for the scan, besides the names that are read."""

from collections.abc import Iterator
from contextlib import contextmanager

from tree_sitter import Node

from graphkeep.languages.builder import Builder
from graphkeep.languages.syntax import first_part, parts

GLOB_LOADERS = frozenset(
    b"import.meta.glob import.meta.globEager import.meta.globEagerDefault fg fg.sync glob glob.sync globby globby.sync "
    b"globSync".split()
)
LOADERS = GLOB_LOADERS | {b"import", b"require", b"require.context"}
PLAIN_VALUES = frozenset({"identifier", "string", "number", "true", "false", "null", "undefined"})


class Signs:
    def __init__(self) -> None:
        self.loadings: list[Node] = []  # the calls of a loader
        self.listings: list[Node] = []  # the statements that import or export names without using them
        self.type_reads: list[int] = []
        self.values: list[Node] = []  # the names and members that are read and not called
        self.constructions: list[Node] = []
        self.classes: list[tuple[str, Node]] = []  # with their qualified names


@contextmanager
def only_listing(b: Builder, statement: Node) -> Iterator[None]:
    signs = b.state(Signs)
    reads, values = len(b.reads), len(signs.values)
    yield
    del b.reads[reads:], signs.values[values:]
    signs.listings.append(statement)


def is_plain_export(b: Builder, statement: Node) -> bool:
    """`module.exports = { a, b: c }` and `exports.a = a` offer names without using them."""
    if statement.start_point[1] or not b.source.startswith((b"module.exports", b"exports"), statement.start_byte):
        return False
    assignment = first_part(statement)
    value = assignment.child_by_field_name("right") if assignment is not None else None
    if assignment is None or value is None or assignment.type != "assignment_expression":
        return False
    export, *members = b.text(assignment.child_by_field_name("left")).removeprefix("module.").split(".")
    # The members of `exports.table = { a }` are read through it.
    is_list = not members and value.type == "object" and all(map(_is_plain_entry, parts(value)))
    return export == "exports" and len(members) <= 1 and (is_list or value.type == "identifier")


def _is_plain_entry(entry: Node) -> bool:
    return entry.type == "shorthand_property_identifier" or (
        entry.type == "pair"
        and all(part.type in PLAIN_VALUES or part.type == "property_identifier" for part in parts(entry))
    )


def takes_only_named_members(pattern: Node | None) -> bool:
    if pattern is None or pattern.type != "object_pattern":
        return False
    keys = (part.child_by_field_name("key") or part for part in parts(pattern))
    return all(key.type not in ("rest_pattern", "computed_property_name") for key in keys)

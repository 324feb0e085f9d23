"""What a test for a class says about a Ruby variable."""

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.ruby.constants import CONSTANT_PATH, constant
from graphkeep.languages.syntax import parts

TYPE_TESTS = ("is_a?", "kind_of?", "instance_of?")
CONJUNCTIONS = ("&&", "and")


def narrow(b: Builder, tested: Node | None, classes: list[Node]) -> None:
    name, written = b.text(tested), [b.text(named) for named in classes]
    if written and b.scope.bound_so_far(name, False) and all(map(CONSTANT_PATH.fullmatch, written)):
        narrowed = b.either([b.add(f.InstanceOf(constant(b, text))) for text in written])
        b.narrow(name, b.fallback(narrowed, b.lookup(name)))


def narrow_by(b: Builder, test: Node | None) -> None:
    """Apply a condition that holds."""
    if test is None:
        return
    if test.type == "binary" and b.text(test.child_by_field_name("operator")) in CONJUNCTIONS:
        for part in parts(test):
            narrow_by(b, part)
    elif b.text(test.child_by_field_name("method")) in TYPE_TESTS:
        narrow(b, test.child_by_field_name("receiver"), parts(test.child_by_field_name("arguments")))

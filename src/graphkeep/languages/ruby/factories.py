"""FactoryBot: `create(:user)` gives an object of the class that the factory of that name makes."""

from inflection import camelize
from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.ruby.constants import CONSTANT_PATH, constant
from graphkeep.languages.ruby.expressions import literal_name, option
from graphkeep.languages.syntax import parts

FACTORIES = "factory_bot"  # the space of shared names
MAKES_ONE = ("create", "build", "build_stubbed")
MAKERS = frozenset(name + many for name in MAKES_ONE for many in ("", "_list", "_pair"))


def made_by_factory(b: Builder, receiver: Node | None, name: str, arguments: list[Node]) -> int:
    if not arguments or arguments[0].type != "simple_symbol" or b.text(receiver) not in ("", "FactoryBot"):
        return UNKNOWN
    made = b.add(f.Named(FACTORIES, literal_name(b, arguments[0])))
    return made if name in MAKES_ONE else b.builtin("Array", made)


def define_factory(b: Builder, call: Node, _macro: str, arguments: list[Node]) -> bool:
    if arguments and (name := literal_name(b, arguments[0])) and b.mentions(b"FactoryBot"):
        aliases = [literal_name(b, alias) for alias in parts(option(b, arguments, "aliases"))]
        for each in (name, *aliases):
            b.share(FACTORIES, each, _product(b, call))
    return False


def _product(b: Builder, factory: Node) -> int:
    """Its stated class, or its parent's, or the one that it is named after."""
    arguments = parts(factory.child_by_field_name("arguments"))
    stated, outer = option(b, arguments, "class"), _factory_around(b, factory)
    if stated is None and (parent := literal_name(b, option(b, arguments, "parent"))):
        return b.add(f.Named(FACTORIES, parent))
    if stated is None and outer is not None:
        return _product(b, outer)
    named = stated or next(iter(arguments), None)
    written = camelize(literal_name(b, named)).replace("/", "::") or b.text(named)
    return b.add(f.InstanceOf(constant(b, written))) if CONSTANT_PATH.fullmatch(written) else UNKNOWN


def _factory_around(b: Builder, node: Node) -> Node | None:
    outer = node.parent
    while outer is not None and b.text(outer.child_by_field_name("method")) != "factory":
        outer = outer.parent
    return outer

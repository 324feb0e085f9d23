"""What a class gets from the base that a library gives it: a model, a factory, a repository or a facade."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.facts import UNKNOWN, Definition
from graphkeep.languages.php.described import BASES, FACTORY, REPOSITORY, in_prelude
from graphkeep.languages.php.names import class_named, full_name
from graphkeep.languages.php.results import OWN_REPOSITORY, service_named
from graphkeep.languages.php.types import stated_type
from graphkeep.languages.undeclared import method_giving

STATED_ARGUMENT = re.compile(r"@(?:\w+-)?extends +[\w\\]+<([\w\\]+)>")
MANAGED_ENTITY = re.compile(r"parent::__construct\(\s*\$\w+,\s*([\w\\]+)::class")
REPOSITORY_CLASS = re.compile(r"repositoryClass\s*[:=]\s*(?:\"([\w\\]+)\"|([\w\\]+)::class)")
FACADE = "Illuminate.Support.Facades.Facade"
FACADE_ACCESSOR = re.compile(r"""getFacadeAccessor\(\)[\s:\w]*\{\s*return\s+(?:([\w\\]+)::class|["']([\w.-]+)["'])""")


def base_of(b: Builder, node: Node, heir: Definition, written: str, named: int, doc: str) -> int:
    """The parent as an instance. Its description stands in where the project does not declare it."""
    plain, full = b.add(f.InstanceOf(named)), full_name(b, written)
    described = full if in_prelude(b) else BASES.get(full)
    if full == FACADE and (accessor := FACADE_ACCESSOR.search(b.text(node))):
        service = b.add(f.InstanceOf(class_named(b, accessor[1]))) if accessor[1] else service_named(b, accessor[2])
        # Only the project's own class has methods to add.
        return b.fallback(service, plain)
    if described is None:
        return plain
    stated = STATED_ARGUMENT.search(doc) or (MANAGED_ENTITY.search(b.text(node)) if described == REPOSITORY else None)
    argument = stated_type(b, stated[1]) if stated else UNKNOWN
    if described == FACTORY:
        # `Book::factory()` tells it its model.
        heir.type_parameters, argument = ("T",), b.add(f.TypeParameter("T", argument))
    return b.add(f.InstanceOf(b.fallback(named, b.add(f.Free(described))), (argument,)))


def add_described_members(b: Builder, node: Node, owner: Definition, doc: str) -> None:
    """An entity may name its own repository, and a model its own builder."""
    if named := REPOSITORY_CLASS.search(b.text(node.child_by_field_name("attributes")) + doc):
        written = named[2] or "\\" + named[1].lstrip("\\")
        owner.members[OWN_REPOSITORY] = b.add(f.InstanceOf(class_named(b, written)))
    if builder := owner.members.get("newEloquentBuilder"):
        for name in ("query", "newQuery"):
            owner.members.setdefault(name, method_giving(b, b.add(f.Call(builder))))

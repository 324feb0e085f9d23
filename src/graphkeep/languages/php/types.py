"""Declared types, and those that PHPDoc states."""

import re

from tree_sitter import Node

from graphkeep.languages import facts as f
from graphkeep.languages.builder import Builder
from graphkeep.languages.doc_types import doc_type, leading_type, sequence_of
from graphkeep.languages.facts import NOTHING, PRIMITIVE, UNKNOWN
from graphkeep.languages.php.described import CONTAINERS, container_of, in_prelude
from graphkeep.languages.php.names import NAMES, class_named, full_name, use_class
from graphkeep.languages.syntax import first_part, parts

EMPTY = ("null", "void", "never", "false")
SCALARS = ("string", "int", "integer", "float", "bool", "boolean", "true")
LISTS = ("array", "list", "iterable", "non-empty-array", "non-empty-list")
TEMPLATE = re.compile(rb"@(?:\w+-)?(?:template(?:-\w+variant)?|type|import-type) +(\w+)")


class Templates:
    """The names that the file's comments declare, and that are no classes."""

    names: frozenset[str] | None = None


def declared_type(b: Builder, node: Node | None) -> int:
    if node is None:
        return UNKNOWN
    if node.type == "named_type" and (name := first_part(node)) is not None:
        return b.add(f.InstanceOf(use_class(b, name)))
    if node.type in ("primitive_type", "bottom_type"):
        return _simple(b.text(node).lower())
    return b.either([declared_type(b, part) for part in parts(node)])


def _simple(name: str) -> int:
    if name in EMPTY:
        return NOTHING
    return PRIMITIVE if name in SCALARS else UNKNOWN


def tags(b: Builder, doc: str, tag: str) -> dict[str, int]:
    """The type that each tag of a name states, by the variable after it. The empty name has the last one."""
    found = {}
    for text in re.findall(rf"@(?:phpstan-|psalm-)?{tag}[ \t]+(.+)", doc) if "@" in doc else ():
        written, variable = leading_type(text)
        found[variable.lstrip(".&") if "$" in variable else ""] = found[""] = stated_type(b, written)
    return found


def stated_type(b: Builder, written: str) -> int:
    templates = b.state(Templates)
    if templates.names is None:
        templates.names = frozenset(name.decode() for name in TEMPLATE.findall(b.source))
    not_classes = templates.names

    def named(name: str, arguments: tuple[int, ...]) -> int:
        if name in LISTS and arguments:
            return sequence_of(b, arguments[-1])
        if name == "class-string" and arguments:
            return b.add(f.ClassOf(arguments[0]))
        if name in not_classes and in_prelude(b):
            return b.add(f.TypeParameter(name))
        if name in not_classes or ":" in name or (name.islower() and name not in ("self", "static", "$this")):
            return _simple(name)
        instance = b.add(f.InstanceOf(class_named(b, name)))
        if not arguments:
            return instance
        described = container_of(b, full_name(b, name), arguments)
        # Any other generic class of a library is taken for a collection of its last argument.
        return described if in_prelude(b) else b.fallback(instance, described or sequence_of(b, arguments[-1]))

    return doc_type(b, written, named)


def is_container(b: Builder, declared: Node | None) -> bool:
    """Whether it is a library's type whose content only the value can tell, as `HasMany` is."""
    name = first_part(declared) if declared is not None and declared.type == "named_type" else None
    return name is not None and name.type in NAMES and full_name(b, b.text(name)) in CONTAINERS


def best_type(b: Builder, declared: int, stated: int) -> int:
    """A comment may say more than the declaration can."""
    return declared if stated == NOTHING else b.fallback(stated, declared)

"""Namespaces, `using` directives and conditional compilation."""

import re

from tree_sitter import Node

from graphkeep.core.kinds import SymbolKind
from graphkeep.languages import facts as f
from graphkeep.languages import places
from graphkeep.languages.builder import Builder
from graphkeep.languages.csharp.types import names_in
from graphkeep.languages.facts import UNKNOWN
from graphkeep.languages.syntax import Handlers, child_of_type, parts
from graphkeep.languages.typed.declarations import file_namespace

HANDLERS = Handlers()
HANDLERS.constant(UNKNOWN, "preproc_if", "preproc_elif", "preproc_define", "preproc_pragma", "extern_alias_directive")

CONDITION = re.compile(rb"^[ \t]*#[ \t]*(?:if|elif|else|endif)\b.*", re.MULTILINE)


def with_every_branch(code: bytes, _root: Node) -> bytes:
    """The grammar reads only the first branch of an `#if`."""
    return CONDITION.sub(lambda line: b" " * len(line[0]), code)


def start(b: Builder) -> None:
    everywhere = b.add(f.OpenedForProject())
    places.open_level(b, places.namespace(b, file_namespace(b)), places.namespace(b, ""), everywhere, namespace="")


@HANDLERS.on("namespace_declaration", "file_scoped_namespace_declaration")
def _namespace(b: Builder, node: Node) -> int:
    name, depth = node.child_by_field_name("name"), len(b.levels)
    for word in names_in(name):
        full = f"{places.current_namespace(b)}.{b.text(word)}".removeprefix(".")
        places.open_level(b, places.namespace(b, full), namespace=full)
    for part in parts(node):
        b.visit(None if part == name else part)
    if node.type == "namespace_declaration":
        del b.levels[depth:]
    return UNKNOWN


@HANDLERS.on("using_directive")
def _using(b: Builder, node: Node) -> int:
    alias, names = node.child_by_field_name("name"), [b.text(name) for name in names_in(parts(node)[-1])]
    is_static = child_of_type(node, "static") is not None
    if not names:
        return UNKNOWN
    # Inside a namespace, the name may be relative to it.
    around = [level.namespace for level in reversed(b.levels) if level.namespace is not None]
    around = [""] if names[0] in ("System", "Microsoft") else around
    opened = [places.namespace(b, ".".join([outer, *names]).removeprefix(".")) for outer in around]
    if alias is not None or is_static:
        owner = _holder(b, around, names[:-1])
        opened.insert(0, places.look_up(b, names[-1], f.TYPES, owner=owner))
        b.site(f.IMPORTS, opened[0], node)
    if child_of_type(node, "global") is not None:
        shared = b.anonymous(SymbolKind.OBJECT)
        if alias is None:
            shared.bases += opened
        else:
            shared.members[b.text(alias)] = opened[0]
            shared.bases.append(b.defined(shared))
        places.publish(b, f.OPENED_FOR_PROJECT, shared, "")
    elif alias is not None:
        places.import_name(b, owner, names[-1], b.text(alias))
    else:
        b.levels[-1].places += opened
    return UNKNOWN


def _holder(b: Builder, around: list[str], names: list[str]) -> int:
    """The namespace or the outer type that these names lead to."""
    if not names:
        return places.namespace(b, around[0])
    holder = places.look_in(b, names[0], f.TYPES, [places.namespace(b, outer) for outer in around])
    for name in names[1:]:
        holder = places.look_up(b, name, f.TYPES, owner=holder)
    return holder
